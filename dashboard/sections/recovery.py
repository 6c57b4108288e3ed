"""A whole relation or set: its quadruples by alignment, and how many the vectors recover."""

from functools import partial

import pandas as pd
import streamlit as st

from core.analogy.zeta import Criteria
from core.registry.model import SPACES, Model
from core.relations import equation, recovery, stored
from core.relations.scores import OVERALL
from dashboard import downloads, pickers
from dashboard.sections import relation_sets
from dashboard.sections.slot import trimming

LISTED = 200
RANKING = "lines-ranking"
NUMBERS = {"alignment": "Alignment", "zeta": "ζ", "offset_cosine": "Offset cosine"}


def show(model: Model, criteria: Criteria) -> None:
    """Ask for a set, and show its recovery table and its ranking."""
    source_column, relation_column, space_column, _ = st.columns([3, 4, 2, 2])
    with source_column:
        source = relation_sets.source(model)
    chosen = relation_sets.choice(model, source)
    if not (given := chosen.relations):
        _stored(model, chosen)
        return
    names = [OVERALL, *(each.name for each in given.relations)]
    name = relation_column.selectbox("Relation", names, key="lines-relation", **pickers.KEPT)
    with space_column:
        space = relation_sets.space(given.spaces(model))
    given = given if name == OVERALL else given.only(name)
    found = chosen.cached(recovery.quadruples)(model, space, given)
    _table(recovery.table(found, criteria), criteria)
    _ranking(recovery.ranking(found))
    st.caption(f"{recovery.coverage(model, space, given)} {relation_sets.credit(chosen)}")


def _stored(model: Model, chosen: relation_sets.Choice) -> None:
    if tables := stored.load(model).recoveries.get(chosen.source):
        space = next(iter(tables))
        st.info(
            f"This is the table stored with the model, for all of {chosen.title} in"
            f" {SPACES[space]}."
        )
        _table(tables[space], Criteria())
    else:
        st.info(f"{chosen.title} is not at hand, and no scores on it are stored with this model.")


def _table(rows: list[recovery.Recovery], criteria: Criteria) -> None:
    trapezoids, control, parallelograms, every = rows
    versus = (
        f" At *k* = 1, their own ζ recovers {trapezoids.at_1:,} of the trapezoids, and ζ = 1"
        f" recovers {control.at_1:,}."
    )
    st.markdown(
        f"ζ exists for **{trapezoids.analogies + parallelograms.analogies:,}** of"
        f" {every.analogies:,} analogies. An analogy is **recovered** when its fourth word is"
        " among the *k* nearest to the point that the other three predict."
        + versus
        * bool(trapezoids.analogies)
    )
    frame = recovery.frame(rows)
    st.dataframe(frame, hide_index=True)
    st.caption(
        f"ζ exists from alignment {criteria.alignment:.2f}, and ζ ≈ 1 is within"
        f" {criteria.tolerance:.2f} of 1. The second row is the control: the same trapezoids,"
        " predicted as if they were parallelograms. The three query words are ruled out, except"
        " in the columns *with a, b, c*. ζ needs the counts of the fourth word, so it explains an"
        " analogy and cannot solve one."
    )
    downloads.table(frame, "recovery")


def _ranking(ranked: pd.DataFrame) -> None:
    st.subheader("The quadruples, by alignment", anchor=False)
    ends = ("Best aligned", "Worst aligned")
    end = st.segmented_control(
        "Show", ends, default=ends[0], required=True, key="lines-end", **pickers.KEPT
    )
    shown = (ranked if end == ends[0] else ranked[::-1]).head(LISTED)
    formats = {
        key: st.column_config.NumberColumn(name, format="%.2f") for key, name in NUMBERS.items()
    }
    st.dataframe(
        shown[["relation", *"abcd", *NUMBERS]],
        hide_index=True,
        column_config={**formats, "relation": "Relation"},
        key=RANKING,
        on_select=partial(_open, shown),
        selection_mode="single-cell",
    )
    st.caption(f"{len(shown):,} of {len(ranked):,}. Click one to open it at the top of the page.")
    downloads.table(ranked, "quadruples", "Download all")


def _open(shown: pd.DataFrame) -> None:
    for row, _ in st.session_state[RANKING].selection.cells:
        pickers.fill({f"lines-{term}": shown.iloc[row][term] for term in "abcd"})


_fits = st.cache_data(show_spinner=False, hash_funcs=pickers.BY_MODEL)(equation.fits)


def premise(model: Model) -> None:
    """Show how closely the CWM vectors follow the equation that the theorem assumes."""
    slides, trained = _fits(model)
    st.markdown(
        "The theorem assumes that each CWM vector points at the mean of its contexts' vectors, less"
        " the mean of all vectors (the paper's Eq. 1). If that held exactly, these cosines would"
        " be 1."
    )
    for column, fit in zip(st.columns(3), (slides, trained), strict=False):
        beside = f"with another word's prediction {fit.baseline:.2f}"
        column.metric(
            f"Median cosine, {fit.variant}", f"{fit.cosine:.2f}", beside, "off", delta_arrow="off"
        )
    st.caption(
        f"Over {slides.words:,} random words. *As trained* thins out common contexts and weights"
        f" the negatives by frequency, as training did. {trimming(model.windows)}"
    )
