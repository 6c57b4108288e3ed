"""The look that all charts share. The colours are Okabe and Ito's, for colour-blind viewers."""

from contextvars import ContextVar
from typing import Any

lazy import altair as alt

SCALE = ContextVar("scale", default=1.0)  # of all type; a page that is presented raises it

BLUE, SKY, ORANGE, RED, GREEN, PINK = (
    "#0072b2",
    "#56b4e9",
    "#e69f00",
    "#d55e00",
    "#009e73",
    "#cc79a7",
)
GREY, BROWN = "#8c8f94", "#8a6d3b"
INK = "currentColor"  # that of the page's text, light or dark

# What a thing is in an analogy, or in a comparison with chance.
BASE, GENERATED, WORD, ATTESTED, CHANCE = BLUE, RED, GREEN, SKY, GREY
FIRST, SECOND = BASE, GENERATED  # the pairs of a : b :: c : d
SPACE_COLOURS = {"relemb": RED, "cwm": BLUE, "sgns": ORANGE, "glove": GREEN, "imported": PINK}
_METHOD_COLOURS = {
    "exemplar": RED,
    "simple": BLUE,
    "mse": SKY,
    "avg": GREEN,
    "hinge": PINK,
    "add": ORANGE,
    "offset": BROWN,
}
_ROLE_COLOURS = {"obj": BLUE, "nsubj": RED, "amod": GREEN, "compound": PINK, "obl": ORANGE}

PAPER = {"view": {"stroke": None}}


def method_colour(method: str) -> str:
    """Return a method's colour. The two variants of one loss share theirs."""
    return _METHOD_COLOURS.get(method.partition("-")[0], GREY)


def role_colour(role: str) -> str:
    """Return a grammatical role's colour, whatever its preposition."""
    return _ROLE_COLOURS.get(role.partition(":")[0], BROWN)


def type_size() -> int:
    """Return the size of a chart's text, in pixels."""
    return round(13.4 * SCALE.get())


def config() -> dict[str, Any]:
    """Return the sizes and colour of all text in a chart on a page."""
    size = type_size()
    guides = {"labelFontSize": size, "titleFontSize": size, "labelColor": INK, "titleColor": INK}
    return {
        "axis": guides | {"labelPadding": 6, "titlePadding": 6},
        "legend": guides | {"offset": 6, "padding": 0, "rowPadding": 0, "symbolOpacity": 1},
        "text": {"fontSize": size, "color": INK},
        "title": {"fontSize": size + 1, "subtitleFontSize": size, "subtitleColor": INK},
    }


def colours(field: str, by_value: dict[str, str], **legend: Any) -> alt.Color:
    """Colour a field's values in a fixed way, with a legend above the chart."""
    scale = alt.Scale(domain=list(by_value), range=list(by_value.values()))
    shown = alt.Legend(**{"orient": "top", "title": None, "labelLimit": 0, **legend})
    return alt.Color(f"{field}:N", scale=scale, legend=shown)


def names(**more: Any) -> alt.Axis:
    """Return an axis that names every row."""
    limit = 17 * type_size()
    return alt.Axis(labelLimit=limit, labelOverlap=False, labelFlush=False, ticks=False, **more)
