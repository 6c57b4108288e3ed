"""Finding a corpus's files, and checking all of them before the long work starts."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from core.corpus.passages import BATCH_CHARACTERS, Passage, batches, paragraphs, sentence_blocks
from core.errors import UserError
from core.files import open_text, plain_suffix

Kind = Literal["text", "conllu"]

MARKUP = {".csv", ".htm", ".html", ".json", ".jsonl", ".pdf", ".rtf", ".tsv", ".xml"}
_CONLLU_ROW = re.compile(r"^1(\t[^\t\n]*){9}$", re.MULTILINE)


class Source(BaseModel, frozen=True):
    """One usable file of a corpus."""

    name: str
    kind: Kind
    characters: int
    sha256: str


class Corpus(BaseModel, frozen=True):
    """The usable files by their paths, and a note on each of the others."""

    sources: dict[Path, Source]
    skipped: list[str]

    @property
    def characters(self) -> int:
        return sum(source.characters for source in self.sources.values())

    def batches(self) -> Iterator[tuple[Kind, list[Passage]]]:
        """Yield the whole corpus, one shard's worth at a time."""
        for kind in ("text", "conllu"):
            for batch in batches(self._passages(kind)):
                yield kind, batch

    def _passages(self, kind: Kind) -> Iterator[Passage]:
        cut = paragraphs if kind == "text" else sentence_blocks
        for path, source in self.sources.items():
            if source.kind == kind:
                with open_text(path) as stream:
                    yield from cut(stream, source.name)


def survey(paths: Sequence[Path]) -> Corpus:
    """Read through the given files and folders. Refuse them if nothing in them is usable."""
    sources: dict[Path, Source] = {}
    skipped: list[str] = []
    for path, name in _files(paths).items():
        try:
            sources[path] = _inspect(path, name)
        except UserError as error:
            skipped.append(str(error))
    if not sources:
        raise UserError(" ".join(["There is no text to read.", *skipped[:10]]))
    return Corpus(sources=sources, skipped=skipped)


def _files(paths: Sequence[Path]) -> dict[Path, str]:
    found: dict[Path, str] = {}
    for path in paths:
        if not path.exists():
            raise UserError(f"There is no file or folder at {path}.")
        if not path.is_dir():
            found.setdefault(path.resolve(), path.name)
        for file in sorted(path.rglob("*")):
            inside = file.relative_to(path)
            if file.is_file() and not any(part.startswith(".") for part in inside.parts):
                found.setdefault(file.resolve(), inside.as_posix())
    return found


def _inspect(path: Path, name: str) -> Source:
    with open_text(path) as stream:
        start = stream.read(BATCH_CHARACTERS)
        is_conllu = plain_suffix(path) == ".conllu" or _CONLLU_ROW.search(start[:20_000])
        if not start.strip():
            raise UserError(f"{name} is empty.")
        if not is_conllu and plain_suffix(path) in MARKUP:
            raise UserError(f"{name} is neither plain text nor CoNLL-U.")
        size = len(start) + sum(map(len, iter(partial(stream.read, BATCH_CHARACTERS), "")))
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    return Source(name=name, kind="conllu" if is_conllu else "text", characters=size, sha256=digest)
