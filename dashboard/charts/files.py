"""Charts as files, drawn on this computer."""

from typing import Any

import altair as alt
import pandas as pd

KINDS = ("svg", "pdf", "png")
WIDTH, HEIGHT = 560, 260  # for charts that take their size from the page
DOTS_PER_INCH = 300
DARK_PAGE = "#16191d"


def picture(chart: alt.TopLevelMixin, kind: str, dark: bool = False) -> bytes:
    """Draw a chart as SVG, PDF or PNG. One made for the dark theme gets a dark page."""
    import vl_convert

    spec = _specification(chart)
    view = {"continuousWidth": WIDTH, "continuousHeight": HEIGHT}
    config = spec.setdefault("config", {})
    config["view"] = config.get("view", {}) | view
    config["background"] = DARK_PAGE if dark else "white"
    options: dict[str, Any] = {"theme": "dark" if dark else None, "allowed_base_urls": []}
    if kind == "svg":
        return vl_convert.vegalite_to_svg(spec, **options).encode()
    if kind == "pdf":
        return vl_convert.vegalite_to_pdf(spec, **options)
    return vl_convert.vegalite_to_png(spec, ppi=DOTS_PER_INCH, **options)


def data(chart: alt.TopLevelMixin) -> pd.DataFrame:
    """Return what a chart draws. Where that is several tables, `part` numbers them."""
    datasets = _specification(chart).get("datasets", {}).values()
    frames = [frame for rows in datasets if not (frame := pd.DataFrame(rows)).empty]
    if len(frames) < 2:
        return frames[0] if frames else pd.DataFrame()
    joined = pd.concat(dict(enumerate(frames, 1)), names=["part"])
    return joined.reset_index("part", allow_duplicates=True)


def _specification(chart: alt.TopLevelMixin) -> dict[str, Any]:
    # Streamlit changes Altair's global settings for each chart that it draws, under this lock.
    from streamlit.elements.vega_charts import _altair_globals_lock

    with _altair_globals_lock, alt.data_transformers.enable("default", max_rows=None):
        return chart.to_dict()
