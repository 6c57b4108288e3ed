"""CWM's kernel."""

from typing import Any

import numpy as np

from core.embeddings.kernels.lanes import LANES, load, multiply_add, spread, store, total
from core.embeddings.kernels.rows import dot, fetch, inline, kernel
from core.io.arrays import Floats, Ints

BAGS_PER_DRAW = 4  # bags in a row that share negatives, which then stay in the fastest cache


@inline
def _gather(
    cells: Ints, contexts: Ints, start: int, size: int, negatives: Ints, draw: int, width: int
) -> int:
    """List the first cell of each of a bag's contexts, then of each of its negatives."""
    for i in range(size):
        cells[i] = contexts[start + i] * width
    for i in range(negatives.shape[1]):
        cells[size + i] = negatives[draw, i] * width
    return int(size + negatives.shape[1])


@inline
def _fetch_ahead(
    vectors: Floats,
    targets: Ints,
    bounds: Ints,
    contexts: Ints,
    negatives: Ints,
    bag: int,
) -> None:
    """Start fetching the rows that the next bags will be the first to use."""
    if bag + 1 < len(targets):
        fetch(vectors, targets[bag + 1])
        fetch(vectors, contexts[bounds[bag + 2] - 1])
    if bag // BAGS_PER_DRAW + 1 < len(negatives):
        for i in range(bag % BAGS_PER_DRAW, negatives.shape[1], BAGS_PER_DRAW):
            fetch(vectors, negatives[bag // BAGS_PER_DRAW + 1, i])


@inline
def _measure_two(vectors: Floats, at: int, cells: Ints, products: Floats, squares: Floats) -> None:
    """Note two rows' dot products with the centre, and with themselves."""
    a = b = c = d = spread(0)
    for lane in range(0, vectors.shape[1], LANES):
        centre = load(vectors, at + lane)
        first, second = load(vectors, cells[0] + lane), load(vectors, cells[1] + lane)
        a, b = multiply_add(first, centre, a), multiply_add(second, centre, b)
        c, d = multiply_add(first, first, c), multiply_add(second, second, d)
    products[0], products[1], squares[0], squares[1] = total(a), total(b), total(c), total(d)


def descend(
    vectors: Floats,
    targets: Ints,
    bounds: Ints,
    contexts: Ints,
    negatives: Ints,
    rate: float,
    margin: float,
) -> float:
    """Descend max(0, margin - cos(centre, window word) + cos(centre, negative)) for each triple."""
    cells = np.empty(np.diff(bounds).max() + negatives.shape[1] + 1, np.int64)
    room = (cells, *np.empty((4, len(cells)), np.float32))
    return _descend(vectors, targets, bounds, contexts, negatives, rate, margin, room)


@kernel
def _descend(
    vectors: Floats,
    targets: Ints,
    bounds: Ints,
    contexts: Ints,
    negatives: Ints,
    rate: float,
    margin: float,
    room: tuple[Any, ...],
) -> float:
    cells, cosines, scales, pulls, shrinks = room
    width, loss = vectors.shape[1], 0.0
    for bag in range(len(targets)):
        at, size = targets[bag] * width, bounds[bag + 1] - bounds[bag]
        rows = _gather(cells, contexts, bounds[bag], size, negatives, bag // BAGS_PER_DRAW, width)
        _fetch_ahead(vectors, targets, bounds, contexts, negatives, bag)
        scale = np.float32(1) / np.sqrt(dot(vectors, at, vectors, at))
        cells[rows] = at  # rows are taken in twos, so an odd one needs a partner
        for i in range(0, rows, 2):
            _measure_two(vectors, at, cells[i:], cosines[i:], scales[i:])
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
