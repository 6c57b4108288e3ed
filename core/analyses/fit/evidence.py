"""What a model knows that bears on whether two words go together in a role."""

from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary
lazy from collections.abc import Callable

import numpy as np
lazy from scipy.sparse import csr_array

from core.analyses.fit.affinity import Affinity
from core.analyses.fit.exemplars import Exemplars
from core.analyses.fit.likeness import Likeness
from core.io.arrays import Floats, Ints
from core.lexicon import hapaxes
from core.lexicon.lexicon import Lexicon, Side
from core.registry.model import PHRASE_SPACE, Model
from core.registry.unpacking import made_once

FEATURES = (
    "dependent_closeness",
    "head_closeness",
    "affinity",
    "takes_role",
    "log_count",
    "log_expected",
    "log_count_by_expected",
)
ROLES_KEPT = 8
CACHED_AS = "affinity1"  # a new recipe, here or for `Likeness`, needs a new name
PAIRS_WORTH_KEEPING = 5000

_KNOWN: WeakKeyDictionary[Model, Callable[[str], Evidence]] = WeakKeyDictionary()
_BANDS: WeakKeyDictionary[Lexicon, Ints] = WeakKeyDictionary()


class Words(NamedTuple):
    """The heads, or the dependents, of some phrases."""

    numbers: Ints
    vectors: Floats


class Evidence:
    """One role's phrases, each weighing log(1 + count). `slots` go by their own word's side."""

    def __init__(
        self, lexicon: Lexicon, vectors: Floats, role: str, part: Path | None = None
    ) -> None:
        self._role, self._part = role, part
        self.lexicon, self.counts, stored = lexicon, _counts(lexicon, role), len(vectors)
        weights = self.counts.astype(np.float32).log1p()
        self.slots: dict[Side, Exemplars] = {
            "head": Exemplars(weights[:, :stored], vectors),
            "dependent": Exemplars(weights[:stored].T.tocsr(), vectors),
        }

    @cached_property
    def affinity(self) -> Affinity:
        """Fitted when first needed, which takes most of the time. A large role's may be kept."""
        slots = self.slots["head"]
        fit = partial(Affinity.fit, slots.weights[: len(slots.vectors)], slots.vectors)
        if self._part is None or self.counts.nnz < PAIRS_WORTH_KEEPING:
            return fit()
        name = f"{CACHED_AS}_{self.lexicon.role_numbers[self._role]}"
        return made_once(fit, Affinity.load, self._part, name)

    @staticmethod
    def of(model: Model, role: str) -> Evidence:
        """Return the evidence for one of a model's roles. The latest few are kept."""
        if model not in _KNOWN:
            vectors, part = Likeness.of(model).vectors, model.part(PHRASE_SPACE)
            make = partial(Evidence, model.lexicon, vectors, part=part)
            _KNOWN[model] = lru_cache(ROLES_KEPT)(make)
        return _KNOWN[model](role)

    def features(self, heads: Words, dependents: Words) -> Floats:
        """Return the `FEATURES`, with a row for each phrase."""
        of_heads, of_dependents = self.slots["head"], self.slots["dependent"]
        chance = of_heads.sizes[heads.numbers] * of_dependents.sizes[dependents.numbers]
        expected = np.log1p(chance / max(float(of_heads.sizes.sum()), 1))
        count = np.log1p(self.counts[heads.numbers, dependents.numbers])
        readiness = self._readiness("head", heads), self._readiness("dependent", dependents)
        columns = [
            of_heads.closeness(heads.numbers, *dependents),
            of_dependents.closeness(dependents.numbers, *heads),
            self.affinity.of(heads.vectors, dependents.vectors),
            np.minimum(*readiness),
            count,
            expected,
            count * expected,
        ]
        return np.column_stack(columns)

    def _readiness(self, side: Side, words: Words) -> Floats:
        """Return the log of each word's slot's size over what is usual for words like it."""
        at = words.numbers
        usual = self._usual[side][_bands(self.lexicon)[at]] * self.lexicon.word_counts[at]
        found: Floats = np.log((self.slots[side].sizes[at] + 1) / (usual + 1))
        return found

    @cached_property
    def _usual(self) -> dict[Side, Floats]:
        """For each band, the size of a slot for each token of its word."""
        bands = _bands(self.lexicon)
        tokens = np.maximum(np.bincount(bands, self.lexicon.word_counts), 1)
        return {side: np.bincount(bands, self.slots[side].sizes) / tokens for side in self.slots}


def _bands(lexicon: Lexicon) -> Ints:
    """Return for each word a number that it shares with those of its class and like frequency."""
    if lexicon not in _BANDS:
        tags = lexicon.words["pos"].cast("string").combine_chunks().dictionary_encode()
        octave = np.log2(lexicon.word_counts).astype(np.int32)
        _BANDS[lexicon] = np.asarray(tags.indices) * (octave.max() + 1) + octave
    return _BANDS[lexicon]


def _counts(lexicon: Lexicon, role: str) -> csr_array:
    """Return a role's counts by head and dependent, with any that a compact lexicon keeps apart."""
    seen, once = lexicon.seen, hapaxes.unpacked(lexicon, role)
    at = np.flatnonzero(seen.role == lexicon.role_numbers[role])
    columns = zip((seen.frequency, *seen[:2]), (np.ones_like(once[0]), *once), strict=True)
    counts, *places = (np.append(listed[at], more).astype(np.int32) for listed, more in columns)
    return csr_array((counts, tuple(places)), (len(lexicon.words),) * 2)
