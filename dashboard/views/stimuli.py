"""How do my items behave, condition by condition?"""

import pandas as pd
import streamlit as st

from core.analogy import methods
from core.evaluation.stimuli.study import Study, run
from core.registry.model import Model
from dashboard import pickers
from dashboard.sections import sheet, study_plots, study_tables

FORMULAS = r"""
With $b$ the base, $h$ its head, $d$ its dependent, $a$ the new argument, $y$ the generated
vector, and $N(x)$ the stored items nearest to $x$, other than $x$ itself:

| column | is |
| --- | --- |
| `base_sim_head`, `base_sim_dep` | $\cos(b, h)$, $\cos(b, d)$ |
| `sim_head`, `sim_dep`, `sim_base` | $\cos(y, h)$, $\cos(y, a)$, $\cos(y, b)$ |
| `shift_head`, `shift_dep` | $\cos(y, h) - \cos(b, h)$, $\cos(y, a) - \cos(b, d)$ |
| `overlap_base` | the size of $N(y) \cap N(b)$, among words and phrases |
| `overlap_base_phrases` | the same, among phrases only |
| `overlap_head`, `overlap_dep` | the same with $N(h)$ and $N(a)$, among phrases only |
| `target_cosine` | where the new phrase is stored, its cosine with $y$ |
| `target_rank` | its place among all stored phrases, by that cosine |

In R: `read.csv("study.csv", na.strings = "", encoding = "UTF-8")`.
"""


# Streamlit knows a long table by a sample of its rows, so the cache is given all of them.
@st.cache_data(
    scope="session",
    max_entries=3,
    show_spinner="Scoring the sheet",
    hash_funcs={**pickers.BY_MODEL, pd.DataFrame: pd.DataFrame.to_csv},
)
def scored(model: Model, rows: pd.DataFrame, names: list[str]) -> Study:
    """Run a study, and keep it for this visitor alone."""
    return run(model, rows, names)


st.title("How do my items behave, condition by condition?", anchor=False)
columns = st.columns([2, 3, 3, 3, 2])
with columns[0]:
    model = pickers.model()
choice = {"options": model.methods, "format_func": methods.title, **pickers.KEPT}
method = columns[1].selectbox("Method", key="stimuli-method", **choice)
others = columns[2].multiselect("Compare with", default=["offset"], key="stimuli-compare", **choice)
rows = sheet.current(model)
design = sheet.conditions(rows, columns[3:])
study = scored(model, rows, [method, *others])

study_tables.finding(study, design, method)
if study.scored.any():
    study_plots.similarities(study, design)
st.header("Coverage", anchor=False)
study_tables.coverage(study, design)
study_tables.problems(study)
st.header("Your rows, with every measure", anchor=False)
study_tables.rows(study, method)
with st.expander("What the columns are"):
    st.markdown(FORMULAS)
if study.scored.any():
    st.header("Are the differences real?", anchor=False)
    study_tables.tests(study, design)
    st.header("Shared neighbours", anchor=False)
    study_plots.overlaps(study, design)
