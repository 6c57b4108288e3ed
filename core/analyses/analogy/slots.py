"""A slot, one head and role, as a relation: water → drink water, wine → drink wine, and so on."""

from dataclasses import dataclass

import numpy as np

from core.analyses.analogy.question import Question
from core.corpus.phrases import written
from core.io.arrays import Floats, Ints, top
from core.lexicon.lexicon import Lexicon
from core.metrics import zeta
from core.metrics.regularity import Regularity, regularity
from core.registry.model import Model

MAX_FILLERS = 100  # the commonest, when a slot is scored
CONTROLS = 200


@dataclass(frozen=True)
class Slot:
    """A head and a role, with the rows in RelEmbs of its stored phrases and their dependents."""

    label: str
    words: Ints
    phrases: Ints
    size: int  # how many stored phrases it has, before the commonest are taken


def slot(lexicon: Lexicon, head: int, role: str) -> Slot:
    """Return a slot with its commonest stored phrases."""
    stored, number = lexicon.stored, lexicon.role_numbers[role]
    positions = stored.of_slot(head, number)
    chosen = positions[top(stored.frequency[positions].astype(float), MAX_FILLERS)]
    label = written(lexicon.label(head), "…", role, bool(lexicon.role_head_first[number]))
    return Slot(label, stored.dependent[chosen], chosen + lexicon.stored_words, len(positions))


def slot_of(question: Question) -> Slot | None:
    """Return the slot of the target's main words, unless the model lacks its role."""
    lexicon, target = question.model.lexicon, question.target
    return slot(lexicon, target.head, target.role) if target.role in lexicon.roles else None


@dataclass(frozen=True)
class SlotZetas:
    """ζ of (base's dependent : base :: filler : its phrase) for the slot's other phrases.

    `base` and `rows` are rows of RelEmbs. `controls` are the alignments of the base with phrases
    of other slots: the level of chance.
    """

    base: int
    rows: Ints
    zetas: Floats
    alignments: Floats
    controls: Floats

    @property
    def chance(self) -> float:
        return float(np.median(self.controls)) if len(self.controls) else 0


def slot_zetas(question: Question, own: Slot) -> SlotZetas:
    """Compare the base's counts with those of each other stored phrase in the target's slot.

    A base that is not stored has no counts, so the slot's phrase that is nearest to it stands in.
    """
    model, base = question.model, question.terms["base"]
    nearest = own.phrases[np.argmax(model.phrase_space.vectors[own.phrases] @ base.vector)]
    row = int(nearest) if base.row is None else base.row
    rows, x = own.phrases[own.phrases != row], _differences(model, np.array([row]))
    y, controls = (_differences(model, each) for each in (rows, _controls(question, row)))
    return SlotZetas(row, rows, zeta.zeta(x, y), zeta.alignment(x, y), zeta.alignment(x, controls))


def _controls(question: Question, row: int) -> Ints:
    lexicon = question.model.lexicon
    base, stored = lexicon.phrase(lexicon.stored, row - lexicon.stored_words), lexicon.stored
    is_other = ~np.isin(stored.head, [base.head, question.target.head])
    others = np.flatnonzero(is_other & (stored.dependent != base.dependent))
    chosen: Ints = np.random.default_rng(0).permutation(others)[:CONTROLS]
    return chosen + lexicon.stored_words


def _differences(model: Model, rows: Ints) -> Floats:
    dependents = model.lexicon.stored.dependent[rows - model.lexicon.stored_words]
    found = [zeta.difference(model.contexts, *pair) for pair in zip(dependents, rows, strict=True)]
    return np.reshape(found, (len(rows), len(model.contexts.complete)))


def target_differences(question: Question, found: SlotZetas) -> tuple[Floats, Floats] | None:
    """Return x and y of (old dependent : base :: new dependent : target), if that is stored."""
    if (row := question.target_reading.row) in {None, found.base}:
        return None
    x, y = _differences(question.model, np.array([found.base, row]))
    return x, y


def generated_offset(question: Question, vector: Floats) -> Floats:
    """Return the offset from the target's dependent to a generated unit vector."""
    return vector - question.terms["dependent"].vector


def length_ratios(question: Question, found: SlotZetas, vector: Floats) -> tuple[Floats, float]:
    """Return ζ's counterpart in the space, for the slot's phrases and for a generated vector.

    That is the signed ratio of the base's offset's length to theirs.
    """
    inventory = question.model.inventory
    at = np.append(found.base, found.rows) - len(inventory.words)
    offsets = inventory.phrases[at] - inventory.words[inventory.stored.dependent[at]]
    generated = zeta.zeta(offsets[0], generated_offset(question, vector))
    return zeta.zeta(offsets[0], offsets[1:]), float(generated)


def slot_regularity(model: Model, which: Slot) -> Regularity:
    """Return a slot's PCS and MSM."""
    return regularity(model.phrase_space, which.words, which.phrases)


def fits(scores: Regularity, offset: Floats) -> tuple[Floats, float]:
    """Return each stored offset's cosine with the mean of the others, and a new one's with all."""
    total = scores.offsets.sum(axis=0)
    return zeta.alignment(scores.offsets, total - scores.offsets), float(
        zeta.alignment(offset, total)
    )
