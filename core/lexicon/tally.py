"""Counting words, forms and phrases shard by shard, and choosing which get vectors."""

from collections.abc import Callable, Iterable, Sized
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.corpus import shards
from core.corpus.patterns import CURRENT
from core.corpus.phrases import analyse
from core.corpus.texts import Texts
from core.io.arrays import Ints
from core.lexicon.lexicon import OPEN_CLASSES, Lexicon
from core.settings.training import Thresholds

_SUMMED = ("count", "order")
_SHARES = 8


@dataclass(frozen=True)
class Tally:
    """Counts by (form, lemma, word, pos), by (head, dependent, role), and of contractions."""

    tokens: pa.Table
    phrases: pa.Table
    contractions: pa.Table

    @property
    def words(self) -> int:
        return int(pc.sum(self.tokens["count"]).as_py() or 0)

    def __len__(self) -> int:
        return len(self.tokens) + len(self.phrases)


def word_keys(words: pa.Table, column: str) -> pa.Array:
    """Return `water_NOUN` for each row."""
    return pc.binary_join_element_wise(words[column], words["pos"].cast(pa.string()), "_")


def tally(shard: pa.Table) -> Tally:
    """Count one shard."""
    analysis = analyse(shard)
    tokens, phrases = analysis.tokens, analysis.phrases
    keys = word_keys(tokens, "word")
    named = {side: keys.take(phrases[side]) for side in ("head", "dependent")}
    is_word = pc.match_substring_regex(tokens["form"], r"[\pL\pN]")
    return Tally(
        summed(_ones(tokens.filter(is_word).drop_columns("part_of"))),
        summed(_ones(pa.table({**named, "role": phrases["role"], "order": phrases["order"]}))),
        summed(_ones(_contractions(shard))),
    )


def _contractions(shard: pa.Table) -> pa.Table:
    """List each contraction (im) with its words (in dem)."""
    inside = np.asarray(pc.equal(shard["surface"], "").fill_null(False))
    edges = np.diff(np.append(inside, False).astype(int))
    first, last = np.flatnonzero(edges == 1), np.flatnonzero(edges == -1)
    forms = Texts.of(shard["surface"].take(first)).normalised().all()
    words = Texts.of(shard["form"]).normalised().joined(first, last, " ")
    return pa.table({"form": forms, "words": words})


def tally_files(paths: Iterable[Path]) -> Tally:
    """Count the shards in these files."""
    return merge(tally(shards.read(path)) for path in paths)


def merge(tallies: Iterable[Tally]) -> Tally:
    """Add tallies up."""
    return accumulate(tallies, _added)


def accumulate[Counts: Sized](
    parts: Iterable[Counts], add: Callable[[list[Counts]], Counts]
) -> Counts:
    """Add counts up, holding about twice the result in memory at most."""
    held: list[Counts] = []
    for each in parts:
        held.append(each)
        if sum(map(len, held[1:])) > len(held[0]):
            held = [add(held)]
    return add(held)


def make_lexicon(counts: Tally, thresholds: Thresholds) -> Lexicon:
    """Number the words and phrases, and mark those that reach the thresholds."""
    words = _words(counts.tokens, thresholds)
    order = [("form", "ascending"), ("count", "descending")]
    forms = summed(counts.tokens.drop_columns("word"))
    return Lexicon(
        words.replace_schema_metadata({"format": str(CURRENT.format)}),
        forms.sort_by([*order, ("lemma", "ascending"), ("pos", "ascending")]),
        _phrases(counts.phrases, words, thresholds),
        contractions=counts.contractions.sort_by([*order, ("words", "ascending")]),
    )


def _phrases(counts: pa.Table, words: pa.Table, thresholds: Thresholds) -> pa.Table:
    keys = word_keys(words, "lemma").combine_chunks()
    head, dependent = (ids(counts[side], keys) for side in ("head", "dependent"))
    usable = np.asarray(words["stored"]) & (np.asarray(words["count"]) >= thresholds.phrase_word)
    count, order = (np.asarray(counts[name]) for name in _SUMMED)
    roles = pc.unique(counts["role"]).sort()
    role = ids(counts["role"], roles)
    needed = np.where(pc.equal(roles, "compound"), thresholds.compound, thresholds.phrase)[role]
    usual_order = np.bincount(role, order, len(roles))
    phrases = pa.table(
        {
            "head": head,
            "dependent": dependent,
            "role": pa.DictionaryArray.from_arrays(role, roles),
            "count": count,
            "head_first": np.where(order == 0, usual_order[role], order) >= 0,
            "stored": (count >= needed) & usable[head] & usable[dependent],
        }
    )
    in_order = phrases.take(np.lexsort((role, dependent, head)))
    return in_order.filter(np.minimum(in_order["head"], in_order["dependent"]) >= 0)


def _words(tokens: pa.Table, thresholds: Thresholds) -> pa.Table:
    words = summed(
        pa.table({"lemma": tokens["word"], "pos": tokens["pos"], "count": tokens["count"]})
    )
    needed = np.where(pc.equal(words["pos"], "PROPN"), thresholds.name, thresholds.word)
    stored = (
        np.asarray(pc.is_in(words["pos"], pa.array(OPEN_CLASSES)))
        & np.asarray(pc.match_substring_regex(words["lemma"], r"\pL"))
        & (np.asarray(words["count"]) >= needed)
    )
    descending = [("stored", "descending"), ("count", "descending")]
    return words.append_column("stored", pa.array(stored)).sort_by(
        [*descending, ("lemma", "ascending"), ("pos", "ascending")]
    )


def ids(texts: pa.ChunkedArray, among: pa.Array) -> Ints:
    """Return where each value stands in `among`, or -1."""
    return np.asarray(pc.index_in(texts, among).fill_null(-1))


def _ones(table: pa.Table) -> pa.Table:
    return table.append_column("count", pa.array(np.ones(len(table), np.int64)))


def _added(tallies: list[Tally]) -> Tally:
    return Tally(
        summed(pa.concat_tables(each.tokens for each in tallies)),
        _summed_in_shares(pa.concat_tables(each.phrases for each in tallies)),
        summed(pa.concat_tables(each.contractions for each in tallies)),
    )


def _summed_in_shares(phrases: pa.Table) -> pa.Table:
    """Sum a share of the phrases at a time, since grouping takes several times their memory."""
    lengths = pc.add(pc.binary_length(phrases["head"]), pc.binary_length(phrases["dependent"]))
    share = np.asarray(lengths) % _SHARES
    return pa.concat_tables(summed(phrases.filter(share == each)) for each in range(_SHARES))


def summed(table: pa.Table) -> pa.Table:
    """Add up the counts of the rows that agree in all their other columns."""
    values = [name for name in table.column_names if name in _SUMMED]
    keys = [name for name in table.column_names if name not in _SUMMED]
    sums = table.group_by(keys, use_threads=False).aggregate([(name, "sum") for name in values])
    return sums.rename_columns([name.removesuffix("_sum") for name in sums.column_names])
