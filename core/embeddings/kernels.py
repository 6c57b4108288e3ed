"""One chunk of gradient descent for each model. Threads share the matrices without locks.

The kernels draw no random numbers. Each returns the summed loss of its chunk. Matrices come from
`padded`. A bag's contexts share one row of negatives, weighted to keep the expected gradient.
"""

from typing import Any

import numpy as np
from numba import njit

from core.arrays import Floats, Ints
from core.embeddings.lanes import LANES, load, multiply_add, prefetch, spread, store, total

BAGS_PER_DRAW = 4  # bags in a row that share negatives, which then stay in the fastest cache

_kernel = njit(nogil=True, cache=True, fastmath=True, error_model="numpy")
_inline = njit(inline="always", fastmath=True, error_model="numpy")

_REACH, _STEPS = 8, 16  # the tables cover ±8 in steps of 1/16
_GRID = np.arange(-_REACH * _STEPS, _REACH * _STEPS + 2) / _STEPS
_SIGMOID = (1 / (1 + np.exp(-_GRID))).astype(np.float32)
_SOFTPLUS = np.log1p(np.exp(_GRID)).astype(np.float32)


def padded(vectors: Floats) -> Floats:
    """Copy vectors into rows that start on a cache line and end in zeros, which stay zero."""
    rows, width = len(vectors), -(-vectors.shape[1] // LANES) * LANES
    memory = np.zeros(rows * width + LANES, np.float32)
    start = -memory.ctypes.data // 4 % LANES
    matrix = memory[start : start + rows * width].reshape(rows, width)
    matrix[:, : vectors.shape[1]] = vectors
    return matrix


@_inline
def _dot(left: Floats, at: int, right: Floats, other: int) -> Any:
    sums = spread(0)
    for lane in range(0, left.shape[1], LANES):
        sums = multiply_add(load(left, at + lane), load(right, other + lane), sums)
    return total(sums)


@_inline
def _fetch(matrix: Floats, row: int) -> None:
    for lane in range(0, matrix.shape[1], LANES):
        prefetch(matrix, row * matrix.shape[1] + lane)


@_inline
def _look_up(table: Floats, score: Any) -> Any:
    place = (
        min(max(score, np.float32(-_REACH)), np.float32(_REACH)) + np.float32(_REACH)
    ) * np.float32(_STEPS)
    below = np.uint8(min(place, np.float32(255)))
    return table[below] + (place - np.float32(below)) * (table[below + 1] - table[below])


@_inline
def _gather(
    cells: Ints, contexts: Ints, start: int, size: int, negatives: Ints, draw: int, width: int
) -> int:
    """List the first cell of each of a bag's contexts, then of each of its negatives."""
    for i in range(size):
        cells[i] = contexts[start + i] * width
    for i in range(negatives.shape[1]):
        cells[size + i] = negatives[draw, i] * width
    return int(size + negatives.shape[1])


@_inline
def _fetch_ahead(
    inputs: Floats,
    outputs: Floats,
    targets: Ints,
    bounds: Ints,
    contexts: Ints,
    negatives: Ints,
    bag: int,
) -> None:
    """Start fetching the rows that the next bags will be the first to use."""
    if bag + 1 < len(targets):
        _fetch(inputs, targets[bag + 1])
        _fetch(outputs, contexts[bounds[bag + 2] - 1])
    if bag // BAGS_PER_DRAW + 1 < len(negatives):
        for i in range(bag % BAGS_PER_DRAW, negatives.shape[1], BAGS_PER_DRAW):
            _fetch(outputs, negatives[bag // BAGS_PER_DRAW + 1, i])


@_kernel
def skip_gram(
    inputs: Floats,
    outputs: Floats,
    targets: Ints,
    bounds: Ints,
    contexts: Ints,
    negatives: Ints,
    rate: float,
) -> float:
    """Descend -log σ(target · context) - Σ log σ(-target · negative) for each pair."""
    width = inputs.shape[1]
    cells = np.empty(np.diff(bounds).max() + negatives.shape[1], np.int64)
    steps = np.empty(len(cells), np.float32)
    loss = 0.0
    for bag in range(len(targets)):
        at, size = targets[bag] * width, bounds[bag + 1] - bounds[bag]
        rows = _gather(cells, contexts, bounds[bag], size, negatives, bag // BAGS_PER_DRAW, width)
        _fetch_ahead(inputs, outputs, targets, bounds, contexts, negatives, bag)
        for i in range(rows):
            steps[i] = _dot(inputs, at, outputs, cells[i])
        for i in range(rows):
            sign, weight = (
                (np.float32(-1), np.float32(1)) if i < size else (np.float32(1), np.float32(size))
            )
            loss += weight * _look_up(_SOFTPLUS, sign * steps[i])
            steps[i] = -sign * weight * np.float32(rate) * _look_up(_SIGMOID, sign * steps[i])
        for lane in range(0, width, LANES):
            target = moved = load(inputs, at + lane)
            for i in range(rows):
                step, other = spread(steps[i]), load(outputs, cells[i] + lane)
                moved = multiply_add(step, other, moved)
                store(outputs, cells[i] + lane, multiply_add(step, target, other))
            store(inputs, at + lane, moved)
    return loss


@_kernel
def push_pull(
    vectors: Floats,
    targets: Ints,
    bounds: Ints,
    contexts: Ints,
    negatives: Ints,
    rate: float,
    margin: float,
) -> float:
    """Descend max(0, margin - cos(centre, window word) + cos(centre, negative)) for each triple."""
    width = vectors.shape[1]
    cells = np.empty(np.diff(bounds).max() + negatives.shape[1], np.int64)
    cosines, scales, pulls, shrinks = np.empty((4, len(cells)), np.float32)
    loss = 0.0
    for bag in range(len(targets)):
        at, size = targets[bag] * width, bounds[bag + 1] - bounds[bag]
        rows = _gather(cells, contexts, bounds[bag], size, negatives, bag // BAGS_PER_DRAW, width)
        _fetch_ahead(vectors, vectors, targets, bounds, contexts, negatives, bag)
        scale = np.float32(1) / np.sqrt(_dot(vectors, at, vectors, at))
        for i in range(rows):
            products = squares = spread(0)
            for lane in range(0, width, LANES):
                other = load(vectors, cells[i] + lane)
                products = multiply_add(other, load(vectors, at + lane), products)
                squares = multiply_add(other, other, squares)
            cosines[i], scales[i] = total(products), total(squares)
        for i in range(rows):
            scales[i] = np.float32(1) / np.sqrt(scales[i])
            cosines[i] *= scale * scales[i]
            pulls[i] = 0
        for near in range(size):
            limit, broken = cosines[near] - np.float32(margin), 0
            for far in range(negatives.shape[1]):
                breaks = cosines[np.uint64(size + far)] > limit
                broken += breaks
                pulls[np.uint64(size + far)] -= np.float32(breaks)
            pulls[near] = broken
            loss += broken * margin
        moving, shrink = 0, np.float32(0)
        for i in range(rows):  # rows that no triple moves are squeezed out
            loss -= pulls[i] * cosines[i]
            step = pulls[i] * np.float32(rate)
            shrink -= step * cosines[i] * scale * scale
            cells[moving], pulls[moving] = cells[i], step * scale * scales[i]
            shrinks[moving] = -step * cosines[i] * scales[i] * scales[i]
            moving += step != 0
        for lane in range(0, width, LANES):
            centre = load(vectors, at + lane)
            moved = multiply_add(spread(shrink), centre, spread(0))
            for i in range(moving):
                pull, other = spread(pulls[i]), load(vectors, cells[i] + lane)
                moved = multiply_add(pull, other, moved)
                other = multiply_add(spread(shrinks[i]), other, other)
                store(vectors, cells[i] + lane, multiply_add(pull, centre, other))
            store(vectors, at + lane, multiply_add(spread(1), moved, load(vectors, at + lane)))
    return loss


@_kernel
def glove(
    vectors: Floats,
    extras: Floats,
    rows: Ints,
    columns: Ints,
    logs: Floats,
    weights: Floats,
    rate: float,
) -> float:
    """Descend ½ weight (row · column + both biases - log count)² for each cell, with AdaGrad.

    Row and column vectors share one matrix. `extras` holds, for each vector, its bias and the
    summed squared gradients of the vector (one mean for all its dimensions) and of the bias.
    """
    width = vectors.shape[1]
    loss = 0.0
    for cell in range(len(rows)):
        ahead = min(cell + 2, len(rows) - 1)
        _fetch(vectors, rows[ahead])
        _fetch(vectors, columns[ahead])
        row, column = rows[cell], columns[cell]
        left, right = row * width, column * width
        error = (
            _dot(vectors, left, vectors, right) + extras[row, 0] + extras[column, 0] - logs[cell]
        )
        slope = weights[cell] * error
        loss += slope * error / 2
        left_step = spread(-rate * slope / np.sqrt(extras[row, 1]))
        right_step = spread(-rate * slope / np.sqrt(extras[column, 1]))
        for own, other in ((row, right), (column, left)):
            extras[own, 0] -= rate * slope / np.sqrt(extras[own, 2])
            extras[own, 1] += slope * slope * _dot(vectors, other, vectors, other) / width
            extras[own, 2] += slope * slope
        for lane in range(0, width, LANES):
            first, second = load(vectors, left + lane), load(vectors, right + lane)
            store(vectors, left + lane, multiply_add(left_step, second, first))
            store(vectors, right + lane, multiply_add(right_step, first, second))
    return loss
