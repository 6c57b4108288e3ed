"""Laying a few vectors out on a plane."""

import numpy as np

from core.arrays import Floats


def on_plane(vectors: Floats, along: Floats, first: int) -> Floats:
    """Project vectors onto the plane in which the first few spread most, with `along` to the right.

    The projection is linear, so offsets that are parallel in the space are parallel on the plane.
    """
    centred = vectors - vectors[:first].mean(axis=0)
    axes = np.linalg.svd(centred[:first], full_matrices=False)[2][:2]
    flat = (centred @ axes.T) @ [1, 1j] * np.exp(-1j * np.angle(axes @ along @ [1, 1j]))
    return np.column_stack([flat.real, flat.imag])
