"""Is a : b :: c : d a parallelogram, a trapezoid or neither, and why?"""

from collections.abc import Callable

import streamlit as st

from core.analogy.quadruple import ask
from core.analogy.verdict import judge
from dashboard import layout, pickers
from dashboard.sections import formulas, quadruple, quadruple_form
from dashboard.wording import cited

retitle = layout.heading("Parallel lines")
with layout.controls():
    first, *columns = st.columns([2, 2.25, 2.25, 2.25, 2.25])
    below = st.container(horizontal=True, vertical_alignment="center")
with first:
    model = pickers.model()
typed, criteria = quadruple_form.ask(model, columns, below)
asked = ask(model, typed)
retitle("Is {} : {} :: {} : {} a parallelogram?".format(*map(cited, asked.labels)))

sections: dict[str, Callable[[], object]] = {
    "Shape": lambda: quadruple.shapes(judge(asked, criteria)),
    "Contexts": lambda: quadruple.contexts(quadruple.judged(asked, criteria)),
    "ζ and chance": lambda: quadruple.spreads(quadruple.judged(asked, criteria)),
    "Across a set": layout.section("recovery", model, criteria),
}
if "cwm" in model.spaces:
    sections["The theorem's premise"] = layout.section("premise", model)
layout.tabs("lines-tab", sections)
layout.folded("Formulas", formulas.theorem)
