"""Intervals and tests. An interval holds 95%; whatever the data leave undefined is None.

SciPy is imported where it is used, since that takes most of a second.
"""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
lazy from scipy import sparse, stats

from core.io.arrays import Bools, Floats, Ints

RESAMPLES = 1999
MIN_CORRELATED = 4  # Fisher's z has n − 3 degrees of freedom
_Z95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    """A figure and its interval."""

    value: float | None = None
    low: float | None = None
    high: float | None = None


def spearman(left: Floats, right: Floats) -> float | None:
    """Return Spearman's ρ, unless there are too few pairs or one side does not vary."""
    if len(left) < MIN_CORRELATED or np.ptp(left) == 0 or np.ptp(right) == 0:
        return None
    return float(stats.spearmanr(left, right).statistic)


def correlation(left: Floats, right: Floats) -> Estimate:
    """Return Spearman's ρ with the interval of Bonett and Wright (2000)."""
    if (rho := spearman(left, right)) is None:
        return Estimate()
    margin = _Z95 * _standard_error(rho, len(left))
    low, high = math.tanh(_fisher_z(rho) - margin), math.tanh(_fisher_z(rho) + margin)
    return Estimate(rho, min(low, rho), max(high, rho))


def correlation_p(rho: float, pairs: int) -> float:
    """Test Spearman's ρ against 0 on two tails, in agreement with its interval."""
    return 2 * _upper_tail(_fisher_z(rho) / _standard_error(rho, pairs))


def accuracy(right: Bools) -> Estimate:
    """Return the share of right answers with Wilson's interval."""
    if not len(right):
        return Estimate()
    test = stats.binomtest(int(right.sum()), len(right))
    return Estimate(float(test.statistic), *map(float, test.proportion_ci(method="wilson")))


def fisher_p(first: float, second: float, pairs: int) -> float:
    """Test two correlations as the ANNE paper does: r-to-z, as independent samples, one tail."""
    return _upper_tail((_fisher_z(first) - _fisher_z(second)) / math.sqrt(2 / (pairs - 3)))


def steiger_p(first: float, second: float, between: float, pairs: int) -> float:
    """Test two correlations with the same ratings, on two tails (Steiger 1980, Eq. 14)."""
    square = math.tanh(_fisher_z((first + second) / 2)) ** 2
    shared = between * (1 - 2 * square) - square * (1 - 2 * square - between**2) / 2
    variance = (2 - 2 * shared / (1 - square) ** 2) / (pairs - 3)
    return 2 * _upper_tail((_fisher_z(first) - _fisher_z(second)) / math.sqrt(max(variance, 1e-12)))


def mcnemar_p(first: Bools, second: Bools) -> float:
    """Test two methods' answers to the same items, exactly and on two tails."""
    wins, disagreements = int(np.sum(first & ~second)), int(np.sum(first != second))
    return float(stats.binomtest(wins, disagreements).pvalue) if disagreements else 1.0


class Bootstrap:
    """Draws whole clusters of items with replacement, the same ones for every figure.

    Each method returns the figure of the data themselves, and then that of each resample.
    """

    def __init__(self, clusters: Ints, seed: int = 0) -> None:
        self.cluster = np.unique(clusters, return_inverse=True)[1]
        size, random = int(self.cluster.max()) + 1, np.random.default_rng(seed)
        copies = np.ones((1 + RESAMPLES, size), np.float32)
        for row in copies[1:]:
            row[:] = np.bincount(random.integers(size, size=size), minlength=size)
        self.copies = np.ascontiguousarray(copies.T)
        self.items = self._sums(np.ones(len(clusters)))

    def means(self, values: Floats | Bools) -> Floats:
        return self._sums(values) / self.items

    def medians(self, values: Ints) -> Floats:
        """Values far from the middle can be lumped together, unless a median falls among them."""
        low, high = np.add(np.quantile(values, [0.45, 0.55], method="nearest"), [-1, 1])
        lower, upper = self._middles(values.clip(low, high))
        if lower.min() == low or upper.max() == high:
            lower, upper = self._middles(values)
        return (lower + upper) / 2

    def _middles(self, values: Ints) -> tuple[Ints, Ints]:
        distinct, at = np.unique(values, return_inverse=True)
        tally = sparse.csr_array((np.ones(len(at), np.float32), (at, self.cluster)))
        up_to, half = np.cumsum(tally @ self.copies, axis=0), (self.items / 2).astype(np.float32)
        return distinct[np.sum(up_to < half, axis=0)], distinct[np.sum(up_to <= half, axis=0)]

    def _sums(self, values: Floats | Bools) -> Floats:
        totals = np.bincount(self.cluster, values).astype(np.float32)
        return (totals @ self.copies).astype(np.float64)


def percentile_interval(draws: Floats) -> Estimate:
    """Return the figure and the interval of what a `Bootstrap` gave."""
    return Estimate(float(draws[0]), *map(float, np.percentile(draws[1:], [2.5, 97.5])))


def bootstrap_p(first: Floats, second: Floats) -> float:
    """Test two figures from one `Bootstrap`, on two tails. The least it can give is 0.001."""
    gaps = (first - second)[1:]
    return min(1.0, 2 * (1 + min(int(np.sum(gaps <= 0)), int(np.sum(gaps >= 0)))) / len(first))


def _standard_error(rho: float, pairs: int) -> float:
    return math.sqrt((1 + rho**2 / 2) / (pairs - 3))


def _fisher_z(rho: float) -> float:
    return math.atanh(max(-0.999999, min(rho, 0.999999)))


def _upper_tail(z: float) -> float:
    return math.erfc(abs(z) / math.sqrt(2)) / 2
