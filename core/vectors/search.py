"""Exact search for many queries at once."""

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from core.io.arrays import Floats, Ints

FEW_QUERIES = 16
TILE, TILES_AT_ONCE = 96, 128  # vectors in the cache at a time, and such tiles in a thread's task
QUERIES_AT_ONCE = 1024
SHORTEST_RUN, LONGEST_RUN = 64, 4096  # short at first, when most cosines beat the k-th

_BELOW_ALL = -2  # cosines


def all_cosines(queries: Floats, vectors: Floats) -> Floats:
    """Return the cosines of unit queries with unit vectors.

    For a few queries, one large product spends its time copying the vectors; small ones do not.
    """
    tiled = len(vectors) // TILE * TILE
    if queries.ndim == 1 or not 1 < len(queries) <= FEW_QUERIES or not tiled:
        return queries @ vectors.T
    cosines = np.empty((len(queries), len(vectors)), np.float32)
    tiles = vectors[:tiled].reshape(-1, TILE, vectors.shape[1]).swapaxes(1, 2)
    places = cosines[:, :tiled].reshape(len(queries), -1, TILE).swapaxes(0, 1)
    tasks = (slice(at, at + TILES_AT_ONCE) for at in range(0, len(tiles), TILES_AT_ONCE))
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        list(pool.map(lambda some: np.matmul(queries, tiles[some], out=places[some]), tasks))
    cosines[:, tiled:] = queries @ vectors[tiled:].T
    return cosines


class Nearest:
    """Each query's k best `rows` so far, best first, or -1. None finds the row that is `itself`."""

    def __init__(self, itself: Ints, k: int) -> None:
        self.rows: Ints = np.full((len(itself), k), -1)
        self._itself, self._cosines = itself, np.full(self.rows.shape, _BELOW_ALL, np.float32)

    def consider(self, queries: slice, rows: slice, cosines: Floats) -> None:
        """Sort in those cosines that beat the k-th. Of equal ones, the earliest seen wins."""
        best, each, k = self._cosines[queries], np.arange(len(cosines)), self.rows.shape[1]
        query, column = np.divmod(np.flatnonzero(cosines > best[:, -1:]), cosines.shape[1])
        row = rows.start + column
        values = np.where(row == self._itself[queries][query], _BELOW_ALL, cosines[query, column])
        owners, values = np.append(each.repeat(k), query), np.append(best, values)
        order = np.argsort(4.0 * owners - values, kind="stable")  # by query, and then by cosine
        kept = order[owners[order].searchsorted(each)[:, None] + np.arange(k)]
        self.rows[queries], best[:] = np.append(self.rows[queries], row)[kept], values[kept]


class Ranks:
    """Each query's target's place so far, from 1, or 0 if it is -1. Ties count against it.

    Rows are ranked by their cosine less their `penalty`. `own` has the targets' cosines.
    """

    def __init__(self, targets: Ints, own: Floats, penalty: Floats) -> None:
        self.places: Ints = np.where(targets >= 0, 1, 0)
        self._targets, self._to_beat, self._penalty = targets, own - penalty[targets], penalty

    def consider(self, queries: slice, rows: slice, cosines: Floats) -> None:
        """Count the other rows that do as well as the target."""
        for at in queries.start + np.flatnonzero(self.places[queries]):
            ahead = cosines[at - queries.start] - self._penalty[rows] >= self._to_beat[at]
            if rows.start <= self._targets[at] < rows.stop:
                ahead[self._targets[at] - rows.start] = False
            self.places[at] += np.count_nonzero(ahead)


def scan(queries: Floats, vectors: Floats, rows: range, *readers: Nearest | Ranks) -> None:
    """Show readers the cosines of unit queries with some rows, in runs that fit the cache."""
    for first in range(0, len(queries), QUERIES_AT_ONCE):
        some, start, length = slice(first, first + QUERIES_AT_ONCE), rows.start, SHORTEST_RUN
        while start < rows.stop:
            run = slice(start, min(start + length, rows.stop))
            cosines = queries[some].astype(np.float32, copy=False) @ vectors[run].T
            for reader in readers:
                reader.consider(some, run, cosines)
            start, length = run.stop, min(2 * length, LONGEST_RUN)
