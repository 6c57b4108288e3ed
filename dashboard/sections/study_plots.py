"""A study's box plots and heat maps."""

import altair as alt
import pandas as pd
import streamlit as st

from core.analogy.methods import title
from core.evaluation.stimuli import summaries
from core.evaluation.stimuli.design import Design
from core.evaluation.stimuli.study import Study
from dashboard import downloads, pickers
from dashboard.charts import conditions

Panel = alt.LayerChart

WORDS = {"head": ("simHead", "head"), "dep": ("simDep", "dependent")}
MOST_POINTS = 600
ITEMS_AT_ONCE = 40


def similarities(study: Study, design: Design) -> None:
    """Draw simHead and simDep side by side, with a row for each method and one scale for all."""
    span, panels = summaries.span(study), []
    for method in study.scores:
        rows = summaries.scored(study, design, method)
        panels += [_box_plot(rows, method, word, span) for word in WORDS]
    _show(panels, "similarities")
    st.caption(
        "**simHead** and **simDep** say how like its head (*break*) and its dependent (*ice*) a"
        " phrase is, as a cosine: 1 is alike and 0 unrelated. A systematic analogy keeps its"
        " base's values, so the orange box lines up with the blue; with an idiom as the base, the"
        " paper expects it not to. A box holds the middle half, with the median marked."
    )


def overlaps(study: Study, design: Design) -> None:
    """Draw the mean overlaps of every method, and then those of each item."""
    st.markdown(
        f"How many of the generated vector's {study.neighbours} nearest neighbours are also"
        " neighbours of the base, of the head, and of the new dependent? Many shared with the base"
        " mean that the method copied it. Columns with a star count phrases only."
    )
    means = summaries.mean_overlaps(study, design)
    means["method"] = means["method"].map(title)
    _show(_heat_maps(means, "method", "mean", study.neighbours), "mean-overlaps")
    with st.container(horizontal=True):
        method = st.selectbox(
            "Item by item, for",
            list(study.scores),
            format_func=title,
            key="stimuli-items-of",
            width=300,
            **pickers.KEPT,
        )
        rows = _one_page(summaries.scored(study, design, method))
    _show(_heat_maps(rows, "item", title(method), study.neighbours), "item-overlaps")


def _box_plot(rows: pd.DataFrame, method: str, word: str, span: tuple[float, float]) -> Panel:
    measure, name = WORDS[word]
    points = summaries.similarities(rows, word).assign(method=method, measure=measure)
    boxes = summaries.boxes(points).assign(method=method, measure=measure)
    shown = points if len(points) <= MOST_POINTS else points[summaries.outliers(points)]
    heading, axis = f"{measure}: {title(method)}", f"Cosine with the {name}"
    return conditions.box_plot(boxes, shown, heading, axis, span)


def _heat_maps(rows: pd.DataFrame, label: str, what: str, most: int) -> list[Panel]:
    return [
        conditions.heat_map(some, label, f"{name}: {what}", most)
        for name, some in rows.groupby("condition", observed=True)
    ]


def _one_page(rows: pd.DataFrame) -> pd.DataFrame:
    place = rows.groupby("condition", observed=True).cumcount()
    start, starts = 0, range(0, place.max() + 1, ITEMS_AT_ONCE)
    if len(starts) > 1:
        start = st.selectbox(
            "Items of each condition",
            starts,
            format_func=lambda first: f"from {first + 1:,}",
            width=200,
        )
    return rows[place.between(start, start + ITEMS_AT_ONCE - 1)]


def _show(panels: list[Panel], name: str) -> None:
    for start in range(0, len(panels), 2):
        for column, panel in zip(st.columns(2, gap="large"), panels[start:], strict=False):
            column.altair_chart(panel, width="stretch")
    downloads.chart(conditions.figure(panels), name)
