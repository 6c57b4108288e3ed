"""Which kinds of head go with which kinds of dependent, over all the phrases of a role."""

from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from numpy.linalg import solve
lazy from scipy.sparse import csr_array

from core.io import arrays
from core.io.arrays import Floats, dots

RIDGE = 1.0  # of the mean variance
HALF_TRUSTED = 10_000  # a role of this weight has its estimate halved, since much of it is noise


@dataclass(frozen=True)
class Affinity:
    """A least-squares estimate of observed / expected − 1, from the two words' vectors alone."""

    head_mean: Floats
    dependent_mean: Floats
    matrix: Floats

    @classmethod
    def fit(cls, weights: csr_array, vectors: Floats) -> Affinity:
        """`weights` has a row for each stored head, and a column for each stored dependent."""
        total = float(weights.sum())
        heads, dependents = (np.flatnonzero(weights.sum(axis=axis)) for axis in (1, 0))
        shares = weights[heads][:, dependents] / np.float32(max(total, 1e-9))
        head_mean, left, of_heads = _centred(vectors[heads], shares.sum(axis=1))
        dependent_mean, right, of_dependents = _centred(vectors[dependents], shares.sum(axis=0))
        matrix = solve(of_dependents, solve(of_heads, left.T @ (shares @ right)).T).T
        return cls(head_mean, dependent_mean, matrix * (total / (total + HALF_TRUSTED)))

    @classmethod
    def load(cls, folder: Path) -> Affinity:
        return cls(*(arrays.load(folder, each.name) for each in fields(cls)))

    def save(self, folder: Path) -> None:
        for name, array in vars(self).items():
            arrays.save(folder, name, array)

    def of(self, heads: Floats, dependents: Floats) -> Floats:
        """Return the estimate for matching vectors, damped like a logarithm."""
        return np.arcsinh(
            dots((heads - self.head_mean) @ self.matrix, dependents - self.dependent_mean)
        )


def _centred(vectors: Floats, shares: Floats) -> tuple[Floats, Floats, Floats]:
    """Take the weighted mean off, in place. Return it, the vectors and their ridged covariance."""
    mean, size = shares @ vectors, vectors.shape[1]
    roots = np.sqrt(shares, dtype=vectors.dtype)[:, None]
    vectors -= mean
    vectors *= roots
    covariance = vectors.T @ vectors
    vectors /= roots
    ridge = RIDGE * max(float(np.trace(covariance)), 1e-3) / size
    return mean, vectors, covariance + ridge * np.eye(size, dtype=np.float32)
