"""A set's scores: overall, as a chart to click, and as a table."""

from dataclasses import asdict

import pandas as pd
import streamlit as st

from core.evaluation.regularity import CHANCE_PCS
from core.registry.model import SPACES
from core.relations.scores import PAPER, Report, Scores
from dashboard import downloads, pickers
from dashboard.charts import relations, style
from dashboard.wording import plain

RELATION, CHART = "regularity-relation", "regularity-chart"
HEIGHT = 560
MEASURES = {
    "PCS": "**PCS** is the chance that two true offsets are more alike than two made by shuffling"
    " the answers. Lines are 95% intervals; the grey mark is chance, 0.5.",
    "MSM": "**MSM** is how far all the offsets point one way, from 0 to 1. Lines are 95% intervals;"
    " the grey mark is chance, which is higher for fewer pairs.",
    "OCS": "**OCS** is the mean cosine of two offsets. Lines are 95% intervals; the grey mark is"
    " the same for shuffled answers.",
    "3CosAdd": "**3CosAdd** is the share of analogies *a* : *b* :: *c* : ? that *c* + *b* − *a*"
    " solves: filled with the three query words left out, hollow with them in. The grey mark"
    " ignores the offset, and takes the nearest neighbour of *c*.",
}


def summary(reports: dict[str, Report]) -> None:
    """Say in a sentence what the scores show."""
    having = [name for name in reports if reports[name].overall.pcs is not None]
    space = max(
        having, key=lambda name: reports[name].overall.pcs or 0, default=next(iter(reports))
    )
    whole = reports[space].overall
    scored = (each for each in reports[space].relations if each.pcs is not None)
    ranked = sorted(scored, key=lambda each: each.pcs or 0)
    said = (
        "A relation is regular when its **offsets**, the steps from each word to its answer, are"
        f" alike. {whole.pairs_scored:,} of {whole.pairs_total:,} pairs could be scored."
    )
    if ranked:
        best = ", the highest of the spaces" * (len(having) > 1)
        said += (
            f" In {SPACES[space]} their PCS is **{whole.pcs:.2f}**{best}; chance is {CHANCE_PCS}."
        )
    if len(ranked) > 1:
        most, least = (
            f"**{plain(each.relation)}** ({each.pcs:.2f})" for each in (ranked[-1], ranked[0])
        )
        said += f" The most regular relation there is {most}, and the least {least}."
    st.markdown(f"{said} {whole.note}")


def chart(reports: dict[str, Report], chosen: str) -> None:
    """Draw one measure by relation and by space. A click chooses a relation."""
    measure = st.segmented_control(
        "Measure",
        list(MEASURES),
        default="PCS",
        required=True,
        key="regularity-measure",
        **pickers.KEPT,
    )
    rows = [
        {"relation": each.relation, "space": SPACES[space], **_marks(each, measure or "PCS")}
        for space, report in reports.items()
        for each in report.relations
    ]
    frame = pd.DataFrame(rows).astype(dict.fromkeys(_marks(Scores("", 0, 0), "PCS"), float))
    if frame.value.isna().all():
        st.info(f"{measure} is undefined for these pairs. Try another measure.")
        return
    palette = {SPACES[space]: style.SPACE_COLOURS[space] for space in reports}
    drawn = relations.intervals(frame, str(measure), palette, chosen)
    height = 100 + frame.relation.nunique() * max(30, 12 * len(reports))
    with st.container(height=HEIGHT if height > HEIGHT else "content", border=False):
        st.altair_chart(drawn, width="stretch", height=height, key=CHART, on_select=_pick)
    st.caption(MEASURES[measure or "PCS"])
    downloads.chart(drawn.properties(width=500, height=height), "regularity chart")


def _pick() -> None:
    for point in st.session_state[CHART].selection.get(relations.PICK, []):
        st.session_state[RELATION] = point["relation"]


def _marks(scores: Scores, measure: str) -> dict[str, float | None]:
    marks = dict.fromkeys(["value", "low", "high", "chance", "second"])
    if measure == "3CosAdd":
        others = {"chance": scores.accuracy_baseline, "second": scores.accuracy_with_query}
        return marks | {"value": scores.accuracy, **others}
    name = measure.lower()
    if (value := getattr(scores, name)) is None:
        return marks
    margin, chance = (
        getattr(scores, f"{name}_margin"),
        getattr(scores, f"{name}_chance", CHANCE_PCS),
    )
    low = max(value - margin, -1 if name == "ocs" else 0)
    return marks | {"value": value, "low": low, "high": min(value + margin, 1), "chance": chance}


def tables(reports: dict[str, Report], is_bats: bool) -> None:
    """Show all the measures side by side: for the whole set, and for each relation."""
    whole = [{"Space": SPACES[s], **_cells(each.overall)} for s, each in reports.items()]
    for row, space in zip(whole, reports, strict=True):
        if is_bats and space in PAPER:
            row["Paper's PCS, MSM"] = "{}, {}".format(*PAPER[space])
    st.dataframe(pd.DataFrame(whole), hide_index=True, placeholder="")
    st.caption(
        "± is a 95% interval. **3CosAdd** is the share of analogies that vector arithmetic solves"
        " once the three query words are ruled out; *with query* does not rule them out, and *no"
        " offset* just takes the third word's nearest neighbour."
        + " The paper's spaces were trained on all of Wikipedia."
        * is_bats
    )
    every = [
        (SPACES[space], each) for space, report in reports.items() for each in report.relations
    ]
    with st.expander("Every relation"):
        rows = [
            {"Relation": s.relation, "Space": name, **_cells(s), "Note": s.note}
            for name, s in every
        ]
        st.dataframe(pd.DataFrame(rows), hide_index=True, placeholder="")
        downloads.table(
            pd.DataFrame({"space": name, **asdict(s)} for name, s in every), "regularity"
        )


def _cells(scores: Scores) -> dict[str, str]:
    def short(value: float | None) -> str:
        return "" if value is None else f"{value:.3f}"

    return {
        "Pairs": f"{scores.pairs_scored:,} of {scores.pairs_total:,}",
        "PCS": scores.written("pcs"),
        "MSM": scores.written("msm"),
        "MSM by chance": short(scores.msm_chance),
        "OCS": scores.written("ocs"),
        "3CosAdd": short(scores.accuracy),
        "with query": short(scores.accuracy_with_query),
        "no offset": short(scores.accuracy_baseline),
    }
