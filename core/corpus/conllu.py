"""Reading CoNLL-U, a block of sentences at a time."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.arrays import Bools, Ints
from core.corpus import shards
from core.corpus.passages import Passage

_FIELDS = {"id": 0, "form": 1, "lemma": 2, "pos": 3, "head": 6, "dep": 7, "misc": 9}


def read(batch: Sequence[Passage]) -> pa.Table:
    """Return the passages' words as a shard. A broken sentence is left out, with a note."""
    tables = [_read(passage) for passage in batch]
    problems = [problem for table in tables for problem in shards.problems(table.schema)]
    whole = pa.concat_tables(tables)
    return shards.tokens({name: whole[name] for name in whole.column_names}, problems)


def _read(passage: Passage) -> pa.Table:
    lines = pc.split_pattern(pa.array([passage.text]), "\n").flatten()
    lines = pc.utf8_trim(lines, " \t\ufeff")
    blank = _mask(pc.equal(lines, ""))
    # Comments, multiword ranges (2-3) and empty nodes (4.1) are not words.
    rows = np.flatnonzero(~blank & ~_mask(pc.match_substring_regex(lines, r"^(#|\d+[-.]\d)")))
    cells = pc.split_pattern(lines.take(rows), "\t")
    widths = pc.list_value_length(cells).to_numpy()
    starts = cells.offsets.to_numpy()[:-1]
    field = {
        name: cells.values.take(starts + np.minimum(index, widths - 1))
        for name, index in _FIELDS.items()
    }
    number, head = _numbers(field["id"]), _numbers(field["head"])
    first = (np.diff(np.cumsum(blank)[rows], prepend=-1) > 0) | (number == 1)
    sentence = np.cumsum(first) - 1
    position = np.arange(len(rows)) - np.flatnonzero(first)[sentence] + 1
    faults = {
        "it does not have 10 tab-separated columns": widths != 10,
        "its ID is out of sequence": number != position,
        "its HEAD is not a word of the sentence": (head < 0)
        | (head > np.bincount(sentence)[sentence]),
    }
    broken, problems = _broken(faults, sentence, passage.line + rows, passage.source)
    columns = {
        "form": field["form"],
        "lemma": pc.if_else(pc.equal(field["lemma"], "_"), field["form"], field["lemma"]),
        "pos": pc.utf8_upper(field["pos"]),
        "dep": field["dep"],
        "entity": pa.repeat("", len(rows)),
        "head": np.where((head > 0) & ~broken, head - number, 0),
        "starts_sentence": first,
        "space_after": pc.invert(pc.match_substring(field["misc"], "SpaceAfter=No")),
        "source": pa.repeat(passage.source, len(rows)),
        "line": passage.line + rows[first][sentence],
    }
    return shards.tokens(columns, problems).filter(~broken)


def _broken(
    faults: dict[str, Bools], sentence: Ints, lines: Ints, source: str
) -> tuple[Bools, list[str]]:
    """Return the rows of the sentences with a fault, and a note on each one's first fault."""
    notes: dict[int, str] = {}
    for row in np.flatnonzero(np.logical_or.reduce(list(faults.values()))):
        if sentence[row] not in notes:
            cause = next(cause for cause, found in faults.items() if found[row])
            notes[sentence[row]] = f"{source}, line {lines[row]}: {cause}; sentence skipped."
    return np.isin(sentence, list(notes)), list(notes.values())


def _numbers(texts: pa.Array) -> Ints:
    valid = pc.and_(pc.ascii_is_decimal(texts), pc.less(pc.binary_length(texts), 9))
    return np.asarray(pc.if_else(valid, texts, "-1").cast(pa.int32()))


def _mask(values: pa.Array) -> Bools:
    return np.asarray(values, dtype=bool)
