"""What would *drink cider* mean, by analogy with *drink water*?"""

import streamlit as st

from core.analogy import methods
from core.analogy.question import answers
from dashboard import pickers
from dashboard.sections import asking, concordance, exemplars, generated, neighbours, slot
from dashboard.wording import cited

heading = st.empty()
heading.title("Analogy", anchor=False)
first, *inputs, last = st.columns([2, 3, 3, 3])
with first:
    model = pickers.model()
    form = st.selectbox("Type in", asking.FORMS, key="form", **pickers.KEPT)
if form == asking.PHRASE:
    question = asking.from_target(model, inputs)
else:
    question = asking.from_base(model, "head" if form == asking.HEAD else "dependent", inputs)
target, base = (cited(question.label(each)) for each in (question.target, question.base))
heading.title(f"What would {target} mean, by analogy with {base}?", anchor=False)

with last:
    method = pickers.method("Method", "method", question.methods)
    variants = [name for name in question.methods if name in methods.VARIANTS]
    beside = [pickers.method("Paper's network beside it", "variant", variants)] if variants else []

lead = st.container(horizontal=True, vertical_alignment="center")
sentence = lead.container()
with lead:
    shown = neighbours.filters(model, "relemb", list(question.inputs))
left, right = st.columns(2, gap="large")
st.header("The methods side by side", anchor=False)
others = st.multiselect(
    "Also compare with",
    question.methods,
    list(methods.BASELINES),
    format_func=methods.title,
    key="compare",
    **pickers.KEPT,
)
found = answers(question, list(dict.fromkeys([method, *beside, *others])))
nearest = model.space("relemb").nearest(found[0].cosines, shown.k, shown.among)
with sentence:
    generated.summary(question, found[0], nearest)
with left:
    generated.plot(question, found[0], nearest)
with right:
    neighbours.table(nearest, question.inputs)
generated.side_by_side(question, found, shown)
if any(answer.method == "exemplar" for answer in found):
    exemplars.show(question)
slot.show(question, found[0])
items = [question.base, question.target, *(model.lexicon.item(each.row) for each in nearest)]
concordance.show(model, items, "analogy-lines")
