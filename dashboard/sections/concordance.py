"""Concordance lines, for any page that shows a word or phrase."""

from collections.abc import Sequence
from html import escape

import pandas as pd
import streamlit as st

from core.corpus.concordance import Concordance, Item, Line, concordance, describe, has_corpus
from core.registry.model import Model
from dashboard import downloads, pickers
from dashboard.access import is_read_only
from dashboard.charts import style
from dashboard.wording import cited

SIZES = (10, 20, 50, 200, 1000)

_STYLE = f"""<style>
.kwic {{display: grid; gap: .2rem 0; font-size: .92rem; max-height: 36rem; overflow-y: auto;
  align-items: baseline;
  grid-template-columns: minmax(0, 1fr) fit-content(30%) minmax(0, 1fr) fit-content(20%)}}
.kwic > p {{display: contents}}
.kwic > p > span {{white-space: pre; overflow: clip; text-overflow: ellipsis; min-width: 0}}
.kwic .left {{display: flex; justify-content: end}}
.kwic .match {{text-align: center; white-space: pre-wrap; padding: 0 .3rem}}
.kwic .source, .sentences .source {{opacity: .6; padding-left: 1rem; font-size: .8rem}}
.sentences .source {{display: inline-block}}
.sentences p {{margin-bottom: .4rem}}
.kwic mark, .sentences mark {{background: {style.ATTESTED}55; color: inherit; font-weight: 600}}
</style>"""


def show(model: Model, items: Sequence[Item], key: str) -> None:
    """Show the lines of the first item, with the others, such as its neighbours, one click away."""
    if is_read_only():
        return
    st.subheader("In the corpus", anchor=False)
    if not has_corpus(model):
        st.caption("Concordance lines need the text. Models built on this computer keep theirs.")
        return
    _choose_and_show(model, items, key)


def _choose_and_show(model: Model, items: Sequence[Item], key: str) -> None:
    named = {describe(model, item): item for item in items}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox("Lines of", list(named), key=f"{key}-{next(iter(named))}", width=360)
        limit = st.selectbox("At most", SIZES, key=f"{key}-size", width=110, **pickers.KEPT)
        whole = st.toggle("Whole sentences", key=f"{key}-whole", **pickers.KEPT)
    found = _found(model, named[name], limit)
    st.markdown(_summary(found))
    if found.lines:
        rows = "".join(map(_row, found.lines))
        st.html(f'{_STYLE}<div class="{"sentences" if whole else "kwic"}">{rows}</div>')
        frame = pd.DataFrame(line.record() for line in found.lines)
        downloads.table(frame, f"{key} {found.label}", "Download lines")


@st.cache_data(max_entries=50, show_spinner="Searching the corpus", hash_funcs=pickers.BY_MODEL)
def _found(model: Model, item: Item, limit: int) -> Concordance:
    return concordance(model, item, limit)


def _summary(found: Concordance) -> str:
    if not found.frequency:
        return f"The corpus never has {cited(found.label)}."
    shown, times = len(found.lines), f"{found.frequency:,} times" if found.frequency > 1 else "once"
    sample = f" These {shown:,} lines are drawn from all over it." * (shown < found.frequency)
    return f"The corpus has {cited(found.label)} {times}.{sample}"


def _row(line: Line) -> str:
    match = "".join(
        (f"<mark>{escape(text)}</mark>" if marked else escape(text)) + space
        for text, space, marked in line.match
    )
    cells = {
        "left": escape(line.left),
        "match": match,
        "right": escape(line.right),
        "source": escape(f"{line.source}, line {line.line:,}"),
    }
    return "<p>" + "".join(f'<span class="{name}">{cells[name]}</span>' for name in cells) + "</p>"
