"""ζ: how the counts of a : b :: c : d predict parallel offsets (Ri et al. 2023)."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, dots, lengths, unit
from core.counts.cooccurrences import Cooccurrences


def difference(counts: Cooccurrences, a: int, b: int) -> Floats:
    """Return #(a, w)/#(a) - #(b, w)/#(b) for each context w in `counts.complete`."""
    return counts.profile(a) - counts.profile(b)


def alignment(x: Floats, y: Floats) -> Floats:
    """Return the cosine of two differences: 1 or -1 where every ζ_w is the same, 0 for noise."""
    return dots(unit(x), unit(y))


def zeta(x: Floats, y: Floats) -> Floats:
    """Return ‖x‖/‖y‖ with the sign of their alignment; NaN where y is zero."""
    size = lengths(y)
    return np.copysign(lengths(x) / np.where(size > 0, size, np.nan), alignment(x, y))


@dataclass(frozen=True)
class Distribution:
    """ζ_w = x[w]/y[w] over the contexts, each weighted by y[w]²."""

    edges: Floats
    weights: Floats  # for each bin; with `outside` they sum to 1
    outside: float
    mean: float
    undefined: int
    contexts: int


def distribution(x: Floats, y: Floats, reach: float = 3, bins: int = 60) -> Distribution:
    """Bin ζ_w from -reach to reach. Unweighted, it would be a spike at zero for any quadruple."""
    defined = y != 0
    ratios, weights = x[defined] / y[defined], unit(y[defined]) ** 2
    binned, edges = np.histogram(ratios, bins, (-reach, reach), weights=weights)
    outside = float(weights.sum() - binned.sum())
    return Distribution(
        edges, binned, outside, float(ratios @ weights), int((~defined).sum()), len(y)
    )
