"""What would *drink cider* mean, by analogy with *drink water*?"""

from functools import partial

import streamlit as st

from dashboard import inputs, layout, pickers
from dashboard.sections import asking, generated, neighbours
from dashboard.wording import cited

retitle = layout.heading("Analogy")
controls = layout.controls()
first, *columns, last = controls.columns([2, 3, 3, 3])
with first:
    model = pickers.model()
    form = inputs.choice("Type in", "form", asking.FORMS)
question = asking.question(model, form, [*columns, controls])
target, base = (cited(question.label(each)) for each in (question.target, question.base))
retitle(f"What would {target} mean, by analogy with {base}?")
with last:
    method = pickers.method("Method", "method", question.methods)
    st.space(12)
    shown = neighbours.filters(model, "relemb", list(question.inputs))

layout.tabs(
    "analogy-tab",
    {
        "Neighbours": partial(generated.show, question, method, shown),
        "Methods side by side": layout.section("side_by_side", question, method, shown),
        "Exemplars": layout.section("exemplars", question),
        "The slot's ζ": layout.section("slot_zetas", question, method),
        "The slot's PCS and MSM": layout.section("slot_regularity", question, method),
        "In the corpus": partial(generated.lines, question, method, shown),
    },
)
