"""The colours that all charts share: Okabe and Ito's, which colour-blind viewers can tell apart."""

from typing import Any

import altair as alt
import streamlit as st

from dashboard import downloads

BLUE, SKY, ORANGE, RED, GREEN, PINK, GREY = (
    "#0072b2",
    "#56b4e9",
    "#e69f00",
    "#d55e00",
    "#009e73",
    "#cc79a7",
    "#8c8f94",
)
BASE, GENERATED, ATTESTED, CHANCE = BLUE, RED, SKY, GREY
SPACE_COLOURS = {"relemb": RED, "cwm": BLUE, "sgns": ORANGE, "glove": GREEN, "imported": PINK}
_METHOD_COLOURS = {
    "exemplar": RED,
    "simple": BLUE,
    "mse": SKY,
    "avg": GREEN,
    "hinge": PINK,
    "add": ORANGE,
    "offset": "#8a6d3b",
}

Chart = alt.Chart | alt.LayerChart | alt.FacetChart | alt.HConcatChart | alt.VConcatChart


def ink() -> str:
    """Return the colour of text in the viewer's theme."""
    return "#e9e7e2" if st.context.theme.type == "dark" else "#22252a"


def method_colour(method: str) -> str:
    """Return a method's colour. The two variants of one loss share theirs."""
    return _METHOD_COLOURS.get(method.partition("-")[0], GREY)


def colours(field: str, by_value: dict[str, str], **legend: Any) -> alt.Color:
    """Colour a field's values in a fixed way, with a legend above the chart."""
    scale = alt.Scale(domain=list(by_value), range=list(by_value.values()))
    shown = alt.Legend(**{"orient": "top", "title": None, "labelLimit": 0, **legend})
    return alt.Color(f"{field}:N", scale=scale, legend=shown)


def show(chart: Chart, height: int = 260, name: str = "") -> None:
    """Draw a chart at the width of its column. With a name, it can be downloaded."""
    st.altair_chart(chart, width="stretch", height=height)
    if name:
        downloads.chart(chart, name)
