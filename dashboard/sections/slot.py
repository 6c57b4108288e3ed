"""The slot of an analogy: its ζ distribution, and its PCS and MSM."""

import numpy as np
import pandas as pd
import streamlit as st

from core.analogy import slots, zeta
from core.analogy.question import Answer, Question
from core.counts.cooccurrences import Cooccurrences
from core.evaluation.regularity import CHANCE_PCS, LEAST_PAIRS, NO_SHUFFLE
from dashboard.charts import distributions, style
from dashboard.wording import cited


def show(question: Question, answer: Answer) -> None:
    """Show how regular the target's slot is, with the generated phrase marked."""
    slot = slots.slot(question.model.lexicon, question.target.head, question.target.role)
    st.header(f"How regular is the slot {cited(slot.label)}?", anchor=False)
    taken = f"; the {len(slot.phrases)} commonest are used" if len(slot.phrases) < slot.size else ""
    st.markdown(
        "A **slot** is one head and role, whatever fills it."
        f" Stored phrases in this one: {slot.size:,}{taken}."
    )
    if slot.size < LEAST_PAIRS:
        st.info(f"ζ, PCS and MSM describe a set of phrases, and need {LEAST_PAIRS} or more.")
        return
    left, right = st.columns(2, gap="large")
    with left:
        _zetas(question, answer)
    with right:
        _regularity(question, answer, slot)
    _formulas(question)


def _zetas(question: Question, answer: Answer) -> None:
    st.subheader("In the counts: ζ", anchor=False)
    found = slots.slot_zetas(question)
    ratio, cosine = slots.geometric_ratio(question, answer.vector)
    chance = float(np.median(found.controls)) if len(found.controls) else 0
    first, second = st.columns(2)
    first.metric(
        "Median alignment",
        f"{np.median(found.alignments):.2f}",
        f"across slots {chance:z.2f}",
        "off",
        delta_arrow="off",
    )
    second.metric(
        "Generated: geometric ratio",
        f"{ratio:.2f}",
        f"offset cosine {cosine:.2f}",
        "off",
        delta_arrow="off",
    )
    zetas = found.zetas[np.isfinite(found.zetas)]
    own, generated = "ζ of stored phrases", "generated (geometric ratio)"
    frame = distributions.binned({own: zetas}, bins=max(5, min(24, len(zetas) // 2)))
    marks = {generated: ratio} if np.isfinite(ratio) else {}
    palette = {own: style.ATTESTED, generated: style.GENERATED}
    style.show(
        distributions.histogram(frame, ("ζ against the base", "Phrases"), palette, marks),
        name="zeta",
    )
    labels = question.model.lexicon.vocabulary.table["label"].take(found.rows).to_pylist()
    rows = [("this slot", *pair) for pair in zip(found.alignments, labels, strict=True)]
    rows += [("other slots", value, "a random phrase") for value in found.controls]
    points = pd.DataFrame(rows, columns=["series", "value", "label"])
    palette = {"this slot": style.ATTESTED, "other slots": style.CHANCE}
    style.show(distributions.strips(points, "Alignment with the base", palette), 150)
    st.caption(
        "**ζ** says how much the base changes its word's contexts, against how much another"
        " phrase changes its own: 1 is equally. **Alignment** says whether the changes are the same"
        " ones (1) or unrelated (0). Phrase counts are sparse, so such a ζ is a hint and never"
        f" established. {trimming(question.model.contexts)}"
    )


def trimming(counts: Cooccurrences) -> str:
    """Say so if a model's counts are not whole."""
    return f"This model counts the {len(counts.complete):,} commonest contexts." * counts.is_trimmed


def _regularity(question: Question, answer: Answer, slot: slots.Slot) -> None:
    st.subheader("In the vectors: PCS and MSM", anchor=False)
    scores = slots.slot_regularity(question.model, slot)
    first, second = st.columns(2)
    pcs = "undefined" if scores.pcs is None else f"{scores.pcs:.2f}"
    first.metric("PCS", pcs, f"chance {CHANCE_PCS:.2f}", "off", delta_arrow="off")
    second.metric(
        "MSM", f"{scores.msm:.2f}", f"chance {scores.chance_msm:.2f}", "off", delta_arrow="off"
    )
    frame = distributions.binned(
        {"true pairs": scores.cosines, "shuffled pairs": scores.shuffled_cosines}
    )
    palette = {"true pairs": style.ATTESTED, "shuffled pairs": style.CHANCE}
    style.show(
        distributions.histogram(frame, ("Cosine of two offsets", "Pairs"), palette), name="pcs"
    )
    stored, new = slots.fits(scores, slots.generated_offset(question, answer.vector))
    labels = question.model.lexicon.vocabulary.table["label"].take(slot.phrases).to_pylist()
    rows = [("stored", *pair) for pair in zip(stored, labels, strict=True)]
    points = pd.DataFrame(
        [*rows, ("generated", new, question.label(question.target))],
        columns=["series", "value", "label"],
    )
    palette = {"stored": style.ATTESTED, "generated": style.GENERATED}
    style.show(distributions.strips(points, "Cosine with the slot's mean offset", palette), 150)
    st.caption(
        "**PCS** is the chance that two of the slot's offsets are more alike than two made by"
        " shuffling which word goes with which phrase. **MSM** is how far all the offsets point one"
        f" way, from 0 to 1. {NO_SHUFFLE * (scores.pcs is None)}"
    )


def _formulas(question: Question) -> None:
    with st.expander("Formulas, and ζ context by context"):
        st.markdown(
            "For *a* : *b* :: *c* : *d* (old word : base :: other word : its phrase) and each"
            " context *w*:"
        )
        st.latex(
            r"x_w = \frac{\#(a,w)}{\#(a)} - \frac{\#(b,w)}{\#(b)} "
            r" \qquad y_w = \frac{\#(c,w)}{\#(c)} - \frac{\#(d,w)}{\#(d)}"
            r" \qquad \zeta_w = \frac{x_w}{y_w}"
            r" \qquad \zeta = \pm\frac{\lVert x \rVert}{\lVert y \rVert}"
        )
        st.markdown(
            "Alignment is the cosine of *x* and *y*, and gives ζ its sign. A generated phrase has"
            " no counts; its geometric ratio is the same formula on the two offsets in the space."
            " MSM is the length of the mean unit offset, and PCS the area under the ROC curve,"
            " over 50 shuffles."
        )
        if differences := slots.target_differences(question):
            spread = zeta.distribution(*differences)
            frame = distributions.bars(spread.edges, {"contexts": spread.weights})
            style.show(
                distributions.histogram(
                    frame, ("ζ of one context", "Weight"), {"contexts": style.ATTESTED}
                )
            )
            st.caption(
                f"The stored {cited(question.label(question.target))} against the base: ζ"
                f" {zeta.zeta(*differences):.2f}, alignment {zeta.alignment(*differences):.2f}."
                " Contexts are weighted by *y*²;"
                f" {spread.undefined:,} of {spread.contexts:,} are undefined."
            )
