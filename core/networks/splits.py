"""The training pairs, the three test sets and the validation share, drawn once before training."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from core.io import arrays
from core.io.arrays import Bools, Ints
from core.lexicon.lexicon import CONTEXT_CLASSES
from core.networks.inventory import Inventory
from core.settings.training import Pairs

TRAINING, VALIDATION, BLIND = range(3)
HELD_OUT_SHARE = 0.05
UNSEEN_WORDS = 15  # of each word class
SCORED_SETS = ("validation", "blind", "test", "test-unseen")
SETS = ("training", *SCORED_SETS)


class PairSet(NamedTuple):
    """Bases and their targets, as positions among the stored phrases."""

    base: Ints
    target: Ints

    def only(self, which: Ints | Bools) -> PairSet:
        return PairSet(self.base[which], self.target[which])


@dataclass(frozen=True)
class Splits:
    """Each stored phrase's share, the words kept out of training, and the pairs of each set."""

    share: Ints
    unseen_words: Ints
    sets: dict[str, PairSet]

    @classmethod
    def load(cls, folder: Path) -> Splits:
        sets = {name: PairSet(*arrays.load(folder, name)) for name in SETS}
        return cls(arrays.load(folder, "share"), arrays.load(folder, "unseen-words"), sets)

    def save(self, folder: Path) -> None:
        arrays.save(folder, "share", self.share, compress=True)
        arrays.save(folder, "unseen-words", self.unseen_words)
        for name, pairs in self.sets.items():
            arrays.save(folder, name, np.array(pairs, np.int32), compress=True)

    def for_scoring(self, inventory: Inventory) -> Inventory:
        """Return the inventory in which no held-out phrase is an exemplar."""
        return inventory.restricted(self.share == TRAINING)

    def learnt_by_exemplars(self, inventory: Inventory) -> Bools:
        """Mark what the exemplar network learns from: training phrases without an unseen word."""
        unseen = np.isin(inventory.stored[:2], self.unseen_words).any(axis=0)
        learnt: Bools = (self.share == TRAINING) & ~unseen
        return learnt

    def for_exemplars(self, inventory: Inventory) -> tuple[Inventory, PairSet]:
        """Return those phrases as exemplars, and as targets, each with its base or -1."""
        usable = self.learnt_by_exemplars(inventory)
        bases, found = np.full(len(usable), -1), nearest_bases(inventory, usable, usable)
        bases[found.target] = found.base
        return inventory.restricted(usable), PairSet(bases[usable], np.flatnonzero(usable))


def draw(
    inventory: Inventory, word_classes: list[str], settings: Pairs, seed: int
) -> tuple[Splits, Pairs]:
    """Draw the splits. Also return the settings with the two cosines that the pairs did pass."""
    random, stored = np.random.default_rng(seed), inventory.stored
    share = np.full(len(stored.head), TRAINING, np.int8)
    held_out = random.permutation(len(share))[: 2 * round(HELD_OUT_SHARE * len(share))]
    share[held_out[::2]], share[held_out[1::2]] = VALIDATION, BLIND
    pairs, settings = _enough_pairs(inventory, share == TRAINING, settings)
    pairs = pairs.only(np.sort(random.permutation(len(pairs.base))[: settings.most]))
    words = np.stack([stored.head[pairs.base], *(stored.dependent[side] for side in pairs)])
    unseen_words = _unseen_words(words, word_classes, random)
    unseen = np.isin(words, unseen_words).sum(axis=0) > 0
    test = ~unseen & (random.random(len(unseen)) < HELD_OUT_SHARE)
    sets = {
        "training": pairs.only(~unseen & ~test),
        "validation": nearest_bases(inventory, share == VALIDATION, share == TRAINING),
        "blind": nearest_bases(inventory, share == BLIND, share == TRAINING),
        "test": pairs.only(test),
        "test-unseen": pairs.only(unseen),
    }
    return Splits(share, unseen_words, sets), settings


def nearest_bases(inventory: Inventory, targets: Bools, bases: Bools) -> PairSet:
    """Give each target the base in its slot with the nearest dependent. Some slots have none."""
    found = []
    for slot in _slots(inventory, targets | bases):
        wanted, offered = slot[targets[slot]], slot[bases[slot]]
        if len(wanted) and len(offered):
            left, right = (
                inventory.words[inventory.stored.dependent[x]] for x in (wanted, offered)
            )
            cosines = np.where(wanted[:, None] == offered, -np.inf, left @ right.T)
            found.append(np.stack([offered[cosines.argmax(axis=1)], wanted]))
    pairs = _joined(found)
    return pairs.only(pairs.base != pairs.target)


def _enough_pairs(inventory: Inventory, usable: Bools, settings: Pairs) -> tuple[PairSet, Pairs]:
    while True:
        pairs = _similar_pairs(inventory, usable, settings)
        if len(pairs.base) >= settings.least or settings.phrase_cosine <= 0:
            return pairs, settings
        names = ("dependent_cosine", "phrase_cosine")
        lower = {name: max(-1, round(getattr(settings, name) - 0.1, 3)) for name in names}
        settings = settings.model_copy(update=lower)


def _similar_pairs(inventory: Inventory, usable: Bools, settings: Pairs) -> PairSet:
    found = []
    for slot in _slots(inventory, usable):
        dependents, phrases = (
            inventory.words[inventory.stored.dependent[slot]],
            inventory.phrases[slot],
        )
        alike = dependents @ dependents.T >= settings.dependent_cosine
        alike &= phrases @ phrases.T >= settings.phrase_cosine
        np.fill_diagonal(alike, False)
        found.append(slot[np.argwhere(alike).T])
    return _joined(found)


def _slots(inventory: Inventory, usable: Bools) -> Iterator[Ints]:
    """Yield the usable phrases of each head and role that has two or more."""
    slot = inventory.stored.head.astype(np.int64) * len(inventory.roles) + inventory.stored.role
    order = np.flatnonzero(usable)[np.argsort(slot[usable], kind="stable")]
    groups = np.split(order, np.flatnonzero(np.diff(slot[order])) + 1)
    return (group for group in groups if len(group) > 1)


def _joined(found: list[Ints]) -> PairSet:
    return PairSet(*np.hstack([np.empty((2, 0), np.int64), *found]))


def _unseen_words(words: Ints, word_classes: list[str], random: np.random.Generator) -> Ints:
    # A word in over 1% of the pairs would take too much from training, as would too many words.
    pairs = np.bincount(words.ravel(), minlength=len(word_classes))
    fit = (pairs > 0) & (pairs <= 0.01 * words.shape[1])
    pools = (np.flatnonzero(fit & (np.array(word_classes) == pos)) for pos in CONTEXT_CLASSES)
    chosen = [random.permutation(pool)[: min(UNSEEN_WORDS, len(pool) // 20)] for pool in pools]
    return np.sort(np.concatenate(chosen))
