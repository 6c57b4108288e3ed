"""One model: its scores and size, how it was made, and how to cite it."""

from typing import Any

import altair as alt
import pandas as pd
import streamlit as st

from core.registry import citing, description
from core.registry.model import Model
from dashboard import downloads
from dashboard.access import fit_to_show, is_read_only
from dashboard.charts import style
from dashboard.sections import model_index
from dashboard.wording import plain

BAR_HEIGHT = 24


def summary(model: Model) -> None:
    """Show how good and how large a model is, and what it cannot do."""
    left, right = st.columns([3, 2], gap="large")
    with left:
        if scores := description.blind_scores(model):
            _scores(pd.DataFrame(scores), model.methods[0])
        if limits := description.limits(model):
            st.info(" ".join(limits))
    with right:
        _sizes(model)
    model_index.show(model)


def _scores(scores: pd.DataFrame, default: str) -> None:
    for usual in scores[scores.method == default].itertuples():
        st.markdown(
            f"Asked for {usual.items:,} phrases that were kept out of training, its default method"
            f" ({usual.title}) ranks the true one in the first ten"
            f" **{usual.top10:.0%}** of the time."
        )
    scores = scores.assign(
        colour=scores.method.map(style.method_colour), text=scores.top10.map("{:.0%}".format)
    )
    share = alt.X("top10:Q", title="True phrase in the first ten").axis(format="%", tickCount=5)
    _bars(scores, share.scale(domain=[0, 1]), alt.Color("colour:N", scale=None), "scores")
    st.caption(
        "Offset, addition and copy are baselines. The Evaluation and Regularity pages have the"
        " other scores."
    )


def _sizes(model: Model) -> None:
    sizes = pd.DataFrame(description.sizes_by_kind(model).items(), columns=["title", "bytes"])
    st.markdown(
        f"It takes **{description.written_size(description.size_on_disk(model))}** on disk."
    )
    sizes["text"] = sizes.bytes.map(description.written_size)
    if len(sizes) > 1:
        _bars(sizes, alt.X("bytes:Q", axis=None), alt.value(style.GREY), "sizes")


def _bars(frame: pd.DataFrame, length: alt.X, colour: Any, name: str) -> None:
    names = alt.Y("title:N", sort=None, title=None, axis=alt.Axis(labelLimit=220))
    bars = alt.Chart(frame).encode(length, names)
    labels = bars.mark_text(align="left", dx=4, color=style.ink()).encode(text="text:N")
    chart = bars.mark_bar().encode(color=colour) + labels
    style.show(chart, BAR_HEIGHT * len(frame) + (70 if name == "scores" else 25))
    downloads.chart(chart, name)


def provenance(model: Model) -> None:
    """Show the methods paragraph, the credits, and every recorded detail."""
    st.markdown(plain(citing.methods_paragraph(model)))
    borrowed = description.facts(model, "relemb").get("borrowed", {})
    _folded_text("Credits", model.about.credits)
    _folded_text("Credits of the borrowed vectors", borrowed.get("credits", ""))
    if not is_read_only():
        _folded_text("Notes", "\n".join(description.notes(model)))
        _sources(model)
    with st.expander("Parts and settings"):
        st.dataframe(pd.DataFrame(description.parts(model)), hide_index=True, placeholder="–")
        libraries = {f"{k} {v}" for part in model.parts.values() for k, v in part.libraries.items()}
        st.caption(plain(f"Made with {', '.join(sorted(libraries))}."))


def _folded_text(title: str, text: str) -> None:
    if text:
        st.expander(title).text(fit_to_show(text))


def _sources(model: Model) -> None:
    rows = [(each.name, each.characters, each.sha256) for each in model.about.sources]
    if rows:
        frame = pd.DataFrame(rows, columns=["File", "Characters", "SHA-256"])
        numbers = {"Characters": st.column_config.NumberColumn(format="localized")}
        st.expander("Files").dataframe(frame, hide_index=True, column_config=numbers)


def citation(model: Model) -> None:
    """Offer the methods paragraph and its BibTeX, to copy or download."""
    left, right = st.columns(2, gap="large")
    for column, title, text, suffix in (
        (left, "Methods paragraph", citing.methods_paragraph(model), "txt"),
        (right, "BibTeX", citing.bibtex(model), "bib"),
    ):
        column.download_button(
            title, text, f"{model.name}.{suffix}", on_click="ignore", icon=":material/download:"
        )
        column.code(text, None, wrap_lines=True, height=360)
