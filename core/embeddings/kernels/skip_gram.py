"""Skip-gram's kernel: four bags at a time, as one small product of matrices.

Neighbouring bags have most contexts in common, so each row is read and written once for all four.
"""

from typing import Any

import numpy as np

from core.embeddings.kernels.lanes import LANES, load, multiply_add, spread, store, total
from core.embeddings.kernels.rows import fetch, inline, kernel
from core.io.arrays import Floats, Ints

BAGS_PER_DRAW = 16  # bags in a row that share negatives, which then stay in the cache
ONE = np.float32(1)


def descend(
    inputs: Floats,
    outputs: Floats,
    targets: Ints,
    bounds: Ints,
    contexts: Ints,
    negatives: Ints,
    share: float,
    rate: float,
) -> float:
    """Descend -log σ(target · context) - share Σ log σ(-target · negative) for each pair."""
    most = 4 * np.diff(bounds).max() + negatives.shape[1]
    rows, places = np.empty(most, np.int64), np.zeros(len(outputs), np.uint32)
    # These three hold a number for each listed row and each of the four bags.
    near, far, steps = np.zeros((3, 4 * most), np.float32)
    room = (rows, places, near, far, steps, np.empty(4, np.int64), np.empty(4, np.float32))
    return _descend(inputs, outputs, targets, bounds, contexts, negatives, share, rate, room)


@kernel
def _descend(
    inputs: Floats,
    outputs: Floats,
    targets: Ints,
    bounds: Ints,
    contexts: Ints,
    negatives: Ints,
    share: float,
    rate: float,
    room: tuple[Any, ...],
) -> float:
    rows, places, near, far, steps, starts, weights = room
    loss = 0.0
    for first in range(0, len(targets), 4):
        size = 0
        for i in range(4):
            bag = min(first + i, len(targets) - 1)
            own = range(bounds[bag], bounds[bag + 1] if bag == first + i else 0)
            starts[i] = targets[bag] * inputs.shape[1]
            fetch(inputs, targets[min(bag + 4, len(targets) - 1)])
            weights[i] = len(own) * share
            for at in own:
                size = _list(contexts[at], rows, size, places)
                near[4 * places[contexts[at]] + i] += ONE
        for at in range(negatives.shape[1]):
            row = negatives[first // BAGS_PER_DRAW, at]
            size = _list(row, rows, size, places)
            for i in range(4):
                far[4 * places[row] + i] += weights[i]
        _score(inputs, starts, outputs, rows, size, steps)
        loss += _turn_into_steps(steps, near, far, 4 * size, np.float32(rate))
        _move(inputs, starts, outputs, rows, size, steps)
    return loss


@inline
def _list(row: int, rows: Ints, size: int, places: Ints) -> int:
    """Add a row to the list unless its place shows that it is there. Return the new size."""
    if places[row] < size and rows[places[row]] == row:
        return size
    rows[size], places[row] = row, size
    return size + 1


@inline
def _score(
    inputs: Floats, starts: Ints, outputs: Floats, rows: Ints, size: int, scores: Floats
) -> None:
    first, second, third, fourth = starts[0], starts[1], starts[2], starts[3]
    for place in range(size):
        fetch(outputs, rows[min(place + 3, size - 1)])
        a = b = c = d = spread(0)
        for lane in range(0, inputs.shape[1], LANES):
            other = load(outputs, rows[place] * inputs.shape[1] + lane)
            a = multiply_add(other, load(inputs, first + lane), a)
            b = multiply_add(other, load(inputs, second + lane), b)
            c = multiply_add(other, load(inputs, third + lane), c)
            d = multiply_add(other, load(inputs, fourth + lane), d)
        for i, sums in enumerate((a, b, c, d)):
            scores[4 * place + i] = total(sums)


@inline
def _turn_into_steps(scores: Floats, near: Floats, far: Floats, size: int, rate: Any) -> Any:
    """Given how much each score counts as a context's and a negative's, return the loss."""
    loss = np.float32(0)
    for i in range(size):
        score, both = scores[i], near[i] + far[i]
        small = _exp(-abs(score))
        chance = (ONE if score > 0 else small) / (ONE + small)
        loss += both * (max(score, np.float32(0)) + _log1p(small)) - near[i] * score
        scores[i], near[i], far[i] = rate * (near[i] - both * chance), 0, 0
    return loss


@inline
def _move(
    inputs: Floats, starts: Ints, outputs: Floats, rows: Ints, size: int, steps: Floats
) -> None:
    width = inputs.shape[1]
    for lane in range(0, width, LANES):
        first, second = load(inputs, starts[0] + lane), load(inputs, starts[1] + lane)
        third, fourth = load(inputs, starts[2] + lane), load(inputs, starts[3] + lane)
        a = b = c = d = spread(0)
        for place in range(size):
            cell = rows[place] * width + lane
            other = moved = load(outputs, cell)
            a, moved = _exchange(steps[4 * place], other, a, first, moved)
            b, moved = _exchange(steps[4 * place + 1], other, b, second, moved)
            c, moved = _exchange(steps[4 * place + 2], other, c, third, moved)
            d, moved = _exchange(steps[4 * place + 3], other, d, fourth, moved)
            store(outputs, cell, moved)
        for i, change in enumerate((a, b, c, d)):  # two bags may have one target
            cell = starts[i] + lane
            store(inputs, cell, multiply_add(spread(1), change, load(inputs, cell)))


@inline
def _exchange(step: Any, other: Any, change: Any, target: Any, moved: Any) -> tuple[Any, Any]:
    return multiply_add(spread(step), other, change), multiply_add(spread(step), target, moved)


# The compiler vectorises these two series, which it does not do for NumPy's functions.


@inline
def _exp(x: Any) -> Any:
    """Return e^x for x ≤ 0, within 1e-5."""
    y = max(x, np.float32(-30)) * np.float32(1 / 32)
    power = ONE + y * (ONE + y * (np.float32(1 / 2) + y * np.float32(1 / 6)))
    for _ in range(5):
        power *= power
    return power


@inline
def _log1p(x: Any) -> Any:
    """Return log(1 + x) for x from 0 to 1, within 2e-5."""
    z = x / (np.float32(2) + x)
    tail = np.float32(2 / 5) + z * z * np.float32(2 / 7)
    return z * (np.float32(2) + z * z * (np.float32(2 / 3) + z * z * tail))
