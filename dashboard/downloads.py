"""One small button under a table or chart. Each file is made only when it is asked for."""

import re
from collections.abc import Callable, Mapping
from functools import partial

import altair as alt
import pandas as pd
import streamlit as st

from core import tables
from dashboard.charts import files

TYPES = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "tex": "application/x-tex",
    "svg": "image/svg+xml",
    "pdf": "application/pdf",
    "png": "image/png",
}


def table(frame: pd.DataFrame, name: str, label: str = "Download table") -> None:
    """Offer a table's columns as CSV, XLSX and LaTeX. `name` must be unique on the page."""
    makers = {
        ("CSV", "csv"): partial(tables.csv_bytes, frame),
        ("XLSX", "xlsx"): partial(tables.xlsx_bytes, frame),
        ("LaTeX", "tex"): partial(tables.latex_bytes, frame),
    }
    _offer(label, name, makers)


def chart(drawn: alt.TopLevelMixin, name: str, label: str = "Download chart") -> None:
    """Offer a chart as SVG, PDF and PNG, and its data. `name` must be unique on the page."""
    dark = st.context.theme.type == "dark"
    makers = {
        (kind.upper(), kind): partial(files.picture, drawn, kind, dark) for kind in files.KINDS
    }
    _offer(
        label, name, {**makers, ("Its data", "csv"): lambda: tables.csv_bytes(files.data(drawn))}
    )


def _offer(label: str, name: str, makers: Mapping[tuple[str, str], Callable[[], bytes]]) -> None:
    stem = re.sub(r"\W+", "-", name).strip("-")[:60] or "anne"
    with (
        st.popover(label, type="tertiary", icon=":material/download:"),
        st.container(horizontal=True),
    ):
        for (title, suffix), make in makers.items():
            key = f"download-{name}-{title}"
            st.download_button(
                title, make, f"{stem}.{suffix}", TYPES[suffix], key, on_click="ignore"
            )
