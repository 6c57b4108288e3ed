"""How often each target occurs with each context."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np
lazy from scipy.sparse import csr_array

from core.io import arrays
from core.io.arrays import Floats, Ints


def log_dice(together: Ints, left: Ints | int, right: Ints | int) -> Floats:
    """Return logDice (Rychlý 2008): 14 at most, and 1 less for each halving."""
    return 14 + np.log2(2 * together.astype(np.float64) / (np.float64(0) + left + right))


@dataclass(frozen=True)
class Cooccurrences:
    """A sparse matrix, a row for each target. Columns are numbered commonest first."""

    bounds: Ints
    contexts: Ints
    counts: Ints
    frequencies: Ints  # of each target in the corpus
    context_totals: Ints  # column sums, before any trimming
    target_totals: Ints  # row sums, before any trimming
    complete: Ints  # the columns that are whole, commonest first

    @classmethod
    def of(cls, matrix: csr_array, frequencies: Ints) -> Cooccurrences:
        columns, rows = (matrix.sum(axis=axis, dtype=np.int64) for axis in (0, 1))
        arrays_ = (matrix.indptr, matrix.indices, matrix.data)
        return cls(*arrays_, frequencies, columns, rows, np.flatnonzero(columns))

    @classmethod
    def load(cls, folder: Path) -> Cooccurrences:
        whole = {name: arrays.load(folder, name) for name in _SMALL}
        if not arrays.exists(folder, "steps"):
            return cls(**whole, **{name: arrays.load(folder, name) for name in _LARGE})
        steps, counts = (_from_planes(arrays.load(folder, name)) for name in ("steps", "counts"))
        contexts = np.cumsum(steps, dtype=steps.dtype)
        return cls(**whole, contexts=contexts, counts=counts)

    def save(self, folder: Path, compress: bool = False) -> None:
        """Write the matrix. Compressed, each column is stored as the step from the last one."""
        for name in _SMALL if compress else (*_SMALL, *_LARGE):
            arrays.save(folder, name, getattr(self, name), compress)
        if compress:
            # Steps wrap around at the start of a row, and their running sum wraps back.
            contexts = self.contexts.astype(np.min_scalar_type(len(self.context_totals)))
            steps = np.diff(contexts, prepend=contexts.dtype.type(0))
            arrays.save(folder, "steps", _planes(steps), compress, level=17)
            arrays.save(folder, "counts", _planes(self.counts), compress, level=17)

    def row(self, target: int) -> tuple[Ints, Ints]:
        """Return a target's contexts and their counts."""
        cells = slice(self.bounds[target], self.bounds[target + 1])
        return self.contexts[cells], self.counts[cells]

    def profile(self, target: int) -> Floats:
        """Return #(target, w) / #(target) for each whole column w (Ri et al., Eq. 2)."""
        shares = np.zeros(len(self.context_totals))
        contexts, counts = self.row(target)
        shares[contexts] = counts / self.frequencies[target]
        return shares[self.complete]

    def strongest(self, target: int, k: int) -> tuple[Ints, Ints, Floats]:
        """Return the k contexts, seen twice or more, of highest logDice: which, counts, scores."""
        contexts, counts = self.row(target)
        scores = log_dice(counts, self.target_totals[target], self.context_totals[contexts])
        best = arrays.top(np.where(counts > 1, scores, -np.inf), k)
        return contexts[best], counts[best], scores[best]

    @cached_property
    def is_trimmed(self) -> bool:
        return len(self.complete) < int(np.count_nonzero(self.context_totals))

    def trimmed(self, columns: int, strongest: int) -> Cooccurrences:
        """Keep the commonest columns whole, and beyond them each target's strongest contexts."""
        complete = self.complete[:columns]
        kept = np.isin(np.arange(len(self.context_totals)), complete)[self.contexts]
        for target, (start, stop) in enumerate(pairwise(self.bounds) if strongest else ()):
            best = self.strongest(target, strongest)[0]
            kept[start + np.searchsorted(self.contexts[start:stop], best)] = True
        bounds = np.concatenate([[0], np.cumsum(kept)])[self.bounds]
        return replace(
            self,
            bounds=bounds,
            contexts=self.contexts[kept],
            counts=self.counts[kept],
            complete=complete,
        )

    def matrix(self) -> csr_array:
        shape = (len(self.frequencies), len(self.context_totals))
        return csr_array((self.counts, self.contexts, self.bounds), shape=shape)


_SMALL = ("bounds", "frequencies", "context_totals", "target_totals", "complete")
_LARGE = ("contexts", "counts")


def _planes(values: Ints) -> Ints:
    """Return all the lowest bytes, then all the next ones: these compress far better."""
    size = values.itemsize
    return values.astype(f"<u{size}").view(np.uint8).reshape(-1, size).T


def _from_planes(planes: Ints) -> Ints:
    return np.stack(list(planes), axis=1).view(f"<u{len(planes)}").ravel()
