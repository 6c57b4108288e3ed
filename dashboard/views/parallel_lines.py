"""Is a : b :: c : d a parallelogram, a trapezoid or neither, and why?"""

from functools import partial

import streamlit as st

from core.analogy.quadruple import ask, fourths, spaces_for
from core.analogy.quadruple_examples import examples
from core.analogy.verdict import judge
from core.analogy.zeta import Criteria
from core.errors import UserError
from core.space.terms import find_row
from dashboard import pickers
from dashboard.sections import quadruple, recovery
from dashboard.wording import cited, plain

KEYS = [f"lines-{term}" for term in "abcd"]
LABELS = ["a", "is to b", "as c", "is to d"]

heading = st.empty()
heading.title("Parallel lines", anchor=False)
model_column, *term_columns = st.columns([2, 2.25, 2.25, 2.25, 2.25])
with model_column:
    model = pickers.model()
spaces_for(model, [])  # says so if the model has no counts
worked = st.cache_data(show_spinner=False, hash_funcs=pickers.BY_MODEL)(examples)(model)
typed = []
for column, label, key, default in zip(
    term_columns, LABELS, KEYS, next(iter(worked.values()))[0], strict=True
):
    with column:
        typed.append(pickers.text(label, key, default))

controls = st.container(horizontal=True, vertical_alignment="center")
with controls.popover("Examples"):
    for group, quadruples in worked.items():
        st.caption(group)
        choices = {
            "{} : {} :: {} : {}".format(*each): dict(zip(KEYS, each, strict=True))
            for each in quadruples
        }
        pickers.offers(group, f"lines-{group}", choices)
with controls.popover("Thresholds"):
    criteria = Criteria(
        **{
            name: st.slider(
                field.description or name,
                0.0,
                1.0,
                field.default,
                0.01,
                key=f"lines-{name}",
                **pickers.KEPT,
            )
            for name, field in Criteria.model_fields.items()
        }
    )
space = spaces_for(model, typed)[0]
typed = typed if typed[3].strip() else typed[:3]
for key, text in zip(KEYS, typed, strict=False):
    pickers.found(key, partial(find_row, model, space, text))
with controls:
    st.caption("Suggested for d:", width="content")
    pickers.offers(
        "Fourths", "lines-fourths", {d: {KEYS[3]: d} for d in fourths(model, space, typed)}
    )

asked = ask(model, typed)
heading.title(
    "Is {} : {} :: {} : {} a parallelogram?".format(*map(cited, asked.labels)), anchor=False
)
found = judge(asked, criteria)
quadruple.shapes(found)

st.header("What in the counts says so?", anchor=False)
content_only = st.toggle(
    "Leave out function words",
    key="lines-content",
    disabled=asked.is_sparse,
    help="Words such as *the* and *to* carry most of many a ζ. Phrases have no such contexts.",
    **pickers.KEPT,
)
if content_only and not asked.is_sparse:
    whole, found = found, judge(asked, criteria, function_words=False)
    st.markdown(
        f"Without function words the alignment is **{found.alignment:.2f}** ({found.shape}),"
        f" against {whole.alignment:.2f} with them."
    )
quadruple.contexts(found)
left, right = st.columns(2, gap="large")
with left:
    quadruple.zetas(found)
with right:
    quadruple.chance(found)

st.header("Does ζ tell which analogies work?", anchor=False)
try:
    recovery.show(model, criteria)
except UserError as error:
    st.warning(plain(str(error)))
if "cwm" in model.spaces:
    st.header("Do the vectors meet the theorem's premise?", anchor=False)
    recovery.premise(model)

with st.expander("Formulas"):
    st.markdown(
        "For each context *w* (Ri, Lee and Verma 2023); alignment is the cosine of *x* and *y*:"
    )
    st.latex(
        r"x_w = \frac{\#(a,w)}{\#(a)} - \frac{\#(b,w)}{\#(b)} \qquad"
        r" y_w = \frac{\#(c,w)}{\#(c)} - \frac{\#(d,w)}{\#(d)} \qquad \zeta_w = \frac{x_w}{y_w}"
        r" \qquad \zeta = \pm\frac{\lVert x \rVert}{\lVert y \rVert}"
    )
    st.markdown(
        "If the vectors meet Eq. 1 (left) and every ζ is the same, the fourth is predicted:"
    )
    st.latex(
        r"v_c \propto \sum_w \frac{\#(c,w)}{\#(c)} \hat v_w - \mathbb{E}[\hat v_{w'}] \qquad"
        r" \hat v_d = \hat v_c - \frac{\hat v_a - \hat v_b}{\zeta}"
    )
