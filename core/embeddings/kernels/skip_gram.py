"""Skip-gram's kernel: four bags at a time, as one small product of matrices.

Neighbouring bags have most contexts in common, so each row is read and written once for all four.
A row's rate falls as its squared gradients add up, as in AdaGrad. So rare words can have a rate at
which common ones would diverge.
"""

from typing import Any, NamedTuple

import numpy as np

from core.embeddings.kernels.lanes import LANES, load, multiply_add, spread, store, total
from core.embeddings.kernels.rows import dot, fetch, inline, kernel
from core.embeddings.kernels.series import ONE, exp, log1p
from core.io.arrays import Floats, Ints

BAGS_PER_DRAW = 16  # bags in a row that share negatives, which then stay in the cache
BRAKE = np.float32(5e-5)  # a row's rate is divided by √(1 + BRAKE × its squared gradients)


class Layer(NamedTuple):
    """Vectors in training, each with the sum of its squared gradients so far."""

    vectors: Floats
    squares: Floats

    @classmethod
    def of(cls, vectors: Floats) -> Layer:
        return cls(vectors, np.zeros(len(vectors), np.float32))


def descend(
    inputs: Layer,
    outputs: Layer,
    targets: Ints,
    bounds: Ints,
    contexts: Ints,
    negatives: Ints,
    share: float,
    rate: float,
) -> float:
    """Descend -log σ(target · context) - share Σ log σ(-target · negative) for each pair."""
    most = 4 * np.diff(bounds).max() + negatives.shape[1]
    rows, places = np.empty(most, np.int64), np.zeros(len(outputs.vectors), np.uint32)
    # These three hold a number for each listed row and each of the four bags.
    near, far, slopes = np.zeros((3, 4 * most), np.float32)
    of_bags = np.empty(4, np.int64), np.empty(4, np.float32), inputs.vectors[[0] * 4]
    room = (rows, places, np.empty(most, np.float32), near, far, slopes, *of_bags)
    return _descend(*inputs, *outputs, targets, bounds, contexts, negatives, share, rate, room)


@kernel
def _descend(
    inputs: Floats,
    input_squares: Floats,
    outputs: Floats,
    output_squares: Floats,
    targets: Ints,
    bounds: Ints,
    contexts: Ints,
    negatives: Ints,
    share: float,
    rate: float,
    room: tuple[Any, ...],
) -> float:
    rows, places, rates, near, far, slopes, starts, weights, changes = room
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
        _score(inputs, starts, outputs, rows, size, slopes)
        loss += _turn_into_slopes(slopes, near, far, 4 * size)
        for i in range(4):
            weights[i] = dot(inputs, starts[i], inputs, starts[i])
        _set_rates(rates, output_squares, rows, size, slopes, weights, np.float32(rate))
        _move_outputs(inputs, starts, outputs, rows, size, slopes, rates, changes)
        _move_inputs(inputs, input_squares, starts, changes, np.float32(rate))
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
def _turn_into_slopes(scores: Floats, near: Floats, far: Floats, size: int) -> Any:
    """Given how much each score counts as a context's and a negative's, return the loss."""
    loss = np.float32(0)
    for i in range(size):
        score, both = scores[i], near[i] + far[i]
        small = exp(-abs(score))
        chance = (ONE if score > 0 else small) / (ONE + small)
        loss += both * (max(score, np.float32(0)) + log1p(small)) - near[i] * score
        scores[i], near[i], far[i] = near[i] - both * chance, 0, 0
    return loss


@inline
def _set_rates(
    rates: Floats, squares: Floats, rows: Ints, size: int, slopes: Floats, norms: Floats, rate: Any
) -> None:
    """Add each bag's squared gradient to the listed rows, given the targets' squared `norms`."""
    for place in range(size):
        square = squares[rows[place]]
        for i in range(4):
            square += slopes[4 * place + i] ** 2 * norms[i]
        squares[rows[place]] = rates[place] = square
    for place in range(size):
        rates[place] = rate / np.sqrt(ONE + BRAKE * rates[place])


@inline
def _move_outputs(
    inputs: Floats,
    starts: Ints,
    outputs: Floats,
    rows: Ints,
    size: int,
    slopes: Floats,
    rates: Floats,
    changes: Floats,
) -> None:
    """Move the listed rows, and leave in `changes` the direction for each of the four targets."""
    width = inputs.shape[1]
    for lane in range(0, width, LANES):
        first, second = load(inputs, starts[0] + lane), load(inputs, starts[1] + lane)
        third, fourth = load(inputs, starts[2] + lane), load(inputs, starts[3] + lane)
        a = b = c = d = spread(0)
        for place in range(size):
            cell = rows[place] * width + lane
            other, moved = load(outputs, cell), spread(0)
            a, moved = _exchange(slopes[4 * place], other, a, first, moved)
            b, moved = _exchange(slopes[4 * place + 1], other, b, second, moved)
            c, moved = _exchange(slopes[4 * place + 2], other, c, third, moved)
            d, moved = _exchange(slopes[4 * place + 3], other, d, fourth, moved)
            store(outputs, cell, multiply_add(spread(rates[place]), moved, other))
        for i, change in enumerate((a, b, c, d)):
            store(changes, i * width + lane, change)


@inline
def _move_inputs(inputs: Floats, squares: Floats, starts: Ints, changes: Floats, rate: Any) -> None:
    """Move one target after another, since two bags may have the same."""
    width = inputs.shape[1]
    for i in range(4):
        row = starts[i] // width
        squares[row] += dot(changes, i * width, changes, i * width)
        step = spread(rate / np.sqrt(ONE + BRAKE * squares[row]))
        for lane in range(0, width, LANES):
            cell, change = starts[i] + lane, load(changes, i * width + lane)
            store(inputs, cell, multiply_add(step, change, load(inputs, cell)))


@inline
def _exchange(slope: Any, other: Any, change: Any, target: Any, moved: Any) -> tuple[Any, Any]:
    return multiply_add(spread(slope), other, change), multiply_add(spread(slope), target, moved)
