"""A lexicon entry: neighbours, contexts, and slots with their fillers."""

import altair as alt
import pandas as pd
import streamlit as st

from core.analogy.examples import similar_word
from core.corpus.concordance import item_at
from core.counts.lexicon import Phrase, written
from core.counts.sketch import Filler, sketch
from core.registry.compact import STRONGEST_CONTEXTS
from core.registry.description import search_note
from core.registry.model import Model
from core.space.reading import Reading
from dashboard import downloads, pickers
from dashboard.charts import style
from dashboard.sections import asking, concordance, neighbours, stability
from dashboard.wording import cited, plain, role_name

CONTEXTS = 10
FILLERS = 50
SLOTS_PER_ROW = 3


def show(model: Model, reading: Reading) -> None:
    """Show what RelEmbs and the counts hold on a word or phrase that has a vector."""
    row, item = reading.row or 0, reading.item
    per_million = 1e6 * reading.frequency / model.parts["lexicon"].facts["corpus_words"]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(
            f"{cited(reading.label)} ({role_name(reading.role)}) has a vector. The corpus has it"
            f" **{reading.frequency:,}** times, or {per_million:,.1f} in a million words."
        )
        if isinstance(item, Phrase) and st.button("Use as the base of an analogy", type="primary"):
            _carry(model, item)
    left, right = st.columns(2, gap="large")
    with left:
        _contexts(model, row)
    with right:
        found = nearest(model, "relemb", row)
    _slots(model, item.head if isinstance(item, Phrase) else item)
    evidence(model, "relemb", [row, *found])


def rare(model: Model, typed: str) -> None:
    """Show the corpus's lines for a term that it has too seldom for a vector."""
    if seen := [each.item for each in model.reader.terms(typed) if each.frequency]:
        concordance.show(model, seen, "lexicon-lines")


def evidence(model: Model, space: str, rows: list[int]) -> None:
    """Show how stable the first row's neighbours are, and the concordance lines of any row."""
    stability.show(model, space, rows[0])
    concordance.show(model, [item_at(model, space, row) for row in rows], "lexicon-lines")


def nearest(model: Model, space: str, row: int) -> list[int]:
    """Show a stored item's neighbours, and return their rows. A click on one opens its entry."""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Neighbours", anchor=False)
        shown = neighbours.filters(model, space, [])
    found = model.space(space).neighbours(row, shown.k, shown.among)
    if not found:
        st.info("Nothing passes the filter.")
    elif (
        clicked := _clickable(neighbours.frame(found, {}), f"neighbours-{space}-{row}")
    ) is not None:
        chosen = found[clicked]
        pickers.go("lexicon", {"term": chosen.label, "term-as": f"{chosen.label} ({chosen.role})"})
    if note := search_note(model, space):
        st.caption(note)
    downloads.table(neighbours.frame(found, {}), "neighbours")
    return [each.row for each in found]


def _contexts(model: Model, row: int) -> None:
    st.subheader("Strongest contexts", anchor=False)
    words, counts, scores = model.contexts.strongest(
        row, STRONGEST_CONTEXTS if model.contexts.is_trimmed else CONTEXTS
    )
    if not len(words):
        st.info("No context occurs with it twice.")
        return
    labels = [
        f"{model.lexicon.label(word)} ({role_name(model.lexicon.pos(word))})"
        for word in map(int, words)
    ]
    frame = pd.DataFrame({"Context": labels, "Count": counts, "logDice": scores.round(1)})
    bars = alt.Chart(frame).encode(
        alt.X("logDice:Q"),
        alt.Y("Context:N", sort=None, title=None, axis=alt.Axis(labelFontSize=13, labelLimit=220)),
    )
    counted = bars.transform_calculate(times="format(datum.Count, ',') + '×'").encode(
        text="times:N"
    )
    style.show(
        bars.mark_bar(color=style.ATTESTED)
        + counted.mark_text(align="right", dx=-4, color="black"),
        370,
        "contexts",
    )
    st.caption(
        "Nouns, verbs and adjectives within ten tokens. **logDice** measures attraction, "
        "whatever the size of the corpus: 14 at most, and 1 less for each halving."
    )


def _slots(model: Model, word: int) -> None:
    lexicon = model.lexicon
    st.header(f"The slots of {cited(lexicon.label(word))}", anchor=False)
    slots = sketch(lexicon, word, FILLERS)
    if not slots:
        st.info("The corpus has this word in no phrase.")
        return
    twice = "" if lexicon.has_hapaxes else " This model lists phrases seen twice or more."
    st.markdown(f"Click a phrase that has a vector (●) to take it to the Analogy page.{twice}")
    more = len(slots) > 2 * SLOTS_PER_ROW and st.toggle(f"Show all {len(slots)} slots")
    for number, (role, is_head) in enumerate(list(slots)[: None if more else 2 * SLOTS_PER_ROW]):
        if number % SLOTS_PER_ROW == 0:
            columns = st.columns(SLOTS_PER_ROW)
        words = (lexicon.label(word), "…")[:: 1 if is_head else -1]
        label = written(
            words[0], words[1], role, bool(lexicon.role_head_first[lexicon.roles.index(role)])
        )
        with columns[number % SLOTS_PER_ROW]:
            st.markdown(f"**{cited(label)}** :gray[{plain(role_name(role))}]")
            _fillers(model, slots[role, is_head], f"slot-{word}-{role}-{is_head}")


def _fillers(model: Model, fillers: list[Filler], key: str) -> None:
    stored = [model.lexicon.row(each.phrase) is not None for each in fillers]
    rows = [
        (
            model.lexicon.label(each.phrase) + " ●" * has_vector,
            each.frequency,
            round(each.log_dice, 1),
        )
        for each, has_vector in zip(fillers, stored, strict=True)
    ]
    clicked = _clickable(pd.DataFrame(rows, columns=["Phrase", "Count", "logDice"]), key, visible=7)
    if clicked is not None and stored[clicked]:
        _carry(model, fillers[clicked].phrase)
    elif clicked is not None:
        st.caption(f"{cited(rows[clicked][0])} is seen but too rare to have a vector.")


def _clickable(frame: pd.DataFrame, key: str, visible: int = 10) -> int | None:
    """Show a table, and return the row of the cell that was clicked."""
    event = st.dataframe(
        frame,
        height=neighbours.ROW_HEIGHT * min(visible, len(frame)) + 38,
        hide_index=True,
        column_config=neighbours.COLUMNS
        | {"logDice": st.column_config.NumberColumn(format="%.1f")},
        row_height=neighbours.ROW_HEIGHT,
        key=key,
        on_select="rerun",
        selection_mode="single-cell",
    )
    return next((row for row, _ in event["selection"]["cells"]), None)


def _carry(model: Model, phrase: Phrase) -> None:
    reading = model.reader.reading(phrase)
    argument = model.lexicon.label(similar_word(model, phrase, "dependent"))
    pickers.go(
        "analogy",
        {
            "base": reading.label,
            "base-as": str(reading),
            "argument": argument,
            "argument-as": None,
            "form": asking.ARGUMENT,
        },
    )
