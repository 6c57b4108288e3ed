"""What would *drink cider* mean, by analogy with *drink water*?"""

import streamlit as st

from core.analogy import methods
from core.analogy.examples import examples
from core.analogy.question import Question, answers, arguments, bases
from dashboard import pickers
from dashboard.sections import generated, neighbours, slot
from dashboard.wording import cited

READINGS = ("base-as", "argument-as")

heading = st.empty()
heading.title("Analogy", anchor=False)
model_column, base_column, argument_column, method_column = st.columns([2, 3, 3, 3])
with model_column:
    model = pickers.model()
worked = st.cache_data(examples, show_spinner=False, hash_funcs=pickers.BY_MODEL)(model)
with base_column:
    typed_base = pickers.text("Base phrase", "base", worked[0][0], READINGS)
with argument_column:
    typed_argument = pickers.text("New argument", "argument", worked[0][1], READINGS[1:])
with method_column:
    method = st.selectbox(
        "Method", model.methods, format_func=methods.title, key="method", **pickers.KEPT
    )
pickers.offers(
    "Examples",
    "examples",
    {
        f"{base} + {word}": {"base": base, "argument": word, **dict.fromkeys(READINGS)}
        for base, word in worked
    },
)

readings = pickers.found("base", lambda: bases(model, typed_base))
with base_column:
    base = pickers.reading("Base read as", "base-as", readings).phrase
readings = pickers.found("argument", lambda: arguments(model, typed_argument, base.dependent))
with argument_column:
    argument = pickers.reading("Argument read as", "argument-as", readings).word
question = Question(model, base, base._replace(dependent=argument))
heading.title(
    f"What would {cited(question.label(question.target))} mean, by analogy with {cited(question.label(base))}?",
    anchor=False,
)

with method_column:
    others = st.multiselect(
        "Compare with",
        model.methods,
        list(methods.BASELINES),
        format_func=methods.title,
        key="compare",
        **pickers.KEPT,
    )
with model_column:
    st.space("small")
    shown = neighbours.filters(model, "relemb", list(question.inputs))
found = answers(question, list(dict.fromkeys([method, *others])))
nearest = model.space("relemb").nearest(found[0].cosines, shown.k, shown.among)

generated.summary(question, found[0], nearest)
left, right = st.columns(2, gap="large")
with left:
    generated.plot(question, found[0], nearest)
with right:
    neighbours.table(nearest, question.inputs)

st.header("The methods side by side", anchor=False)
generated.side_by_side(question, found, shown)
slot.show(question, found[0])
