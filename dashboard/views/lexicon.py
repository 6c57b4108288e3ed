"""What does the model know of this word or phrase, and on what evidence?"""

import streamlit as st

from core.registry.model import SPACES
from core.space.suggestions import usable
from core.space.terms import find_row
from dashboard import pickers
from dashboard.sections import entry
from dashboard.sections.asking import worked_examples
from dashboard.wording import cited

heading = st.empty()
heading.title("Lexicon", anchor=False)
model_column, term_column, reading_column, space_column = st.columns([2, 3, 3, 3])
with model_column:
    model = pickers.model()
with space_column:
    space = st.selectbox(
        "Space", model.spaces, format_func=SPACES.__getitem__, key="lexicon-space", **pickers.KEPT
    )
with term_column:
    if "relemb" in model.spaces:
        example = worked_examples(model)[0][0].split()[0]
    else:
        example = model.space(space).vocabulary.labels[0]
    typed = pickers.text("Word or phrase", "term", example, ("term-as",))

if space != "relemb":
    row = pickers.found("term", lambda: find_row(model, space, typed))
    heading.title(
        f"What does the model know of {cited(model.space(space).vocabulary.labels[row])}?",
        anchor=False,
    )
    entry.evidence(model, space, [row, *entry.nearest(model, space, row)])
    st.stop()

readings = pickers.found(
    "term",
    lambda: usable(model.reader, typed, model.reader.terms(typed)),
    lambda: entry.rare(model, typed),
)
with reading_column:
    reading = pickers.reading("Read as", "term-as", readings)
heading.title(f"What does the model know of {cited(reading.label)}?", anchor=False)
entry.show(model, reading)
