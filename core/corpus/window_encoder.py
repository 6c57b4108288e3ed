"""spaCy's convolutional encoder, with half the multiplications.

Each layer sees three tokens at a time. Winograd's F(4, 3) gets four such windows from six
products instead of twelve (Lavin and Gray 2016).
"""

from typing import Any

import numpy as np
from numba import njit
from numpy.lib.stride_tricks import sliding_window_view

from core.io.arrays import Floats, Ints

PIECES = 3
_LAYER = ["expand_window", "maxout", "layernorm", "dropout"]

TILE = 4  # tokens that are encoded together
_POINTS = np.array([0, 1, -1, 2, -2])  # the filter and the text are multiplied as polynomials


def _evaluation(terms: int) -> Floats:
    """Return the matrix that takes a polynomial to its values at the points, and at infinity."""
    return np.vstack([np.vander(_POINTS, terms, increasing=True), np.eye(terms)[-1]])


_OF_FILTER, _OF_TOKENS, _OF_PRODUCTS = (
    matrix.astype(np.float32)
    for matrix in (_evaluation(3), np.linalg.inv(_evaluation(TILE + 2)).T, _evaluation(TILE).T)
)


def supports(model: Any) -> bool:
    """Say whether an encoder is made of maxout layers that see one token on either side."""
    leaves = [layer for layer in model.walk(order="dfs_pre") if not layer.layers]
    depth = model.attrs.get("pad", 0)
    return [layer.name for layer in leaves] == _LAYER * depth and all(
        layer.get_dim("nP") == PIECES for layer in leaves[1::4]
    )


class WindowEncoder:
    """A MaxoutWindowEncoder's weights."""

    def __init__(self, model: Any) -> None:
        leaves = [layer for layer in model.walk(order="dfs_pre") if not layer.layers]
        self._layers = [
            (
                _transformed(maxout.get_param("W")),
                maxout.get_param("b").T.ravel(),
                norm.get_param("G"),
                norm.get_param("b"),
            )
            for maxout, norm in zip(leaves[1::4], leaves[2::4], strict=True)
        ]

    def __call__(self, embedded: Floats, passages: list[Ints]) -> list[Floats]:
        """Encode passages, each given as rows of `embedded`. Zeros keep them apart."""
        gap, width = len(self._layers), embedded.shape[1]
        ends = np.cumsum([gap + len(rows) for rows in passages]) + 1
        tiles = (ends[-1] + gap) // TILE + 1
        vectors = np.zeros((tiles * TILE + 2, width), np.float32)
        encoded = [vectors[end - len(rows) : end] for rows, end in zip(passages, ends, strict=True)]
        for own, rows in zip(encoded, passages, strict=True):
            own[:] = embedded[rows]
        windows = sliding_window_view(vectors, TILE + 2, axis=0)[::TILE].transpose(2, 0, 1)
        for weights, *rest in self._layers:
            tokens = (_OF_TOKENS @ windows.reshape(TILE + 2, -1)).reshape(-1, tiles, width)
            pieces = _OF_PRODUCTS @ (tokens @ weights).reshape(TILE + 2, -1)
            _add_normalised(vectors[1:-1], pieces, *rest)
        return encoded


def _transformed(weights: Floats) -> Floats:
    """Turn a layer's weights (unit, piece, input) into a matrix for each of the six products."""
    by_place = weights.transpose(2, 1, 0).reshape(3, len(weights), -1)
    return np.tensordot(_OF_FILTER, by_place, 1)


@njit(nogil=True, cache=True, fastmath=True, error_model="numpy")
def _add_normalised(
    vectors: Floats, pieces: Floats, bias: Floats, scale: Floats, shift: Floats
) -> None:
    """Add to each vector the maximum of its three pieces, after layer normalisation."""
    width = vectors.shape[1]
    best, share = np.empty(width, np.float32), np.float32(1 / width)
    first_bias, second_bias, third_bias = bias.reshape(PIECES, width)
    by_place = pieces.reshape(TILE, -1, PIECES, width)
    for token in range(len(vectors)):
        first, second, third = by_place[token % TILE, token // TILE]
        mean = variance = np.float32(0)
        for at in range(width):
            best[at] = max(
                first[at] + first_bias[at], second[at] + second_bias[at], third[at] + third_bias[at]
            )
            mean += best[at] * share
        for at in range(width):
            variance += (best[at] - mean) * (best[at] - mean) * share
        factor = np.float32(1 / np.sqrt(variance + 1e-8))
        for at in range(width):
            vectors[token, at] += (best[at] - mean) * factor * scale[at] + shift[at]
