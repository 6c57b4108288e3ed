"""A column of texts with many repeats. Each test is made once for each distinct text."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.io.arrays import Bools, Ints


class Texts(NamedTuple):
    """Row i holds `values[codes[i]]`."""

    values: pa.Array
    codes: Ints

    @classmethod
    def of(cls, column: pa.ChunkedArray) -> Texts:
        """Take a shard's column."""
        whole = column.combine_chunks()
        return cls(whole.dictionary, np.asarray(whole.indices).astype(np.intp))

    def normalised(self) -> Texts:
        """Spell the texts as the lexicon does: lower case, straight apostrophes, no spaces."""
        lowered = pc.replace_substring(pc.utf8_lower(self.values), "’", "'")
        return Texts(pc.replace_substring(lowered, " ", "_"), self.codes)

    def among(self, wanted: Collection[str]) -> Bools:
        """Say which rows hold one of these texts."""
        return self._where(pc.is_in(self.values, pa.array(list(wanted), pa.string())))

    def matching(self, pattern: str) -> Bools:
        """Say which rows hold a match of a regular expression."""
        return self._where(pc.match_substring_regex(self.values, pattern))

    def _where(self, fitting: pa.Array) -> Bools:
        values = np.asarray(fitting)
        found: Bools = values[self.codes] if values.any() else np.zeros(len(self.codes), bool)
        return found

    def at(self, rows: Ints | Bools) -> pa.Array:
        return self.values.take(self.codes[rows])

    def all(self) -> pa.Array:
        return self.values.take(self.codes)

    def joined(self, first: Ints, last: Ints, separator: str) -> pa.Array:
        """Join the texts in each span of rows, from `first` to `last` inclusive."""
        bounds = np.concatenate([[0], np.cumsum(last - first + 1)])
        spans = pa.ListArray.from_arrays(bounds, self.at(rows_of_spans(first, last)))
        return pc.binary_join(spans, separator)

    def replaced(self, rows: Ints | Bools, texts: pa.Array | list[str] | str) -> Texts:
        """Return a copy with other texts in some rows, or with one text in all of them."""
        new = pa.array([texts] if isinstance(texts, str) else texts, pa.string())
        codes = self.codes.copy()
        codes[rows] = len(self.values) + np.arange(len(new))
        return Texts(pa.concat_arrays([self.values, new]), codes)


def rows_of_spans(first: Ints, last: Ints) -> Ints:
    """List the rows of one span after another."""
    lengths = last - first + 1
    rows: Ints = np.arange(lengths.sum()) + np.repeat(last + 1 - np.cumsum(lengths), lengths)
    return rows
