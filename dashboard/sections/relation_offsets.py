"""One relation up close: its offsets, the distributions behind its PCS, and what was left out."""

import pandas as pd
import streamlit as st

from core.evaluation.regularity import LEAST_PAIRS, NO_SHUFFLE
from core.registry.model import Model
from core.relations.offsets import Offsets, offsets
from core.relations.pairs import Covered, cover
from core.relations.sets import RelationSet
from dashboard import downloads
from dashboard.charts import distributions, style
from dashboard.charts.fan import fan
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
    names = [f"{word} → {answer}" for word, answer in zip(found.words, found.answers, strict=True)]
    drawn = fan(names, found.fits)
    st.altair_chart(drawn, width="content")
    best, worst = (cited(names[at]) for at in (found.fits.argmax(), found.fits.argmin()))
    st.caption(
        "Each ray is one pair's offset, at its true angle to the mean of the others. Unrelated"
        f" offsets would stand near the dashed line. The most typical pair is {best}, and the least"
        f" {worst}."
    )
    downloads.chart(drawn, "offsets")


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
