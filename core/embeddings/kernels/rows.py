"""Matrices laid out for the kernels, and what all the kernels do with their rows."""

from typing import Any, cast

import numpy as np
from numba import njit

from core.embeddings.kernels.lanes import LANES, load, multiply_add, prefetch, spread, total
from core.io.arrays import Floats

inline = njit(inline="always", fastmath=True, error_model="numpy")


def kernel[Function](function: Function) -> Function:
    """Compile without numba's runtime, so that a kernel cannot allocate.

    With it, each call of a helper counts references to its arrays, in locked steps for which the
    threads wait on each other. numba's type hints leave this option out.
    """
    options = {"nogil": True, "cache": True, "fastmath": True, "error_model": "numpy"}
    compiled: Function = cast("Any", njit)(function, **options, _nrt=False)
    return compiled


def padded(vectors: Floats) -> Floats:
    """Copy vectors into rows that start on a cache line and end in zeros, which stay zero."""
    rows, width = len(vectors), -(-vectors.shape[1] // LANES) * LANES
    memory = np.zeros(rows * width + LANES, np.float32)
    start = -memory.ctypes.data // 4 % LANES
    matrix = memory[start : start + rows * width].reshape(rows, width)
    matrix[:, : vectors.shape[1]] = vectors
    return matrix


@inline
def dot(left: Floats, at: int, right: Floats, other: int) -> Any:
    """Return the dot product of the rows that start at two cells."""
    sums = spread(0)
    for lane in range(0, left.shape[1], LANES):
        sums = multiply_add(load(left, at + lane), load(right, other + lane), sums)
    return total(sums)


@inline
def fetch(matrix: Floats, row: int) -> None:
    """Start bringing a row into the cache."""
    for lane in range(0, matrix.shape[1], LANES):
        prefetch(matrix, row * matrix.shape[1] + lane)
