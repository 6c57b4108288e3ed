"""OCS, MSM and PCS: how alike the offsets of a set of pairs are (Fournier et al. 2020)."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import linear_sum_assignment

from core.arrays import Floats, Ints, unit
from core.errors import UserError
from core.space.space import Space

SHUFFLES = 50
LEAST_PAIRS = 3
CHANCE_PCS = 0.5


@dataclass(frozen=True)
class Regularity:
    """The scores of one relation. `pcs` is None where no valid shuffle exists."""

    ocs: float
    msm: float
    pcs: float | None
    offsets: Floats  # unit length, one a pair
    cosines: Floats  # of every two offsets
    shuffled_cosines: Floats  # the same, a row for each shuffle

    @property
    def chance_msm(self) -> float:
        return float(len(self.offsets) ** -0.5)


NO_SHUFFLE = "One answer fills over half of the pairs, so no shuffle gives every word a new one."


def regularity(space: Space, starts: Ints, ends: Ints, seed: int = 0) -> Regularity:
    """Score distinct pairs of rows."""
    if len(starts) < LEAST_PAIRS:
        raise UserError(f"A relation needs {LEAST_PAIRS} pairs or more, and has {len(starts)}.")
    first, second = space.raw(starts), space.raw(ends)
    offsets = unit(second - first)
    cosines = np.sort(_pairwise(offsets))
    orders = shuffles(starts, ends, np.random.default_rng(seed))
    shuffled = np.array([np.sort(_pairwise(unit(second[order] - first))) for order in orders])
    pcs = float(np.mean([_auc(cosines, row) for row in shuffled])) if orders else None
    msm = float(np.linalg.norm(offsets.mean(axis=0)))
    return Regularity(float(cosines.mean()), msm, pcs, offsets, cosines, shuffled)


def shuffles(starts: Ints, ends: Ints, random: np.random.Generator) -> list[Ints]:
    """Return orders of the answers in which no word gets an answer of its own, or itself.

    Each is the cheapest assignment under random costs, so none has to be redrawn.
    """
    same_start, same_end = (np.float32(1) * (rows[:, None] == rows) for rows in (starts, ends))
    forbidden = (same_start @ same_end > 0) | (starts[:, None] == ends)
    costs = (np.where(forbidden, np.inf, random.random(forbidden.shape)) for _ in range(SHUFFLES))
    try:
        return [linear_sum_assignment(cost)[1] for cost in costs]
    except ValueError:  # there is no such order
        return []


def _pairwise(offsets: Floats) -> Floats:
    return (offsets @ offsets.T)[~np.tri(len(offsets), dtype=bool)]


def _auc(true: Floats, shuffled: Floats) -> float:
    """Return the chance that a true cosine beats a shuffled one. Both are sorted; ties are half."""
    below, up_to = np.searchsorted(shuffled, true), np.searchsorted(shuffled, true, "right")
    return float((below + up_to).mean() / 2 / len(shuffled))
