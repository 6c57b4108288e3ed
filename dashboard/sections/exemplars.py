"""The exemplars behind an answer, and how far to trust it."""

import altair as alt
import pandas as pd
import streamlit as st

from core.analogy import trust
from core.analogy.question import Question, exemplars
from core.counts.lexicon import Phrase
from dashboard import downloads
from dashboard.charts import style

SHOWN = 12


def show(question: Question) -> None:
    """Show which stored phrases the exemplar network drew on, and its expected rank."""
    st.header("What the exemplar network drew on", anchor=False)
    left, right = st.columns([3, 2], gap="large")
    with left:
        _weights(question)
    with right:
        _forecast(question)


def _weights(question: Question) -> None:
    weights, target = exemplars(question), question.target
    kinds = [f"with {question.label(word)}" for word in target[:2]]

    def kind(phrase: Phrase) -> str:
        return "your base" if phrase == question.base else kinds[target.head not in phrase[:2]]

    rows = [(question.label(each), each.role, kind(each), weights[each]) for each in weights]
    frame = pd.DataFrame(rows, columns=["Exemplar", "Role", "Kind", "Weight"])
    shown = frame[(frame.index < SHOWN) | (frame.Kind == "your base")]
    twice = shown.Exemplar.duplicated(keep=False)
    shown = shown.assign(
        Exemplar=shown.Exemplar.mask(twice, shown.Exemplar + " (" + shown.Role + ")")
    )
    palette = {"your base": style.BASE, kinds[0]: style.ATTESTED, kinds[1]: style.ORANGE}
    chart = (
        alt.Chart(shown)
        .mark_bar()
        .encode(
            alt.X("Weight:Q", axis=alt.Axis(format=".0%", tickCount=5)),
            alt.Y(
                "Exemplar:N",
                sort=None,
                title=None,
                axis=alt.Axis(labelFontSize=13, labelLimit=240, labelOverlap=False),
            ),
            style.colours("Kind", palette),
        )
    )
    style.show(chart, 130 + 25 * len(shown), "exemplars")
    st.caption(
        "An **exemplar** is a stored phrase that shares a word with the new one."
        f" These are the heaviest of {len(frame)}. The phrase itself is never among them."
    )
    downloads.table(frame, "all exemplars")


def _forecast(question: Question) -> None:
    forecast = trust.forecast(question)
    if forecast is None:
        st.caption("This model has too few held-out phrases like this to say how far to trust it.")
        return
    st.metric("Expected rank", f"{forecast.rank:,}")
    st.markdown(
        f"On held-out phrases with support like this, the true phrase came between rank"
        f" {forecast.low:,} and {forecast.high:,} at least half of the time."
    )
    st.metric("Chance that addition does better", f"{forecast.addition_wins:.0%}")
    if forecast.addition_wins >= 0.5:
        st.markdown("Support is thin here: simply adding the two words is likely to do better.")
    else:
        st.markdown("Analogy is likely to do at least as well as simply adding the two words.")
    st.caption("The Evaluation page checks these forecasts on the blind set.")
