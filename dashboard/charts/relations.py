"""Charts of relations: quadrilaterals, contexts, and scores with their intervals."""

from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from dashboard.charts import style

FIRST, SECOND = style.BLUE, style.RED
PANEL_HEIGHT, ARROW = 160, 96  # pixels
PICK = "pick"


def quadrilateral(labels: list[str], cosine: float, ratio: float, width: int) -> alt.LayerChart:
    """Draw a → b above c → d, at their true angle and with their true ratio of lengths."""
    points = corners(cosine, ratio, width).assign(label=labels)
    x = alt.X("x:Q", axis=None, scale=alt.Scale(domain=[0, width], nice=False))
    y = alt.Y("y:Q", axis=None, scale=alt.Scale(domain=[0, PANEL_HEIGHT], nice=False))
    base = alt.Chart(points).encode(x, y)
    colour = alt.Color("colour:N", scale=None)
    marks = (colour, alt.Shape("shape:N", scale=None), alt.Angle("angle:Q", scale=None))
    beside: dict[str, Any] = {
        "align": alt.ExprRef("datum.side < 0 ? 'right' : 'left'"),
        "dx": alt.ExprRef("10 * datum.side"),
    }
    layers = [
        base.mark_line(color=style.GREY, strokeDash=[3, 3], strokeWidth=1).encode(detail="shape:N"),
        base.mark_line(strokeWidth=2.5).encode(colour),
        base.mark_point(size=90, opacity=1, filled=True).encode(*marks),
        base.mark_text(fontSize=14, fontStyle="italic", color=style.ink(), **beside).encode(
            text="label:N"
        ),
    ]
    return alt.LayerChart(
        layer=layers, width=width, height=PANEL_HEIGHT, padding=0, autosize="none"
    )


def corners(cosine: float, ratio: float, width: int) -> pd.DataFrame:
    """Place a, b, c and d in pixels, each with its mark and the side that its label goes."""
    angle = np.arccos(np.clip(cosine, -1, 1))
    first, second = ARROW * min(1, ratio), ARROW / max(1, ratio) * np.exp(-1j * angle)
    top, below = width / 2 + (PANEL_HEIGHT - 25) * 1j, width / 2 + (ARROW / 2 + 12) * 1j
    places = np.array([top - first / 2, top + first / 2, below - second / 2, below + second / 2])
    return pd.DataFrame(
        {"x": places.real, "y": places.imag, "colour": [FIRST, FIRST, SECOND, SECOND]}
        | {"shape": ["circle", "triangle"] * 2, "angle": 90 + np.degrees([0, 0, angle, angle])}
        | {"side": [-1, 1, -1, 1] if cosine >= 0 else [-1, 1, 1, -1]}
    )


def contexts(frame: pd.DataFrame, titles: tuple[str, str], slope: float | None) -> alt.LayerChart:
    """Draw contexts (context, x, y; the important first) and the line x = slope·y."""
    reach = 1.25 * frame[["x", "y"]].abs().max()
    scales = {name: alt.Scale(domain=[-reach[name], reach[name]], nice=False) for name in "xy"}
    axis = alt.Axis(tickCount=5, grid=False)
    across = alt.X("y:Q", title=titles[1], scale=scales["y"], axis=axis)
    up = alt.Y("x:Q", title=titles[0], scale=scales["x"], axis=axis)
    tooltip = [alt.Tooltip("context:N", title="Context")]
    tooltip += [
        alt.Tooltip(f"{n}:Q", title=t, format=".4f") for n, t in zip("xy", titles, strict=True)
    ]
    lines = [(-reach.x, 0, reach.x, 0), (0, -reach.y, 0, reach.y)]
    guides = alt.Chart(pd.DataFrame(lines, columns=["x", "y", "x2", "y2"]))
    layers = [
        guides.mark_rule(color=style.GREY, opacity=0.4).encode(across, up, x2="y2:Q", y2="x2:Q"),
        alt.Chart(frame).mark_circle(size=55, color=FIRST).encode(across, up, tooltip=tooltip),
        alt.Chart(_apart(frame, reach))
        .mark_text(dy=-11, fontSize=13, fontStyle="italic", color=style.ink())
        .encode(across, up, text="context:N"),
    ]
    if slope is not None:
        line = alt.Chart(pd.DataFrame({"y": [-reach.y, reach.y]}).eval(f"x = y * {slope}"))
        layers.insert(
            1, line.mark_line(color=SECOND, strokeDash=[5, 4], clip=True).encode(across, up)
        )
    return alt.LayerChart(layer=layers)


def _apart(frame: pd.DataFrame, reach: pd.Series) -> pd.DataFrame:
    """Keep the contexts whose labels are clear of the crowd at the origin, and of each other."""
    places = (frame[["x", "y"]] / reach).to_numpy()[:25] / [0.12, 0.26]
    kept: list[int] = []
    for at, place in enumerate(places):
        if (np.abs(np.vstack([places[kept], [0, 0]]) - place).max(axis=1) > 1).all():
            kept.append(at)
    return frame.iloc[kept]


def intervals(
    frame: pd.DataFrame, title: str, palette: dict[str, str], chosen: str
) -> alt.LayerChart:
    """Draw a row for each relation, with each space's value, low, high, chance and second value."""
    order = list(dict.fromkeys(frame.relation))
    y = alt.Y(
        "relation:N", sort=order, title=None, axis=alt.Axis(labelLimit=190, labelOverlap=False)
    )
    place = (y, alt.YOffset("space:N", sort=list(palette), scale=alt.Scale(paddingOuter=0.6)))
    scale, axis = alt.Scale(zero=False, padding=10), alt.Axis(orient="top", tickCount=5, grid=True)
    x = {name: alt.X(f"{name}:Q", title=None, scale=scale, axis=axis) for name in frame.columns}
    colour, base = style.colours("space", palette), alt.Chart(frame)
    rows = alt.Chart(
        pd.DataFrame({"relation": order, "chosen": [each == chosen for each in order]})
    )
    bands = rows.mark_rect(color=style.GREY, cursor="pointer").encode(
        y,
        opacity=alt.when("datum.chosen").then(alt.value(0.2)).otherwise(alt.value(0.001)),
        tooltip=["relation:N"],
    )
    tooltip = [alt.Tooltip("relation:N"), alt.Tooltip("space:N")]
    tooltip += [alt.Tooltip("value:Q", title=title, format=".3f")]
    pick = alt.selection_point(PICK, fields=["relation"], toggle=False)
    interval = base.mark_rule(strokeWidth=1.5).encode(x["low"], *place, colour, x2="high:Q")
    second = base.mark_point(size=35, strokeWidth=1.5).encode(x["second"], *place, colour)
    layers = [
        base.mark_tick(color=style.GREY, thickness=2, size=9).encode(x["chance"], *place),
        second if frame.low.isna().all() else interval,
        bands.add_params(pick),
        base.mark_circle(size=55, opacity=1, cursor="pointer").encode(
            x["value"], *place, colour, tooltip=tooltip
        ),
    ]
    return alt.LayerChart(layer=layers)
