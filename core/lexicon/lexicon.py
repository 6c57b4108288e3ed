"""The lemmas, forms and phrases of a corpus, with their counts."""

from functools import cached_property, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.corpus.phrases import written
from core.io.arrays import Bools, Floats, Ints
from core.lexicon import naming, storage
from core.lexicon.words import Words
from core.vectors.vocabulary import Vocabulary

CONTEXT_CLASSES = ("NOUN", "VERB", "ADJ")
OPEN_CLASSES = (*CONTEXT_CLASSES, "ADV", "PROPN")
LOOKUPS_KEPT = 20_000  # reading one typed phrase asks about the same few words many times

Side = Literal["dependent", "head"]
SIDES: tuple[Side, Side] = ("dependent", "head")


class Phrase(NamedTuple):
    """Two words, by their numbers in the lexicon, and the role that links them."""

    head: int
    dependent: int
    role: str

    def having(self, side: Side, word: int) -> Phrase:
        """Return the phrase with another head or dependent."""
        return self._replace(head=word) if side == "head" else self._replace(dependent=word)


class Phrases(NamedTuple):
    """Phrases as columns, sorted by head, dependent and role. `role` indexes `Lexicon.roles`."""

    head: Ints
    dependent: Ints
    role: Ints
    frequency: Ints
    head_first: Bools

    def words(self, side: Side) -> Ints:
        """Return the heads or the dependents."""
        return self.head if side == "head" else self.dependent

    def of_head(self, head: int) -> Ints:
        """Return the positions of the phrases with this head."""
        found = _run(self.head, head)
        return np.arange(found.start, found.stop)

    def of_slot(self, head: int, role: int) -> Ints:
        """Return the positions of the phrases with this head and role."""
        positions = self.of_head(head)
        return positions[np.flatnonzero(self.role[positions] == role)]


