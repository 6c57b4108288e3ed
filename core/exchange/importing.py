"""Turning a file of vectors into a model, a batch of rows at a time."""

import hashlib
import lzma
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.lib.format import write_array_header_1_0

from core import arrays
from core.errors import UserError
from core.exchange.binary_vectors import is_binary, read_binary
from core.exchange.text_vectors import Batch, read_text
from core.files import DECOMPRESSORS, decode
from core.progress import Progress
from core.registry import home, manifest
from core.registry.manifest import ABOUT, About
from core.registry.model import Model
from core.space.vocabulary import Vocabulary

READ_ERRORS = (EOFError, UnicodeError, lzma.LZMAError, zlib.error, zipfile.BadZipFile)
_FASTTEXT_MODEL = (793712314).to_bytes(4, "little")


def import_vectors(
    file: IO[bytes],
    file_name: str,
    name: str,
    overwrite: bool = False,
    progress: Progress = Progress(),
) -> Model:
    """Add a word2vec, GloVe or fastText .vec file to the registry, or say what is wrong with it."""
    with home.drafting(name, overwrite) as folder:
        About(sources=[]).write(folder / ABOUT)
        with manifest.new_part(folder / "imported") as draft:
            digest = hashlib.file_digest(file, "sha256").hexdigest()  # type: ignore[arg-type]
            facts = _write(_batches(file, file_name, progress), draft.folder)
            if not facts["vectors"]:
                raise UserError(f"{file_name} holds no vectors.")
            draft.facts.update(facts, file=file_name, sha256=digest)
    return home.open_model(name)


def _batches(file: IO[bytes], name: str, progress: Progress) -> Iterator[Batch]:
    size = file.tell()
    file.seek(0)
    try:
        with ExitStack() as stack:
            for batch in _read(_unpacked(file, name, stack)) if size else ():
                progress.report(file.tell() / size)
                yield batch
    except (UserError, OSError, *READ_ERRORS) as error:
        raise UserError(f"{name} cannot be imported: {str(error).rstrip('.')}.") from error


def _unpacked(file: IO[bytes], name: str, stack: ExitStack) -> IO[bytes]:
    suffix = Path(name).suffix.lower()
    if suffix != ".zip":
        return stack.enter_context(DECOMPRESSORS[suffix](file)) if suffix in DECOMPRESSORS else file
    archive = stack.enter_context(zipfile.ZipFile(file))
    inside = [
        each for each in archive.namelist() if not each.endswith("/") and "/." not in f"/{each}"
    ]
    if len(inside) != 1:
        raise UserError(f"it holds {len(inside):,} files. Unpack it, and import one of them")
    return stack.enter_context(archive.open(inside[0]))


def _read(stream: IO[bytes]) -> Iterator[Batch]:
    start = stream.read(1 << 20)
    stream.seek(0)
    if start.startswith(_FASTTEXT_MODEL):
        raise UserError("it is a whole fastText model. Import the .vec file that goes with it")
    if is_binary(start):
        yield from read_binary(stream)
    else:
        text = decode(stream, "it")
        text.reconfigure(errors="replace")  # word2vec cuts long keys in the middle of a letter
        yield from read_text(text)


def _write(batches: Iterable[Batch], folder: Path) -> dict[str, Any]:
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
