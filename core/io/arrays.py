"""Array types, and arrays on disk: plain .npy to map, or .npy.zst where size matters."""

import io
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]

_GROUP = 64

_never_mapped: set[Path] = set()
_in_memory: WeakValueDictionary[tuple[int, ...], NDArray[Any]] = WeakValueDictionary()


def unit(vectors: Floats) -> Floats:
    """Scale each vector along the last axis to length 1. A zero vector stays zero."""
    scaled: Floats = vectors / np.maximum(lengths(vectors), 1e-12)[..., None]
    return scaled


def lengths(vectors: Floats) -> Floats:
    """Return the length of each vector along the last axis."""
    return np.sqrt(dots(vectors, vectors))


def dots(left: Floats, right: Floats) -> Floats:
    """Return the dot products of matching vectors."""
    products: Floats = np.einsum("...d,...d->...", left, right)
    return products


def top(scores: Floats, k: int) -> Ints:
    """Return the positions of the k highest scores, best first, ties by position.

    A score of −∞ rules its position out, so there may be fewer than k.
    """
    # The lowest of the k highest peaks of groups is a floor that only a few groups reach.
    groups = len(scores) // _GROUP
    if 0 < k < groups:
        grouped = scores[: groups * _GROUP].reshape(_GROUP, groups)
        peaks = np.fmax.reduce(grouped, initial=-np.inf)
        floor = np.partition(peaks, -k)[-k]
        members = np.add.outer(np.arange(_GROUP) * groups, np.flatnonzero(peaks >= floor))
        candidates = np.append(members, np.arange(grouped.size, len(scores)))
        candidates = candidates[scores[candidates] >= floor]
    else:
        candidates = np.arange(len(scores))
    allowed: Ints = candidates[scores[candidates] > -np.inf]
    return allowed[np.argsort(-scores[allowed], kind="stable")][:k]


def save(
    folder: Path, name: str, array: NDArray[Any], compress: bool = False, level: int = 1
) -> None:
    """Write an array. Compression codes it in C order, so put like values side by side.

    Level 1 hardly looks for repeats, which suits most arrays: they hold next to none.
    """
    if not compress:
        np.save(folder / f"{name}.npy", array, allow_pickle=False)
        return
    plain = io.BytesIO()
    np.save(plain, np.ascontiguousarray(array), allow_pickle=False)
    (folder / f"{name}.npy.zst").write_bytes(pa.Codec("zstd", level).compress(plain.getbuffer()))


def load(folder: Path, name: str) -> NDArray[Any]:
    """Read an array that `save` wrote. It is read-only, so visitors can share it."""
    if (path := folder / f"{name}.npy").exists():
        if any(map(path.is_relative_to, _never_mapped)):
            return _copy_in_memory(path)
        return np.asarray(np.load(path, mmap_mode="r", allow_pickle=False))
    with pa.input_stream(folder / f"{name}.npy.zst", compression="zstd") as stream:
        array: NDArray[Any] = np.load(io.BytesIO(stream.read()), allow_pickle=False)
    array.flags.writeable = False
    return array


def never_map(folder: Path) -> None:
    """Have this process copy a folder's arrays into memory, so that it holds none of its files."""
    _never_mapped.add(folder)


def _copy_in_memory(path: Path) -> NDArray[Any]:
    """Read a file, unless it is in memory already, perhaps from before its model was renamed."""
    status = path.stat()
    key = (status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns)
    if (array := _in_memory.get(key)) is None:
        array = _in_memory[key] = np.load(path, allow_pickle=False)
        array.flags.writeable = False
    return array


def exists(folder: Path, name: str) -> bool:
    """Say whether `save` wrote an array of this name."""
    return any(folder.glob(f"{name}.npy*"))
