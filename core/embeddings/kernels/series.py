"""Two series. The compiler vectorises them, which it does not do for NumPy's functions."""

from typing import Any

import numpy as np

from core.embeddings.kernels.rows import inline

ONE = np.float32(1)


@inline
def exp(x: Any) -> Any:
    """Return e^x for x ≤ 0, within 1e-5."""
    y = max(x, np.float32(-30)) * np.float32(1 / 32)
    power = ONE + y * (ONE + y * (np.float32(1 / 2) + y * np.float32(1 / 6)))
    for _ in range(5):
        power *= power
    return power


@inline
def log1p(x: Any) -> Any:
    """Return log(1 + x) for x from 0 to 1, within 2e-5."""
    z = x / (np.float32(2) + x)
    tail = np.float32(2 / 5) + z * z * np.float32(2 / 7)
    return z * (np.float32(2) + z * z * (np.float32(2 / 3) + z * z * tail))
