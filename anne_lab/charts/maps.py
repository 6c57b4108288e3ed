"""Points of a space on a plane, with labels that do not overlap and offsets as arrows."""

from itertools import product

import altair as alt
import numpy as np
import pandas as pd

from anne_lab.charts import style
from anne_lab.charts.templates import Spec, of, template

WIDTH, HEIGHT = 480, 340  # the room that a map has on a screen of 1280 pixels


def plane(points: pd.DataFrame, arrows: list[tuple[int, int]], palette: dict[str, str]) -> Spec:
    """Draw points (x, y, label, kind; the important first), and arrows between rows of them."""
    placed = labelled(_in_pixels(points), arrows)
    kinds = set(points.kind)
    palette = {kind: palette[kind] for kind in palette if kind in kinds}
    return _plane(palette, points=placed, arrows=_arrows(placed, arrows), saved=points)


@template
def _plane(palette: dict[str, str]) -> alt.LayerChart:
    x = alt.X("x:Q", axis=None, scale=alt.Scale(domain=[0, WIDTH], nice=False))
    y = alt.Y("y:Q", axis=None, scale=alt.Scale(domain=[0, HEIGHT], nice=False))
    colour = style.colours("kind", palette)
    lines = of("arrows").mark_rule(strokeWidth=2, strokeCap="round")
    dots = of("points").mark_circle(size=90, opacity=1)
    texts = of("points").transform_filter("datum.shown").mark_text(align=alt.ExprRef("datum.align"))
    return alt.LayerChart(
        layer=[
            lines.encode(x, y, x2="x2:Q", y2="y2:Q", color=colour),
            dots.encode(x, y, colour, tooltip=[alt.Tooltip("label:N", title="Item")]),
            texts.encode(x="label_x:Q", y="label_y:Q", text="label:N"),
        ]
    )


def _in_pixels(points: pd.DataFrame) -> pd.DataFrame:
    """Centre the points and scale both axes alike, so that angles and ratios stay."""
    place = points[["x", "y"]].to_numpy(float)
    place = place - (place.max(axis=0) + place.min(axis=0)) / 2
    room = np.array([WIDTH - 150, HEIGHT - 50]) / 2
    place = place / max((np.abs(place).max(axis=0) / room).max(), 1e-9)
    return points.assign(x=place[:, 0] + WIDTH / 2, y=place[:, 1] + HEIGHT / 2)


def labelled(
    points: pd.DataFrame, arrows: list[tuple[int, int]], room: float = WIDTH
) -> pd.DataFrame:
    """Put each label at the first free place by its point. One that finds none shows on hover."""
    taken = [(x - 5, y - 5, x + 5, y + 5) for x, y in zip(points.x, points.y, strict=True)]
    spots = points[["x", "y"]].to_numpy()
    for start, end in arrows:
        taken += [(x, y, x, y) for x, y in np.linspace(spots[start], spots[end], 30).tolist()]
    places, line = [], style.type_size() + 1
    for x, y, label in zip(points.x, points.y, points.label, strict=True):
        place, width = (x, y, "left", False), 0.47 * line * (len(label) + 1)
        for rise, side in product((0, line, -line, 1.4 * line, -1.4 * line), (1, -1, 0)):
            left = x + side * 8 - width * (1 - side) / 2
            box = (left, y + rise - line / 2, left + width, y + rise + line / 2)
            if box[0] >= 0 and box[2] <= room and not any(_overlap(box, other) for other in taken):
                place = (x + side * 8, y + rise, ("center", "left", "right")[side], True)
                taken.append(box)
                break
        places.append(place)
    return points.join(pd.DataFrame(places, points.index, ["label_x", "label_y", "align", "shown"]))


def _overlap(one: tuple[float, ...], other: tuple[float, ...]) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def _arrows(points: pd.DataFrame, arrows: list[tuple[int, int]]) -> pd.DataFrame:
    """Return three strokes for each arrow, in the colour of the point that it reaches."""
    place, strokes = (points.x + 1j * points.y).to_numpy(), []
    for start, end in arrows:
        back = np.exp(1j * np.angle(place[start] - place[end]))
        tip = place[end] + 7 * back
        for tail in (place[start], *(tip + 11 * back * np.exp(turn) for turn in (0.4j, -0.4j))):
            strokes.append((tail.real, tail.imag, tip.real, tip.imag, points.kind.iloc[end]))
    return pd.DataFrame(strokes, columns=["x", "y", "x2", "y2", "kind"])
