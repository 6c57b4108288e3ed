"""Choosing the rare words and phrases whose contexts are worth keeping, and counting those."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from core.corpus import shards
from core.io.arrays import Bools, Floats, Ints, top
from core.lexicon import counting
from core.lexicon.bags import phrase_bags
from core.lexicon.cooccurrences import Cooccurrences
from core.lexicon.lexicon import OPEN_CLASSES, Lexicon
from core.lexicon.rare import RareContexts
from core.lexicon.stream import Encoder

MIN_WORD_COUNT, MIN_NAME_COUNT, MIN_PHRASE_COUNT = 5, 25, 3
MAX_PHRASES = {"compound": 70_000, "amod": 40_000, "obj": 20_000, "obl": 5_000}
MAX_CONTEXTS = 24


class RareCounter:
    """Counts the chosen items' contexts as training would. It can be sent to other processes."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._is_rare, phrases = _rare_words(lexicon), _associated_phrases(lexicon)
        words = len(lexicon.words)
        self.items = np.flatnonzero(np.concatenate([self._is_rare, phrases]))
        # In a lexicon that stored every word and these phrases, they would have these rows.
        self._rows = np.flatnonzero(np.concatenate([self._is_rare, phrases[phrases]]))
        stored = (_marked(lexicon.words, np.ones(words, bool)), _marked(lexicon.phrases, phrases))
        self._encoder = Encoder(Lexicon(stored[0], lexicon.forms, stored[1]))
        self._is_context = np.pad(lexicon.is_context, (0, words - lexicon.stored_words))
        self._shape = (words + int(phrases.sum()), lexicon.stored_words)

    def count_files(self, paths: Sequence[Path]) -> csr_array:
        """Return a row for each item, and a column for each word that has a vector."""
        return counting.total(map(self._count, paths))[self._rows]

    def _count(self, path: Path) -> csr_array:
        tokens = self._encoder.encode(shards.read(path))
        known, words = tokens["word"] >= 0, tokens["word"]
        bags = phrase_bags(tokens, known & self._is_rare[words], known & self._is_context[words])
        return counting.matrix(bags, self._shape)

    def most_telling(self, counts: csr_array, lexicon: Lexicon) -> RareContexts:
        """Keep those contexts of each item that it has most often and the corpus least."""
        rows = np.repeat(np.arange(len(self.items)), np.diff(counts.indptr))
        rarity = np.log(lexicon.word_counts.sum() / lexicon.word_counts[counts.indices])
        order = np.lexsort((-(counts.data * rarity), rows))  # the counts are unsigned
        counts.data[order[np.arange(len(rows)) - counts.indptr[rows] >= MAX_CONTEXTS]] = 0
        counts.eliminate_zeros()
        frequencies = np.concatenate([lexicon.word_counts, lexicon.seen.frequency])[self.items]
        return RareContexts(self.items, Cooccurrences.of(counts, frequencies.astype(np.int32)))


def _rare_words(lexicon: Lexicon) -> Bools:
    words = lexicon.words
    needed = np.where(pc.equal(words["pos"], "PROPN"), MIN_NAME_COUNT, MIN_WORD_COUNT)
    is_content = np.asarray(pc.is_in(words["pos"], pa.array(OPEN_CLASSES)))
    is_spelt = np.asarray(pc.match_substring_regex(words["lemma"], r"^\pL[\pL\pM_'-]*$"))
    return is_content & is_spelt & (lexicon.word_counts >= needed) & ~np.asarray(words["stored"])


def _associated_phrases(lexicon: Lexicon) -> Bools:
    """Mark the unstored phrases that most exceed their expected count, in the roles of idioms."""
    seen, chosen = lexicon.seen, np.zeros(len(lexicon.phrases), bool)
    has_words = np.maximum(seen.head, seen.dependent) < lexicon.stored_words
    usable = has_words & (seen.frequency >= MIN_PHRASE_COUNT)
    usable &= ~np.asarray(lexicon.phrases["stored"])
    kinds = np.array([role.partition(":")[0] for role in lexicon.roles])
    for kind, max_phrases in MAX_PHRASES.items():
        rows = np.flatnonzero((kinds == kind)[seen.role])
        strength = _local_information(seen.head[rows], seen.dependent[rows], seen.frequency[rows])
        chosen[rows[top(np.where(usable[rows], strength, -np.inf), max_phrases)]] = True
    return chosen


def _local_information(heads: Ints, dependents: Ints, counts: Ints) -> Floats:
    """Return O · log(O / E) for each phrase (Evert 2005)."""
    totals = np.bincount(heads, counts)[heads] * np.bincount(dependents, counts)[dependents]
    strength: Floats = np.log(counts / totals * float(counts.sum())) * counts.astype(float)
    return strength


def _marked(table: pa.Table, stored: Bools) -> pa.Table:
    return table.set_column(table.column_names.index("stored"), "stored", pa.array(stored))
