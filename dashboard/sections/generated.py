"""A generated phrase: its map, and the methods side by side."""

import numpy as np
import pandas as pd
import streamlit as st

from core.analogy import methods
from core.analogy.question import Answer, Question, exposure
from core.space.projection import on_plane
from core.space.reading import State
from core.space.space import Neighbour
from dashboard import downloads
from dashboard.charts import maps, style
from dashboard.sections import neighbours
from dashboard.wording import cited, listed, role_name

MAPPED_NEIGHBOURS = 10
PALETTE = {
    "base": style.BASE,
    "generated": style.GENERATED,
    "word": style.GREEN,
    "neighbour": style.CHANCE,
}


def summary(question: Question, answer: Answer, found: list[Neighbour]) -> None:
    """Say what the model knows of the target, and where the generated vector lies."""
    target = question.model.reader.reading(question.target)
    known = {
        State.VECTOR: f"has a vector of its own ({target.frequency:,}× in the corpus)",
        State.RARE: f"is seen but too rare ({target.frequency:,}×) to have a vector",
        State.UNSEEN: f"is {question.model.lexicon.absence(question.target)}",
    }[target.state]
    others = [each.label for each in found if each.row not in question.inputs][:3]
    nearest = f" The generated vector lies near {listed(others)}." if others else ""
    st.markdown(f"{cited(target.label)} {known}.{nearest}")
    if not question.is_like_for_like:
        old, new = (role_name(question.model.lexicon.pos(word)) for word in question.swapped)
        st.warning(
            f"The new word ({new}) is not of the old one's class ({old}). Expect odd results."
        )
    if answer.rank:
        stored = len(question.model.inventory.phrases)
        st.markdown(
            f"The stored phrase is at **rank {answer.rank:,}** of {stored:,}"
            f" phrases, with cosine {answer.cosine:.2f}. {exposure(question)}"
        )


def plot(question: Question, answer: Answer, found: list[Neighbour]) -> None:
    """Map the base, the two swapped words, the generated vector and its neighbours."""
    vectors, (old, new) = question.model.space("relemb").vectors, question.swapped
    stored = question.model.lexicon.row(question.target)
    drawn = {old, new, question.model.lexicon.row(question.base)}
    items = [
        (question.label(question.target), "generated", answer.vector),
        (question.label(question.base), "base", question.base_vector),
        *((question.label(word), "word", vectors[word]) for word in (new, old)),
        *(
            (each.label + " (stored)" * (each.row == stored), "neighbour", vectors[each.row])
            for each in found[:MAPPED_NEIGHBOURS]
            if each.row not in drawn
        ),
    ]
    labels, kinds, places = zip(*items, strict=True)
    flat = on_plane(np.array(places), along=places[0] - places[2] + places[1] - places[3], first=4)
    points = pd.DataFrame({"x": flat[:, 0], "y": flat[:, 1], "label": labels, "kind": kinds})
    style.show(maps.plane(points, [(3, 1), (2, 0)], PALETTE), maps.HEIGHT + 20, "map")
    st.caption(
        "Each arrow is an offset, from a word to its phrase; in a good analogy the two run alike."
        " The map is a flat shadow of the space, so trust the cosines over its distances."
    )


def side_by_side(question: Question, found: list[Answer], shown: neighbours.Filter) -> None:
    """Show each method's neighbours and measures in a column of its own."""
    space, inputs = question.model.space("relemb"), question.inputs
    columns = {
        methods.title(answer.method): [
            f"{each.cosine:.2f}  {neighbours.marked(each, inputs)}"
            for each in space.nearest(answer.cosines, shown.k, shown.among)
        ]
        for answer in found
    }
    st.dataframe(pd.DataFrame(columns), hide_index=True, row_height=neighbours.ROW_HEIGHT)
    downloads.table(pd.DataFrame(columns), "methods")
    base = f"The base, {question.label(question.base)}"
    rows: list[tuple[object, ...]] = [
        (base, *question.similarities(question.base_vector, question.base), None, None)
    ]
    rows += [
        (
            methods.title(each.method),
            *question.similarities(each.vector, question.target),
            each.rank,
            each.cosine,
        )
        for each in found
    ]
    names = ["Vector", "simHead", "simDep", "Rank of the stored target", "Cosine with it"]
    formats = {
        name: st.column_config.NumberColumn(format="%d" if "Rank" in name else "%.2f")
        for name in names[1:]
    }
    measures = pd.DataFrame(rows, columns=names).dropna(axis=1, how="all")
    st.dataframe(
        measures,
        hide_index=True,
        column_config=formats,
        placeholder="",
        row_height=neighbours.ROW_HEIGHT,
    )
    downloads.table(measures, "measures")
    st.caption(
        "**simHead** and **simDep** are a phrase's cosines with its head and its dependent: a"
        " systematic analogy keeps the base's. **Offset** is the base less the old word plus the"
        " new one, **Addition** is the two words added, and **Copy** is the base unchanged."
    )
