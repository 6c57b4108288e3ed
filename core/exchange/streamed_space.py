"""Writing imported vectors as a space, a batch of rows at a time."""

from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.lib.format import write_array_header_1_0

from core import arrays
from core.exchange.text_vectors import Batch
from core.space.vocabulary import Vocabulary


def write_space(batches: Iterable[Batch], folder: Path) -> dict[str, Any]:
    """Write a space without holding its vectors. Of rows with one key, the first is kept."""
    keys: dict[str, None] = {}
    norms, dimensions, repeats = [np.zeros(0, np.float32)], 0, 0
    with (folder / "vectors.npy").open("wb") as out:
        _write_header(out, 0, 0)
        for batch in batches:
            new = [row for row, key in enumerate(batch.keys) if _add(keys, key)]
            vectors, dimensions = batch.vectors[new], batch.vectors.shape[1]
            repeats += len(batch.keys) - len(new)
            norms.append(arrays.lengths(vectors))
            out.write(arrays.unit(vectors).astype("<f4", copy=False).data)
        _write_header(out, len(keys), dimensions)
    arrays.save(folder, "norms", np.concatenate(norms))
    Vocabulary.of_forms(list(keys)).save(folder)
    return {"vectors": len(keys), "dimensions": dimensions, "notes": _notes(keys, repeats)}


def _add(keys: dict[str, None], key: str) -> bool:
    is_new = key not in keys
    keys[key] = None
    return is_new


def _write_header(out: IO[bytes], rows: int, dimensions: int) -> None:
    """Write an .npy header. It is padded to 128 bytes whatever the shape, so it can be redone."""
    out.seek(0)
    shape = (rows, dimensions)
    write_array_header_1_0(out, {"descr": "<f4", "fortran_order": False, "shape": shape})


def _notes(keys: Iterable[str], repeats: int) -> list[str]:
    broken = sum("\ufffd" in key for key in keys)
    counts = {
        "Rows left out because an earlier row has the same key": repeats,
        "Keys with bytes that are no letter, shown as \ufffd": broken,
    }
    return [f"{what}: {count:,}." for what, count in counts.items() if count]
