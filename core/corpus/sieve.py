"""Narrowing a shard down to the sentences that could hold a form, word or phrase.

Analysing a shard takes many times as long as reading its lemmas, so a search sifts first. Every
true occurrence must get through.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
import pyarrow.parquet as pq

from core.corpus.patterns import marker
from core.corpus.texts import Texts
from core.corpus.word_lists import FUSED_PREPOSITIONS, HYPHENS, PLACEHOLDERS
from core.io.arrays import Bools, Ints

_JOINTS = re.compile(f"[{re.escape(''.join(HYPHENS))}_]")


@dataclass(frozen=True)
class Word:
    """A lemma as the lexicon spells it, with its part of speech; or without one, a form."""

    text: str
    pos: str = ""


@dataclass(frozen=True)
class Wanted:
    """A form or a word; or, with a dependent and a role, a phrase."""

    head: Word
    dependent: Word | None = None
    role: str = ""
    entities: bool = False  # whether the corpus has them; the words in a name keep their forms


def candidates(file: pq.ParquetFile, items: Iterable[Wanted]) -> Iterator[Bools | None]:
    """For each item, mark the tokens of the sentences that have every sign of it, if any have."""
    column = cache(partial(_read_texts, file))
    starts = cache(lambda: np.flatnonzero(file.read(["starts_sentence"], use_threads=False)[0]))
    return (_with_all(_signs(column, wanted), starts) for wanted in items)


def _with_all(signs: Iterator[Bools], starts: Callable[[], Ints]) -> Bools | None:
    kept = None
    for sign in signs:
        if not sign.any():
            return None
        sentences = starts().searchsorted(np.flatnonzero(sign), "right") - 1
        kept = sentences if kept is None else np.intersect1d(kept, sentences)
    if kept is None or not len(kept):
        return None
    is_kept = np.zeros(len(starts()), bool)
    is_kept[kept] = True
    return np.repeat(is_kept, np.diff(starts(), append=len(sign)))


def _signs(column: Callable[[str], Texts], wanted: Wanted) -> Iterator[Bools]:
    """Yield the tokens that can be the head, then the dependent, then the preposition."""
    for word in filter(None, (wanted.head, wanted.dependent)):
        if word.text in PLACEHOLDERS.values():
            yield column("entity").among([label.lower() for label in PLACEHOLDERS])
        elif word.pos in {"", "ADJ"} or wanted.entities or _JOINTS.search(word.text):
            yield column("form").among(_stems(word)) | column("lemma").among(_stems(word))
        else:
            yield column("lemma").among(_stems(word))
    preposition = marker(wanted.role)
    if preposition.isalpha() and not wanted.entities and not wanted.role.startswith("conj"):
        lemmas = column("lemma")
        yield lemmas.matching(f"^{preposition}(_|$)") | lemmas.among(FUSED_PREPOSITIONS)


def _stems(word: Word) -> set[str]:
    """Return texts of which each occurrence has one: give for give_up, machen for aufmachen."""
    starts = {word.text[: joint.start()] for joint in _JOINTS.finditer(word.text)}
    ends = {word.text[at:] for at in range(len(word.text)) if word.pos == "VERB"}
    return {word.text, *starts, *ends}


def _read_texts(file: pq.ParquetFile, name: str) -> Texts:
    return Texts.of(file.read([name], use_threads=False).unify_dictionaries()[name]).normalised()
