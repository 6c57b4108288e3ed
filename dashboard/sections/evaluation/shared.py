"""What the tabs share: a cache that knows models, tables, charts and uploads that last."""

from collections.abc import Callable
from typing import Any, TypeVar

import pandas as pd
import streamlit as st

from core.errors import UserError
from core.tables.reading import MAX_BYTES
from dashboard import downloads, pickers
from dashboard.access import fit_to_show
from dashboard.charts import style
from dashboard.wording import plain

Function = TypeVar("Function", bound=Callable[..., Any])
Found = TypeVar("Found")

ROW_HEIGHT = 30
TABLE_TYPES = ["csv", "tsv", "tab", "txt", "xlsx"]


def cached(function: Function, scope: Any = "global") -> Function:
    """Remember a function's results. Those of a visitor's own files take the scope "session"."""
    remember = st.cache_data(
        max_entries=32, show_spinner="Scoring", hash_funcs=pickers.BY_MODEL, scope=scope
    )
    return remember(function)  # type: ignore[return-value]


def table(shown: pd.DataFrame, figures: pd.DataFrame, name: str) -> None:
    """Show a table whole, and offer the `figures` behind it."""
    st.dataframe(shown, hide_index=True, height="content", row_height=ROW_HEIGHT, placeholder="")
    downloads.table(figures, name)


def chart(drawn: style.Chart, height: int, name: str) -> None:
    """Show a chart, and offer it."""
    style.show(drawn, height)
    downloads.chart(drawn, name)


def upload(label: str, key: str) -> tuple[bytes, str] | None:
    """Ask for a table. Return its bytes and name, which outlast a change of tab or page."""
    kept = f"{key}-kept"

    def keep() -> None:
        file = st.session_state[key]
        st.session_state[kept] = file and (file.getvalue(), file.name)

    limit = MAX_BYTES // 10**6
    file = st.file_uploader(label, TABLE_TYPES, key=key, on_change=keep, max_upload_size=limit)
    found: tuple[bytes, str] | None = st.session_state.get(kept)
    if found and not file:
        st.button(f"Stop using {plain(found[1])}", on_click=st.session_state.pop, args=(kept, None))
    return found


def own(compute: Callable[[], Found]) -> Found | None:
    """Compute from a user's input. If that is at fault, say why and let the page go on."""
    try:
        return compute()
    except UserError as error:
        st.warning(plain(fit_to_show(str(error))))
        return None
