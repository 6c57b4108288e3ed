"""Finding forms, words or phrases in one shard."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from core.corpus import shards
from core.corpus.patterns import Patterns
from core.corpus.phrases import Analysis, analyse
from core.corpus.sieve import Wanted, Word, candidates
from core.io.arrays import Bools, Ints

Within = Callable[[pa.Table], Bools]  # marks the sentences of a shard that may be searched


@dataclass(frozen=True)
class Occurrences:
    """Some sentences of a shard, and for each occurrence the rows of its word or two words."""

    sentences: pa.Table
    analysis: Analysis
    rows: Ints

    @cached_property
    def sentence_bounds(self) -> Ints:
        """The row where each sentence starts, and then the end."""
        return np.append(np.flatnonzero(self.sentences["starts_sentence"]), len(self.sentences))


def occurrences(
    path: Path, items: Sequence[Wanted], patterns: Patterns, within: Within | None = None
) -> dict[Wanted, Occurrences]:
    """Return exactly the occurrences in a shard that a lexicon with these patterns counted."""
    shard, found = cache(partial(shards.read, path)), {}
    with pq.ParquetFile(path) as file:
        for wanted, kept in zip(items, candidates(file, items), strict=True):
            if kept is None:
                continue
            if sentences := shard().filter(kept & within(shard()) if within else kept):
                analysis = analyse(sentences, patterns)
                if len(rows := _matches(analysis, wanted)):
                    found[wanted] = Occurrences(sentences, analysis, rows)
    return found


def _matches(analysis: Analysis, wanted: Wanted) -> Ints:
    is_head = _is(analysis.tokens, wanted.head)
    if wanted.dependent is None:
        return np.flatnonzero(is_head)[:, None]
    phrases = analysis.phrases.filter(pc.equal(analysis.phrases["role"], wanted.role))
    pairs = np.column_stack([phrases["head"], phrases["dependent"]])
    found: Ints = pairs[is_head[pairs[:, 0]] & _is(analysis.tokens, wanted.dependent)[pairs[:, 1]]]
    return found


def _is(tokens: pa.Table, word: Word) -> Bools:
    if not word.pos:
        return np.asarray(pc.equal(tokens["form"], word.text))
    same = pc.and_(pc.equal(tokens["word"], word.text), pc.equal(tokens["pos"], word.pos))
    return np.asarray(same)
