"""Concordance lines: the sentences of a model's corpus that hold a form, word or phrase."""

import math
import os
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import islice, zip_longest

import numpy as np

from core.corpus import shards
from core.corpus.documents import Documents, Filter
from core.corpus.lines import Line, quote
from core.corpus.occurrences import Occurrences, Within, occurrences
from core.corpus.sieve import Wanted, Word
from core.errors import UserError
from core.io.arrays import Ints
from core.lexicon.lexicon import Lexicon, Phrase
from core.lexicon.suggestions import usable
from core.progress import in_order
from core.registry.model import PHRASE_SPACE, Model
from core.vectors.vocabulary import normalise

Item = str | int | Phrase  # a word form, or a word or phrase of the lexicon

_NO_SUCH_FORM = "not among this corpus's word forms. Contractions are split, as into do and n't"
LINES = 20
SPREAD = 10  # shards that a sample is drawn from, if so many have the item


@dataclass(frozen=True)
class Sample:
    """Lines for an item that the corpus has `frequency` times: all of them, or a fixed sample."""

    label: str
    role: str  # or part of speech, or "form"
    frequency: int
    matching: int | None  # in the chosen documents; None if the search stopped before their end
    absence: str  # what a frequency of 0 means
    lines: list[Line]


def has_corpus(model: Model) -> bool:
    """Say whether a model keeps its text."""
    return "corpus" in model.parts


def item_at(model: Model, space: str, row: int) -> Item:
    """Return the item in a row of a space, such as a neighbour's."""
    is_form = space != PHRASE_SPACE
    return model.space(space).vocabulary.keys[row] if is_form else model.lexicon.item(row)


def read_item(model: Model, text: str, role: str = "") -> int | Phrase:
    """Read a typed word or phrase, whether or not it is frequent enough to have a vector."""
    model.require("lexicon")
    readings = model.reader.terms(text)
    fitting = [each for each in readings if role.lower() in {"", each.role.lower()}]
    seen = [each for each in fitting if each.frequency]
    return (seen or fitting or usable(model.reader, text, readings, role))[0].entry


def describe(model: Model, item: Item) -> str:
    """Name an item so that no other has the same name."""
    return f"{item} (form)" if isinstance(item, str) else str(model.reader.reading(item))


def concordance(
    model: Model, item: Item, limit: int = LINES, where: Filter | None = None
) -> Sample:
    """Return up to `limit` lines, drawn from all over the corpus, and the same ones each time."""
    _require_corpus(model)
    if limit < 1:
        raise UserError(f"Ask for 1 line or more, and not {limit}.")
    within = _within(model.documents, where) if where else None
    by_shard, is_whole = _enough(search(model, item, within), limit)
    quoted = [_lines(found, model.documents) for found in by_shard]
    in_turn = (each for turn in zip_longest(*quoted) for each in turn if each)
    seen = sum(len(found.rows) for found in by_shard)
    sample = sample_of(model, item, sorted(islice(in_turn, limit)))
    return replace(sample, matching=seen if is_whole else None if where else sample.frequency)


def sample_of(model: Model, item: Item, lines: list[Line]) -> Sample:
    """Put some of an item's lines together with its count."""
    label, frequency, wanted = _look_up(model.lexicon, item)
    absence = model.lexicon.absence(item) if isinstance(item, Phrase) else _NO_SUCH_FORM
    role = wanted.role or wanted.head.pos or "form"
    return Sample(label, role, frequency, frequency, absence, lines)


def search(model: Model, item: Item, within: Within | None = None) -> Iterator[Occurrences]:
    """Yield an item's occurrences shard by shard, in a fixed shuffled order."""
    return (found for _, found in search_all(model, [item], within))


def search_all(
    model: Model, items: Iterable[Item], within: Within | None = None
) -> Iterator[tuple[Item, Occurrences]]:
    """Do the same for several items, and read each shard once for all of them."""
    entities = bool(model.parts["corpus"].settings.get("entities"))
    asked, remaining = {}, {}
    for item in items:
        _, count, wanted = _look_up(model.lexicon, item)
        if count:
            wanted = replace(wanted, entities=entities)
            asked[wanted], remaining[wanted] = item, count
    paths, patterns = shards.paths(model.part("corpus")) if asked else [], model.lexicon.patterns
    calls = ((paths[at], list(remaining), patterns, within) for at in _shuffled(len(paths)))
    threads = min(os.cpu_count() or 1, 8)
    with ThreadPoolExecutor(threads) as pool:
        for in_shard in in_order(pool, occurrences, calls, lambda: threads):
            for wanted in in_shard.keys() & remaining.keys():
                yield asked[wanted], in_shard[wanted]
                remaining[wanted] -= len(in_shard[wanted].rows)
                if remaining[wanted] <= 0:
                    del remaining[wanted]
            if not remaining:
                return


def _require_corpus(model: Model) -> None:
    if not has_corpus(model):
        raise UserError(f"The model {model.name} holds no corpus text, so it has no concordance.")


def _look_up(lexicon: Lexicon, item: Item) -> tuple[str, int, Wanted]:
    if isinstance(item, str):
        form = normalise(item).replace(" ", "_")
        return form, sum(count for _, _, count in lexicon.analyses(form)), Wanted(Word(form))
    numbers, role = (item[:2], item.role) if isinstance(item, Phrase) else ((item,), "")
    head, *dependent = (Word(lexicon.lemma(word), lexicon.pos(word)) for word in numbers)
    return lexicon.label(item), lexicon.count(item), Wanted(head, next(iter(dependent), None), role)


def _within(documents: Documents, where: Filter) -> Within:
    passed = documents.where(where)
    return lambda shard: passed[documents.numbers(shard)]


def _enough(by_shard: Iterator[Occurrences], limit: int) -> tuple[list[Occurrences], bool]:
    """Take shards until a sample can be spread over them. Say too whether they were all."""
    taken, sampled = [], 0
    for found in by_shard:
        taken.append(found)
        sampled += min(len(found.rows), math.ceil(limit / SPREAD))
        if sampled >= limit:
            return taken, False
    return taken, True


def _shuffled(count: int) -> Ints:
    return np.random.default_rng(0).permutation(count)


def _lines(found: Occurrences, documents: Documents) -> Iterator[Line]:
    return (quote(found, rows, documents) for rows in found.rows[_shuffled(len(found.rows))])
