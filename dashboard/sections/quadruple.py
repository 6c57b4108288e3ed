"""One quadruple: its verdict, its shape in each space, and the contexts behind its ζ."""

from dataclasses import asdict

import numpy as np
import pandas as pd
import streamlit as st

from core.analogy import zeta
from core.analogy.verdict import Verdict
from core.registry.model import SPACES
from dashboard import downloads
from dashboard.charts import distributions, relations, style
from dashboard.sections.slot import trimming
from dashboard.wording import listed, plain

CONTEXTS_DRAWN = 400
PAGE_WIDTH = 1100
HEADLINES = {
    zeta.PARALLELOGRAM: "A parallelogram",
    zeta.TRAPEZOID: "A trapezoid",
    zeta.NOT_PARALLEL: "Not parallel",
}


def shapes(found: Verdict) -> None:
    """Give the verdict, and draw what the counts predict beside what each space holds."""
    asked = found.quadruple
    st.markdown(f"**{HEADLINES[found.shape]}**, by the counts. {found.explanation}")
    panels = {"The counts predict": (found.alignment, abs(found.zeta), "alignment", "|ζ|")}
    for space in asked.spaces:
        panels[f"In {SPACES[space]}"] = (*asked.geometry(space), "cosine", "length ratio")
    width = min(400, PAGE_WIDTH // len(panels) - 10)
    with st.container(horizontal=True, horizontal_alignment="center", gap=None):
        for title, (cosine, ratio, *names) in panels.items():
            with st.container(width=width, gap=None):
                measures = f"{names[0]} {cosine:.2f}, {names[1]} {ratio:.2f}"
                st.markdown(f"**{title}**  \n{measures}", text_alignment="center")
                drawn = relations.quadrilateral(asked.labels, cosine, ratio, width)
                st.altair_chart(drawn, width="content")
    theorem = "The theorem is about CWM; where other spaces agree, that is empirical."
    st.caption(
        "Each arrow is an **offset**, the step from one unit vector to another. The angle between"
        " the two and the ratio of their lengths are true to the space; their places are not."
        f" {theorem}"
    )


def zetas(found: Verdict) -> None:
    """Show the weighted distribution of ζ over the contexts."""
    st.subheader("ζ, context by context", anchor=False)
    spread = zeta.distribution(found.x, found.y)
    own = f"ζ = {found.zeta:.2f}" + " (not established)" * (not found.exists)
    mean = f"weighted mean = {spread.mean:.2f}"
    palette = {own: style.RED if found.exists else style.GREY, mean: style.BLUE}
    marks = {own: found.zeta, mean: spread.mean}
    frame = distributions.bars(spread.edges, {"contexts": spread.weights})
    seen = [0, 1.5, *frame.start[frame.share > 0.001]]  # the rest of the range is empty to the eye
    frame = frame[frame.start.between(min(seen) - 0.15, max(seen) + 0.15)]
    titles = ("ζ of one context", "Weight")
    drawn = distributions.histogram(frame, titles, palette | {"contexts": style.ATTESTED}, marks)
    style.show(drawn, 330)
    st.caption(
        "**ζ** is how much the first pair changes the rate of a context word, against how much the"
        " second does. One narrow peak means parallel lines, and a peak at 1 a parallelogram."
        " Contexts weigh more the more the second pair changes them;"
        f" {spread.undefined:,} of {spread.contexts:,} are undefined, and"
        f" {abs(1 - frame.share.sum()):.0%} of the weight lies outside the chart."
        f" {trimming(found.quadruple.counts)}"
    )
    downloads.chart(drawn, "zeta")


def chance(found: Verdict) -> None:
    """Show the alignment among those of random quadruples."""
    st.subheader("Against chance", anchor=False)
    own, others = f"this one: {found.alignment:.2f}", "random quadruples"
    limit = f"ζ exists from {found.criteria.alignment:.2f}"
    frame = distributions.binned({others: found.controls}, edges=np.linspace(-1, 1, 41))
    palette = {own: style.RED, limit: style.GREEN, others: style.CHANCE}
    marks = {own: found.alignment, limit: found.criteria.alignment}
    drawn = distributions.histogram(frame, ("Alignment", "Quadruples"), palette, marks)
    style.show(drawn, 330)
    seen = zip(found.quadruple.labels, found.quadruple.frequencies, strict=True)
    st.caption(
        "**Alignment** says whether both pairs change the same contexts (1), unrelated ones (0) or"
        " opposite ones (−1). The random quadruples are about as frequent as these: "
        + ", ".join(f"*{plain(label)}* {count:,}×" for label, count in seen)
        + "."
    )
    downloads.chart(drawn, "chance")


def contexts(found: Verdict) -> None:
    """Show the contexts that carry the result."""
    a, b, c, d = found.quadruple.labels
    frame = pd.DataFrame(map(asdict, found.carriers(CONTEXTS_DRAWN)))
    titles = (f"x: more with {a} (+) or {b} (−)", f"y: more with {c} (+) or {d} (−)")
    left, right = st.columns([3, 2], gap="large")
    with left:
        drawn = relations.contexts(frame, titles, found.zeta if found.exists else None)
        style.show(drawn, 400)
        downloads.chart(drawn, "contexts")
    with right:
        most = frame.head(3)
        st.markdown(
            f"Each dot is a context word. If ζ holds, the dots lie on one line through the middle."
            f" Those that change most are {listed(list(most.context))}, which give"
            f" {most.contribution.sum():.2f} of the alignment of {found.alignment:.2f}."
        )
        formats = {name: st.column_config.NumberColumn(format="%.3f") for name in frame.columns[1:]}
        formats["contribution"] = st.column_config.NumberColumn("Adds to alignment", format="%.3f")
        st.dataframe(
            frame, hide_index=True, height=300, column_config={**formats, "context": "Context"}
        )
