"""The visitor's sheet of stimuli: uploaded, edited, and kept for this visitor alone."""

from typing import Any

import pandas as pd
import streamlit as st

from core import tables
from core.errors import UserError
from core.evaluation.stimuli import design, items, sheets
from core.evaluation.stimuli.design import Design
from core.evaluation.stimuli.sheets import Sheet
from core.registry.model import Model
from core.tables.reading import MAX_BYTES
from dashboard import downloads, pickers
from dashboard.wording import plain

OWN, EDITED, VERSION = "stimuli-own", "stimuli-edited", "stimuli-version"
NO_PAIRS = "(not matched)"


def current(model: Model) -> pd.DataFrame:
    """Offer the upload and the editor, and return the rows as they now stand."""
    state = st.session_state
    editor = f"stimuli-editor-{state.get(VERSION, 0)}"
    if editor not in state and EDITED in state:  # back from another page, which drops an editor
        state[OWN] = state.pop(EDITED)
    _controls()
    sheet: Sheet | str = state.get(OWN) or _example(model)
    if isinstance(sheet, str):
        raise UserError(sheet)
    with st.expander(f"**Edit the sheet.** {plain(sheet.source)}", expanded=sheet.rows.empty):
        rows = _edited(sheet, editor)
    if rows.empty:
        raise UserError("The sheet has no rows yet. Type or paste some into it.")
    return rows


def conditions(rows: pd.DataFrame, columns: list[Any]) -> Design:
    """Ask, in two columns, what makes the conditions and what matches rows across them."""
    names = design.own_columns(rows)
    usual = list(design.usual_conditions(rows))
    _follow("stimuli-by", usual, names)
    by = columns[0].multiselect(
        "Condition columns", names, usual, key="stimuli-by", placeholder="None", **pickers.KEPT
    )
    options = [NO_PAIRS, *(name for name in names if name not in by)]
    pairs = design.usual_pairs(rows, tuple(by))
    first = options.index(pairs) if pairs in options else 0
    _follow("stimuli-pair", options[first], options)
    pair = columns[1].selectbox(
        "Matched by",
        options,
        first,
        key="stimuli-pair",
        help="A column that gives matched rows the same value, such as an idiom and its control.",
        **pickers.KEPT,
    )
    return Design(tuple(by), None if pair == NO_PAIRS else pair)


@st.cache_data(show_spinner=False, hash_funcs=pickers.BY_MODEL)
def _example(model: Model) -> Sheet:
    return sheets.example(model)


def _follow(key: str, default: object, options: list[str]) -> None:
    """Put an input back to its default when its options change."""
    if st.session_state.get(f"{key}-options", options) != options:
        st.session_state[key] = default
    st.session_state[f"{key}-options"] = options


def _controls() -> None:
    upload, buttons = st.columns(2, vertical_alignment="bottom")
    key = f"stimuli-upload-{st.session_state.get(VERSION, 0)}"
    upload.file_uploader(
        "Your own sheet, with the columns **base** (*break ice*) and **argument** (*chunk*)",
        ["csv", "tsv", "txt", "xlsx"],
        key=key,
        on_change=_take_upload,
        args=(key,),
        max_upload_size=MAX_BYTES // 10**6,
    )
    with buttons.container(horizontal=True, vertical_alignment="center", gap="medium"):
        downloads.table(tables.with_numbers(sheets.template()), "stimuli-template", "Template")
        blank = Sheet(sheets.template().iloc[:0], "Your own rows.")
        st.button("Start an empty sheet", type="tertiary", on_click=_use, args=(blank,))
        st.button("Use the example", type="tertiary", on_click=_use, args=(None,))


def _take_upload(key: str) -> None:
    if upload := st.session_state[key]:
        try:
            rows = tables.read_table(upload.getvalue(), upload.name, items.REQUIRED)
            _use(Sheet(rows, f"From {upload.name}."))
        except UserError as error:
            _use(str(error))


def _use(sheet: Sheet | str | None) -> None:
    """Start again from a sheet, from the reason why it is none, or from the example."""
    state = st.session_state
    state[VERSION] = state.get(VERSION, 0) + 1
    state.pop(EDITED, None)
    state.pop(OWN, None)
    if sheet:
        state[OWN] = sheet


def _edited(sheet: Sheet, key: str) -> pd.DataFrame:
    st.caption(
        "**base** is a phrase that the model has stored; **argument** is the word that replaces its"
        " dependent. Other columns are yours. Click a cell to type, or paste from a spreadsheet."
    )
    start = sheet.rows.reset_index(drop=True)
    rows = st.data_editor(start, num_rows="dynamic", hide_index=True, key=key, placeholder="")
    rows = rows.fillna("").astype(str).map(str.strip)
    rows = rows[(rows != "").any(axis=1)].reset_index(drop=True)
    st.session_state.pop(EDITED, None)
    if rows.to_numpy().tolist() != start.to_numpy().tolist():
        st.session_state[OWN] = sheet  # so that the edits outlast a change of model
        st.session_state[EDITED] = Sheet(rows, "Your own rows.")
    downloads.table(rows, "stimuli", "Download the sheet")
    return rows
