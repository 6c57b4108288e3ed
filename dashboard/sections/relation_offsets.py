"""One relation up close: its offsets, the distributions behind its PCS, and what was left out."""

import pandas as pd
import streamlit as st

from core.evaluation.regularity import LEAST_PAIRS, NO_SHUFFLE
from core.registry.model import Model
from core.relations.offsets import Offsets, offsets
from core.relations.pairs import Covered, cover
from core.relations.sets import RelationSet
from dashboard import downloads
from dashboard.charts import distributions, maps, style
from dashboard.wording import cited


def show(model: Model, space: str, pairs: Covered) -> None:
    """Show a relation's offsets in one space."""
    if len(pairs) < LEAST_PAIRS:
        st.info(f"A score needs {LEAST_PAIRS} usable pairs, and this relation has {len(pairs)}.")
        return
    found = offsets(model, space, pairs)
    arrows, cosines, table = st.tabs(["Offsets", "True and shuffled", "Each pair"])
    with arrows:
        _arrows(found)
    with cosines:
        _cosines(found)
    with table:
        _pairs(found)


def _arrows(found: Offsets) -> None:
    n = len(found.drawn)
    names = [side[at] for side in (found.words, found.answers) for at in found.drawn]
    points = pd.DataFrame(found.places, columns=["x", "y"]).assign(
        label=names, kind=["word"] * n + ["answer"] * n
    )
    points = points.assign(label=points.label.mask(points.label.duplicated(), ""))
    palette = {"word": style.GREY, "answer": style.BASE}
    style.show(maps.plane(points, [(at, n + at) for at in range(n)], palette), maps.HEIGHT + 20)
    best, worst = (
        f"{cited(found.words[at])} → {cited(found.answers[at])}"
        for at in (found.drawn[0], found.drawn[-1])
    )
    st.caption(
        f"{n} of the {len(found.words)} pairs, from the most typical ({best}) to the least"
        f" ({worst}). The mean offset points to the right. A flat shadow makes arrows look more"
        " alike than they are, so trust the scores."
    )


def _cosines(found: Offsets) -> None:
    scores = found.scores
    samples = {"true pairs": scores.cosines, "shuffled pairs": scores.shuffled_cosines}
    palette = {"true pairs": style.ATTESTED, "shuffled pairs": style.CHANCE}
    frame = distributions.binned(samples, 30)
    style.show(distributions.histogram(frame, ("Cosine of two offsets", "Share"), palette), 380)
    st.caption(
        NO_SHUFFLE
        if scores.pcs is None
        else f"Shuffling gives each word another word's answer. A true cosine beats a shuffled one"
        f" {scores.pcs:.0%} of the time: that is the PCS. Where the two hills coincide, the pairing"
        " adds nothing to the difference between the two lists of words."
    )


def _pairs(found: Offsets) -> None:
    frame = pd.DataFrame({"Word": found.words, "Answer": found.answers, "Fit": found.fits})
    frame = frame.sort_values("Fit", ascending=False)
    fit = st.column_config.NumberColumn("Cosine with the others' mean offset", format="%.2f")
    st.dataframe(frame, hide_index=True, column_config={"Fit": fit})
    downloads.table(frame, "pairs")


def left_out(model: Model, space: str, relations: RelationSet) -> None:
    """List the pairs that a space could not score."""
    rows = [(r.name, *out) for r in relations.relations for out in cover(model, space, r).left_out]
    if rows:
        with st.expander(f"Pairs left out ({len(rows):,})"):
            frame = pd.DataFrame(rows, columns=["Relation", "Word", "Answer", "Why"])
            st.dataframe(frame, hide_index=True)
            downloads.table(frame, "left out")
