"""Fit, from 0 to 1: the chance that a pair of words is a real phrase and not a chance pairing."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from core.analyses.analogy.vectors import UNTAUGHT, Taught, prepare, term
from core.analyses.constructions.slots import Slot
from core.analyses.fit.evidence import FEATURES, Evidence, Words
from core.analyses.fit.likeness import Likeness
from core.io.arrays import Floats, Ints, top
from core.lexicon.expressions import Expression, links_of, outline
from core.lexicon.lexicon import SIDES, Lexicon, Phrase, Side
from core.registry.model import Model

# From benchmarks/fit_weights.py, which sees corpus text and no ratings.
WEIGHTS = {
    "dependent_closeness": 0.31,
    "head_closeness": 0.24,
    "affinity": 0.46,
    "takes_role": 0.54,
    "log_count": 1.41,
    "log_expected": -2.32,
    "log_count_by_expected": 0.4,
}
INTERCEPT = -0.85

SUPPORT = 3  # attested fillers named beside a score
CANDIDATES = 1000  # the words of highest affinity, among which new fillers are sought


class Fit(NamedTuple):
    """A two-word phrase with its fit and its count."""

    phrase: Phrase
    value: float
    frequency: int


def log_odds(features: Floats) -> Floats:
    """Weigh each row of `FEATURES`."""
    weighed: Floats = features @ np.array([WEIGHTS[name] for name in FEATURES]) + INTERCEPT
    return weighed


def of_expressions(
    model: Model, expressions: Sequence[Expression | None], taught: Taught = UNTAUGHT
) -> list[Fit | None]:
    """Return each one's weakest link, of those that can be scored. Its main link must be one."""
    can_score = cache(partial(_is_counted, model.lexicon))
    wholes = (each if each and can_score(outline(each)) else None for each in expressions)
    links = [list(filter(can_score, links_of(each))) if each else [] for each in wholes]
    phrases = dict.fromkeys(link for each in links for link in each)
    prepare(model, (word for phrase in phrases for word in phrase[:2]), taught)
    found = {x.phrase: x for group in _by_role(phrases) for x in _scored(model, group, taught)}
    return [min(map(found.__getitem__, x), key=lambda fit: fit.value, default=None) for x in links]


def best_unseen(model: Model, slot: Slot, k: int) -> list[Fit]:
    """Return the `k` best fits among the fillers that the model has no count of in a slot."""
    evidence, vectors = Evidence.of(model, slot.role), Likeness.of(model).vectors
    fillers = np.flatnonzero(evidence.slots[slot.open_side].sizes[: len(vectors)])
    fillers = np.setdiff1d(fillers, np.append(slot.fillers(model.lexicon)[0], slot.word))
    own = words(model, [slot.phrase(slot.word)], slot.side).vectors
    sides = {slot.side: own, slot.open_side: vectors[fillers]}
    likely = fillers[top(evidence.affinity.of(sides["head"], sides["dependent"]), k + CANDIDATES)]
    fits = of_expressions(model, list(map(slot.phrase, likely.tolist())))
    return sorted((x for x in fits if x and not x.frequency), key=lambda x: -x.value)[:k]


def support(
    model: Model, phrases: Iterable[Phrase], open_side: Side, taught: Taught = UNTAUGHT
) -> dict[Phrase, Ints]:
    """Return for each phrase the attested fillers of its slot that speak most for its own."""
    [side], found = set(SIDES) - {open_side}, dict[Phrase, Ints]()
    for group in _by_role(phrases):
        slots = Evidence.of(model, group[0].role).slots[side]
        own = np.array([getattr(each, side) for each in group])
        named = slots.support(own, *words(model, group, open_side, taught), SUPPORT)
        found |= dict(zip(group, named, strict=True))
    return found


def words(model: Model, phrases: list[Phrase], side: Side, taught: Taught = UNTAUGHT) -> Words:
    """Return the words on one side of some phrases. A rare word's vector is induced."""
    numbers, likeness = np.array([getattr(each, side) for each in phrases]), Likeness.of(model)
    vectors = likeness.vectors.take(numbers, axis=0, mode="clip")
    for at in np.flatnonzero(numbers >= len(likeness.vectors)):
        vectors[at] = likeness.extended(term(model, int(numbers[at]), taught).vector)
    return Words(numbers, vectors)


def _is_counted(lexicon: Lexicon, phrase: Phrase) -> bool:
    """Of a kind of phrase that was not counted, the corpus's silence says nothing."""
    return phrase.role in lexicon.role_numbers and bool(
        lexicon.count(phrase) or not lexicon.left_out(phrase)
    )


def _scored(model: Model, phrases: list[Phrase], taught: Taught) -> list[Fit]:
    evidence = Evidence.of(model, phrases[0].role)
    dependents, heads = (words(model, phrases, side, taught) for side in SIDES)
    values = 1 / (1 + np.exp(-log_odds(evidence.features(heads, dependents))))
    counts = evidence.counts[heads.numbers, dependents.numbers]
    return list(map(Fit, phrases, values.tolist(), counts.tolist(), strict=True))


def _by_role(phrases: Iterable[Phrase]) -> Iterable[list[Phrase]]:
    groups = defaultdict(list)
    for phrase in phrases:
        groups[phrase.role].append(phrase)
    return groups.values()
