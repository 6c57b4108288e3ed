"""The idiom study's box plots and heat maps, after Figures 4 and 5 of Rambelli et al. (2022)."""

import altair as alt
import pandas as pd

from dashboard.charts import style

VECTORS = {"base": style.BASE, "generated": style.ORANGE}
OVERLAPS = {
    "overlap_base": "base",
    "overlap_base_phrases": "base*",
    "overlap_head": "head*",
    "overlap_dep": "dependent*",
}
ROW_HEIGHT = alt.Step(19)
LABEL_WIDTH = 260


def box_plot(
    boxes: pd.DataFrame, points: pd.DataFrame, title: str, axis: str, span: tuple[float, float]
) -> alt.LayerChart:
    """Draw the base's and the generated vector's box for each phrase type and condition."""
    boxes, points = _grouped(boxes), _grouped(points)
    shared = (
        alt.Y("group:N", title=None, sort=list(boxes["group"].unique()), axis=_labels()).scale(
            paddingInner=0.3
        ),
        alt.YOffset("vector:N", sort=list(VECTORS)),
    )
    colour, scale = style.colours("vector", VECTORS, offset=4), alt.Scale(domain=span, nice=True)

    def x(field: str) -> alt.X:
        return alt.X(f"{field}:Q", title=axis, scale=scale, axis=alt.Axis(tickCount=6))

    box = alt.Chart(boxes).encode(*shared, tooltip=["n:Q", *map(_tip, ("q1", "median", "q3"))])
    dots = alt.Chart(points).encode(
        *shared, x("cosine"), colour, tooltip=["item:N", _tip("cosine")]
    )
    layers = [
        box.mark_rule().encode(x("low"), colour, x2="high:Q"),
        box.mark_bar(size=15, opacity=0.5).encode(x("q1"), colour, x2="q3:Q"),
        dots.mark_circle(size=22, opacity=0.75),
        box.mark_tick(size=15, thickness=2, color=style.ink(), opacity=1).encode(x("median")),
    ]
    return alt.LayerChart(layer=layers, title=_title(title), height=ROW_HEIGHT)


def heat_map(rows: pd.DataFrame, label: str, title: str, most: int) -> alt.LayerChart:
    """Draw each row's four overlaps, from 0 to `most`, with the number in each cell."""
    repeat = rows.groupby(label).cumcount().add(1).astype(str)
    named = rows.assign(name=rows[label].where(repeat == "1", rows[label] + " (" + repeat + ")"))
    cells = named.rename(columns=OVERLAPS).melt("name", list(OVERLAPS.values()), "with", "shared")
    columns = alt.Axis(
        orient="top", labelAngle=0, labelFlush=False, labelOverlap=False, ticks=False, domain=False
    )
    grid = alt.Chart(cells.astype({"shared": float})).encode(
        alt.X("with:N", title=None, sort=list(OVERLAPS.values()), axis=columns),
        alt.Y("name:N", title=None, sort=list(named["name"]), axis=_labels(200)),
    )
    shade = alt.Color("shared:Q", scale=alt.Scale(domain=[0, most], range=["#eef4f8", "#004a75"]))
    ink = (
        alt.when(alt.datum.shared > most / 2).then(alt.value("white")).otherwise(alt.value("black"))
    )
    layers = [
        grid.mark_rect().encode(shade.legend(None)),
        grid.mark_text().encode(alt.Text("shared:Q", format=".1~f"), color=ink),
    ]
    return alt.LayerChart(layer=layers, title=_title(title), height=ROW_HEIGHT)


def figure(panels: list[alt.LayerChart]) -> alt.ConcatChart:
    """Put charts into one figure for a paper, two to a row."""
    return alt.concat(*(panel.properties(width=320) for panel in panels), columns=2)


def _grouped(frame: pd.DataFrame) -> pd.DataFrame:
    conditions = frame["condition"].astype(str)
    return frame.assign(condition=conditions, group=frame["phrase_type"] + ", " + conditions)


def _labels(extent: int = 0) -> alt.Axis:
    return alt.Axis(
        labelLimit=LABEL_WIDTH, labelFlush=False, labelOverlap=False, ticks=False, minExtent=extent
    )


def _title(text: str) -> alt.TitleParams:
    return alt.TitleParams(text, fontSize=14, anchor="start", limit=520, offset=4)


def _tip(field: str) -> alt.Tooltip:
    return alt.Tooltip(f"{field}:Q", format=".2f")
