"""A training's loss curve."""

import altair as alt
import pandas as pd

from dashboard.charts import style


def curve(points: pd.DataFrame) -> style.Chart:
    """Draw `loss` against the share `done`, on an axis that has room for the rest."""
    scale, axis = alt.Scale(domain=[0, 1]), alt.Axis(format="%", tickCount=5)
    chart: style.Chart = (
        alt.Chart(points)
        .mark_line(color=style.BLUE, point=len(points) < 10)
        .encode(
            alt.X("done:Q", title="Training done", scale=scale, axis=axis),
            alt.Y("loss:Q", title="Loss", scale=alt.Scale(zero=False)),
        )
    )
    return chart
