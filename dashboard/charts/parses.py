"""A sentence with an arc for each phrase found in it."""

import altair as alt
import numpy as np
import pandas as pd

from core.arrays import Floats
from core.corpus.samples import Sentence
from dashboard.charts import style

LEVEL_PIXELS = 26
STEPS = 60
_ANGLES = np.linspace(0, np.pi, STEPS + 1)
_HEIGHTS = np.sin(_ANGLES).round(6) ** 0.2  # flat tops keep labels clear of the arc above


def arcs(sentence: Sentence) -> tuple[style.Chart, int]:
    """Draw each phrase from its head to its dependent. Return the chart and its height."""
    widths = sentence.widths
    centres = np.cumsum(widths) - widths / 2
    levels = _levels(sentence)
    highest = max(levels, default=1) + 0.7
    x = alt.X("x:Q", axis=None, scale=alt.Scale(domain=[0, widths.sum()], nice=False))
    y = alt.Y("y:Q", axis=None, scale=alt.Scale(domain=[-0.9, highest], nice=False))
    words = pd.DataFrame({"x": centres, "y": -0.5, "word": sentence.words, "tag": sentence.tags})
    points = _points(sentence, centres, levels)
    curves, ends, tops = (
        alt.Chart(rows).encode(x, y, tooltip=["phrase", "role"])
        for rows in (points, points[points.step == STEPS], points[points.step == STEPS // 2])
    )
    chart = alt.layer(
        curves.mark_line(color=style.BLUE, strokeWidth=1.5).encode(detail="arc:N", order="step:Q"),
        ends.mark_point(shape="triangle-down", filled=True, color=style.BLUE, opacity=1, size=50),
        tops.mark_text(dy=-7, fontSize=12, color=style.ink()).encode(text="role"),
        alt.Chart(words)
        .mark_text(fontSize=13, color=style.ink())
        .encode(x, y, text="word", tooltip=["word", "tag"]),
    )
    return chart, round(LEVEL_PIXELS * (highest + 0.9)) + 30


def _levels(sentence: Sentence) -> list[int]:
    """Put each arc one level above the shorter ones that it overlaps."""
    spans = [sorted((arc.head, arc.dependent)) for arc in sentence.arcs]
    levels = [0] * len(spans)
    for at in sorted(range(len(spans)), key=lambda at: spans[at][1] - spans[at][0]):
        start, stop = spans[at]
        below = (level for level, (a, b) in zip(levels, spans, strict=True) if a < stop > start < b)
        levels[at] = max(below, default=0) + 1
    return levels


def _points(sentence: Sentence, centres: Floats, levels: list[int]) -> pd.DataFrame:
    rows = []
    for number, (arc, level) in enumerate(zip(sentence.arcs, levels, strict=True)):
        xs = np.interp(-np.cos(_ANGLES), [-1, 1], centres[[arc.head, arc.dependent]])
        points = enumerate(zip(xs, level * _HEIGHTS, strict=True))
        rows += [(number, step, x, y, arc.label, arc.role) for step, (x, y) in points]
    return pd.DataFrame(rows, columns=["arc", "step", "x", "y", "phrase", "role"])
