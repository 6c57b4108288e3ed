"""spaCy's convolutional encoder, with half the multiplications.

Each layer sees three tokens at a time. Winograd's F(4, 3) gets four such windows from six
products instead of twelve (Lavin and Gray 2016).
"""

from typing import Any

import numpy as np
from numba import njit

from core.io.arrays import Floats, Ints

PIECES = 3
_LAYER = ["expand_window", "maxout", "layernorm", "dropout"]

TILE = 4  # tokens that are encoded together
TERMS = TILE + 2  # the tokens that a tile sees, and the products that it takes
_POINTS = np.array([0, 1, -1, 2, -2])  # the filter and the text are multiplied as polynomials

_kernel = njit(nogil=True, cache=True, fastmath=True, error_model="numpy")


def _evaluation(terms: int) -> Floats:
    """Return the matrix that takes a polynomial to its values at the points, and at infinity."""
    return np.vstack([np.vander(_POINTS, terms, increasing=True), np.eye(terms)[-1]])


_OF_FILTER, _OF_TOKENS, _OF_PRODUCTS = (
    np.ascontiguousarray(matrix, np.float32)
    for matrix in (_evaluation(3), np.linalg.inv(_evaluation(TERMS)).T, _evaluation(TILE).T)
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
        tokens = np.empty((TERMS, tiles, width), np.float32)
        products = np.empty((TERMS, tiles, PIECES * width), np.float32)
        for weights, *rest in self._layers:
            _evaluate(vectors, tokens)
            _add_normalised(vectors[1:-1], np.matmul(tokens, weights, out=products), *rest)
        return encoded


def _transformed(weights: Floats) -> Floats:
    """Turn a layer's weights (unit, piece, input) into a matrix for each of the six products."""
    by_place = weights.transpose(2, 1, 0).reshape(3, len(weights), -1)
    return np.tensordot(_OF_FILTER, by_place, 1)


@_kernel
def _evaluate(vectors: Floats, tokens: Floats) -> None:
    """Fill in the tokens' side of each tile's products."""
    for tile in range(tokens.shape[1]):
        window = vectors[tile * TILE : tile * TILE + TERMS]
        for point in range(TERMS):
            for at in range(vectors.shape[1]):
                value = np.float32(0)
                for term in range(TERMS):
                    value += _OF_TOKENS[point, term] * window[term, at]
                tokens[point, tile, at] = value


@_kernel
def _add_normalised(
    vectors: Floats, products: Floats, bias: Floats, scale: Floats, shift: Floats
) -> None:
    """Add to each vector the maximum of its three pieces, after layer normalisation."""
    width = vectors.shape[1]
    best, share = np.empty(width, np.float32), np.float32(1 / width)
    pieces = np.empty(PIECES * width, np.float32)
    first, second, third = pieces.reshape(PIECES, width)
    for token in range(len(vectors)):
        tile, place = divmod(token, TILE)
        for at in range(len(pieces)):
            value = bias[at]
            for term in range(TERMS):
                value += _OF_PRODUCTS[place, term] * products[term, tile, at]
            pieces[at] = value
        mean = variance = np.float32(0)
        for at in range(width):
            best[at] = max(first[at], second[at], third[at])
            mean += best[at] * share
        for at in range(width):
            variance += (best[at] - mean) * (best[at] - mean) * share
        factor = np.float32(1 / np.sqrt(variance + 1e-8))
        for at in range(width):
            vectors[token, at] += (best[at] - mean) * factor * scale[at] + shift[at]
