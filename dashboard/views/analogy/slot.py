"""An analogy's slot: the verdicts on it, and what its two tabs share."""

import streamlit as st

from core.analyses.analogy import slots
from core.analyses.analogy import verdicts as judging
from core.analyses.analogy.question import Question
from core.io.arrays import Ints
from core.metrics.regularity import MIN_PAIRS
from core.registry.model import Model
from dashboard import caching
from dashboard.widgets import inputs
from dashboard.widgets.wording import cited, explained

TAB, ZETA, OFFSETS = "analogy-tab", "The slot's ζ", "The slot's PCS and MSM"


def verdicts(question: Question) -> None:
    """Say how regular the target's slot is, with a way to each chart."""
    if not (found := _measurable(question)):
        return
    st.markdown(f"**How regular is {cited(found.label)}?**")
    base = question.terms["base"]
    asked = (question.target.head, question.target.role, base.row, base.vector.tobytes())
    in_counts, in_vectors = caching.cached(_judged)(question.model, asked, question, found)
    _verdict("In the counts", *in_counts, ZETA)
    _verdict("In the vectors", *in_vectors, OFFSETS)


def _judged(
    model: Model, asked: object, _question: Question, _slot: slots.Slot
) -> tuple[tuple[str, str], tuple[str, str]]:
    """Both verdicts follow from what was `asked`. Caches ignore arguments with an underscore."""
    return (
        judging.on_zeta(slots.slot_zetas(_question, _slot)),
        judging.on_offsets(slots.slot_regularity(model, _slot)),
    )


def introduce(question: Question) -> slots.Slot | None:
    """Say which slot the target is in. Return it, if it is large enough to measure."""
    if found := _measurable(question):
        used = len(found.phrases)
        taken = f"; the {used} commonest are used" if used < found.size else ""
        st.markdown(
            f"{explained('slot')} Stored phrases in {cited(found.label)}: {found.size:,}{taken}."
        )
    return found


def labels(question: Question, rows: Ints) -> list[str]:
    """Return the wordings of some rows of RelEmbs."""
    lexicon = question.model.lexicon
    return [lexicon.surface(lexicon.item(row)) for row in rows.tolist()]


def _measurable(question: Question) -> slots.Slot | None:
    """Return the target's slot, or say why its regularity cannot be measured."""
    found = slots.slot_of(question)
    if found is None:
        st.info("This model has no phrases of this kind, so there is no slot to measure.")
    elif found.size < MIN_PAIRS:
        st.info(
            f"Stored phrases in {cited(found.label)}: {found.size}. To measure how regular a slot"
            f" is takes {MIN_PAIRS} or more."
        )
    else:
        return found
    return None


def _verdict(where: str, verdict: str, grounds: str, tab: str) -> None:
    with st.container(gap=None):
        st.markdown(f"{where}: **{verdict}**  \n:small[:gray[{grounds}]]")
        st.button(
            tab,
            on_click=inputs.fill,
            args=({TAB: tab},),
            type="tertiary",
            icon=":material/bar_chart:",
        )
