"""Finding a text in a long column, without the wait for a dictionary of all of them."""

from bisect import bisect_left
from typing import Any

import numpy as np
import pyarrow as pa

_HALF = 0xFFFFFFFF  # of a key


class Finder:
    """Sorts the rows by a hash of their text: its length, and its first, middle and last bytes."""

    def __init__(self, texts: pa.Array) -> None:
        _, offsets, data = texts.buffers()
        self._edges = np.frombuffer(offsets, np.int32, len(texts) + 1, 4 * texts.offset)
        self._data = data.to_pybytes()
        starts, lengths = self._edges[:-1], np.diff(self._edges)
        hashes = _hash(
            np.frombuffer(self._data + b"\0", np.uint8), starts, lengths.astype(np.uint32)
        )
        rows = np.arange(len(texts), dtype=np.uint64)
        self._keys = np.sort(hashes.astype(np.uint64) << 32 | rows).data  # a row in the lower half

    def rows(self, text: str) -> list[int]:
        """Return the rows that hold a text, in rising order."""
        wanted = text.encode(errors="replace")
        lowest = (_hash(wanted + b"\0", 0, len(wanted)) & _HALF) << 32
        keys, edges = self._keys, self._edges.data
        alike = keys[bisect_left(keys, lowest) : bisect_left(keys, lowest + _HALF)]
        rows = (key & _HALF for key in alike)
        return [row for row in rows if self._data[edges[row] : edges[row + 1]] == wanted]


def _hash(data: Any, start: Any, length: Any) -> Any:
    """Hash one text, given as bytes and numbers, or many, given as arrays."""
    found, is_text = length, length > 0
    for step in (0, length // 2, length - is_text):
        found = found << 8 | data[start + step] * is_text
    return found