class Lexicon(Words):
    """Words and their phrases. The stored phrases take the rows of RelEmbs after the words."""

    def __init__(
        self, words: pa.Table, forms: pa.Table, phrases: pa.Table, **extras: pa.Table
    ) -> None:
        super().__init__(words, forms, **extras)
        self.phrases = phrases
        role = phrases["role"].unify_dictionaries().combine_chunks()
        self.roles: list[str] = role.dictionary.to_pylist()
        self.role_numbers = {name: number for number, name in enumerate(self.roles)}
        columns = [phrases["head"], phrases["dependent"], role.indices]
        self.seen = Phrases(*map(np.asarray, [*columns, phrases["count"], phrases["head_first"]]))
        stored = np.flatnonzero(phrases["stored"])
        self.stored = Phrases._make(column[stored] for column in self.seen)
        self._filler_shares: dict[str, Floats] = {}
        lookups = "lemma pos spelled analyses count omitted_hapaxes _as_mostly_tagged"
        for name in lookups.split():
            setattr(self, name, lru_cache(LOOKUPS_KEPT)(getattr(self, name)))

    @classmethod
    def load(cls, *folders: Path) -> Lexicon:
        """Read a model's part `lexicon`, and its part `wordings` if it has one."""
        return cls(**storage.read(*folders))

    def save(self, folder: Path, level: int = 3) -> None:
        """Write the part `lexicon`, at a zstd level."""
        extras = {name: table for name, table in self.extras.items() if name != "wordings"}
        tables = {"words": self.words, "forms": self.forms, "phrases": self.phrases}
        storage.write(tables | extras, folder, level)

    @cached_property
    def is_context(self) -> Bools:
        """For each word with a vector, whether it serves as a context."""
        tags = self.words["pos"][: self.stored_words]
        return np.asarray(pc.is_in(tags, pa.array(CONTEXT_CLASSES)))

    def filler_shares(self, role: str) -> Floats:
        """Return each word's share of all the dependents in a role."""
        if role not in self._filler_shares:
            has = np.flatnonzero(self.seen.role == self.role_numbers[role])
            counts = np.bincount(
                self.seen.dependent[has], self.seen.frequency[has], len(self.words)
            )
            self._filler_shares[role] = (counts / max(counts.sum(), 1)).astype(np.float32)
        return self._filler_shares[role]

    @cached_property
    def unseen(self) -> str:
        """What can be said of a phrase that the lexicon lacks."""
        once = "" if self.has_hapaxes else " (or only once, which this model does not record)"
        return f"never seen in this corpus{once}"

    def left_out(self, phrase: Phrase) -> str:
        """Name the kind of a phrase if that kind was not counted, and else return ""."""
        head, dependent = (self._as_mostly_tagged(word) for word in phrase[:2])
        return self.patterns.left_out(phrase.role, head, dependent)

    def absence(self, phrase: Phrase) -> str:
        """Say that a phrase was never seen, or that it is of a kind that was not counted."""
        kind = self.left_out(phrase)
        return f"not counted, since this model leaves out {kind}" if kind else self.unseen

    def surface(self, item: int | Phrase) -> str:
        """Return a stored phrase's commonest wording (open the door), or else the item's label."""
        if not isinstance(item, Phrase):
            return self._usual_spelling(item)
        head, dependent = map(self._usual_spelling, item[:2])
        return self._wording(item) or written(head, dependent, item.role, self.head_first(item))

    def _wording(self, phrase: Phrase) -> str | None:
        position = self.position(self.stored, phrase)
        if position is None or "wordings" not in self.extras:
            return None
        wording: str | None = self.extras["wordings"]["surface"][position].as_py()
        return wording

    def omitted_hapaxes(self, role: str, side: Side) -> tuple[Ints, Ints]:
        """Return heads or dependents, and how many phrases of each a compact lexicon leaves out."""
        if "omitted" not in self.extras:
            return np.zeros(0, int), np.zeros(0, int)
        rows = self.extras["omitted"].filter(
            (pc.field("side") == side) & (pc.field("role") == role)
        )
        return np.asarray(rows["word"]), np.asarray(rows["count"])

    def row(self, item: int | Phrase) -> int | None:
        """Return the row of a word's or phrase's vector, or None if it has none."""
        if not isinstance(item, Phrase):
            return item if item < self.stored_words else None
        position = self.position(self.stored, item)
        return None if position is None else self.stored_words + position

    def item(self, row: int) -> int | Phrase:
        """Return the word or phrase in a row of RelEmbs."""
        return row if row < self.stored_words else self.phrase(self.stored, row - self.stored_words)

    def phrase(self, among: Phrases, position: int) -> Phrase:
        head, dependent, role = (int(column[position]) for column in among[:3])
        return Phrase(head, dependent, self.roles[role])

    def count(self, item: int | Phrase) -> int:
        """Return how often the corpus has a word or phrase."""
        if not isinstance(item, Phrase):
            return int(self.word_counts[item])
        position = self.position(self.seen, item)
        return 0 if position is None else int(self.seen.frequency[position])

    def head_first(self, phrase: Phrase) -> bool:
        """Say whether the head mostly comes first: in this phrase, or else in its role."""
        position = self.position(self.seen, phrase)
        if position is None:
            return bool(self.role_head_first[self.role_numbers[phrase.role]])
        return bool(self.seen.head_first[position])

    @cached_property
    def head_first_shares(self) -> Floats:
        """For each role, the share of its occurrences in phrases whose head mostly comes first.

        One of each order is added, so that a few occurrences rule out neither.
        """
        seen = self.seen
        counts = np.bincount(2 * seen.role + seen.head_first, seen.frequency, 2 * len(self.roles))
        shares: Floats = (counts[1::2] + 1) / (counts[::2] + counts[1::2] + 2)
        return shares

    @cached_property
    def role_head_first(self) -> Bools:
        return self.head_first_shares >= 0.5

    def label(self, item: int | Phrase) -> str:
        """Write a word or phrase as a linguist would: give up, area of technology."""
        if not isinstance(item, Phrase):
            return self.lemma(item).replace("_", " ")
        head, dependent = self.label(item.head), self.label(item.dependent)
        return written(head, dependent, item.role, self.head_first(item))

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """The rows of RelEmbs."""
        stored = self.phrases.filter(self.phrases["stored"])
        return naming.vocabulary(self.words[: self.stored_words], stored)

    @cached_property
    def frequencies(self) -> Ints:
        """The count of each row of RelEmbs."""
        return np.concatenate([self.word_counts[: self.stored_words], self.stored.frequency])

    def position(self, among: Phrases, phrase: Phrase) -> int | None:
        """Return where a phrase stands among the seen or the stored ones."""
        of_head = _run(among.head, phrase.head)
        pair = _run(among.dependent[of_head], phrase.dependent)
        for position in range(of_head.start + pair.start, of_head.start + pair.stop):
            if self.roles[among.role[position]] == phrase.role:
                return position
        return None


def _run(ordered: Ints, value: int) -> slice:
    """Return where a sorted array has a value."""
    return slice(*ordered.searchsorted(np.array([value, value + 1], ordered.dtype)).tolist())
