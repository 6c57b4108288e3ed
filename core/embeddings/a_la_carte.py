"""À la carte vectors (Khodak et al. 2018): a vector for anything, from the words around it."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
lazy from scipy.sparse import csr_array
lazy from sklearn.linear_model import ridge_regression

from core.io import arrays
from core.io.arrays import Floats, Ints, unit
from core.lexicon.cooccurrences import Cooccurrences
from core.lexicon.subsampling import keep_chances

RIDGE = 0.01
DAMPING = 0.6  # the power of a context's count, so that one repetitive text weighs less
_FITTED = ("weights", "centre", "mapping")


@dataclass(frozen=True)
class ALaCarte:
    """A linear map, fitted on the words, from the mean vector of an item's contexts to its own."""

    words: Floats
    weights: Floats  # of each word as a context: low for the commonest, zero if it is never one
    centre: Floats
    mapping: Floats

    @classmethod
    def fit(cls, words: Floats, counts: Cooccurrences, subsampling: float) -> ALaCarte:
        """Fit the map. Words whose vector is zero count neither as contexts nor in the fit."""
        known = words.any(axis=1)
        chances = keep_chances(counts.frequencies[: len(words)] * known, subsampling)
        weights = (chances * (counts.context_totals > 0)).astype(np.float32)
        means = _context_means(counts.matrix()[np.flatnonzero(known)], words, weights)
        centre = means.mean(axis=0)
        centred = (means - centre).astype(np.float64)
        penalty = max(RIDGE * np.square(centred).sum(axis=0).mean(), 1e-12)
        mapping = ridge_regression(centred, words[known], penalty, solver="cholesky").T
        return cls(words, weights, centre, mapping.astype(np.float32))

    @classmethod
    def load(cls, folder: Path, words: Floats) -> ALaCarte:
        """Read a map that was fitted to these words."""
        return cls(words, *(arrays.load(folder, f"a-la-carte-{name}") for name in _FITTED))

    def save(self, folder: Path) -> None:
        for name in _FITTED:
            arrays.save(folder, f"a-la-carte-{name}", getattr(self, name), compress=True)

    def __call__(self, bags: csr_array) -> Floats:
        """Return a unit vector for each row of counts, which has a column for each word."""
        return unit(self.raw(bags))

    def raw(self, bags: csr_array) -> Floats:
        """Return the same vectors at their own lengths, as they must be to be averaged."""
        return (_context_means(bags, self.words, self.weights) - self.centre) @ self.mapping

    def induce(self, contexts: Ints) -> Floats | None:
        """Return the unit vector of one bag of words: their numbers, once for each occurrence.

        Only nouns, verbs and adjectives with a vector count. A bag without any has no vector.
        """
        stored = contexts[(contexts >= 0) & (contexts < len(self.words))]
        if not self.weights[stored].any():
            return None
        words, counts = np.unique(stored, return_counts=True)
        vector: Floats = self(csr_array((counts, words, [0, len(words)]), (1, len(self.words))))[0]
        return vector


def _context_means(bags: csr_array, words: Floats, weights: Floats) -> Floats:
    damped = bags.astype(np.float32).power(DAMPING)
    damped.data *= weights[damped.indices]
    means: Floats = damped @ words / np.maximum(damped.sum(axis=1), 1e-9)[:, None]
    return means
