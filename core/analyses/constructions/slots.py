"""A word's slots."""

from typing import NamedTuple

import numpy as np

from core.corpus.phrases import written
from core.io.arrays import Ints
from core.lexicon.lexicon import SIDES, Lexicon, Phrase, Side

GAP = "…"


class Slot(NamedTuple):
    """A word in a role, whatever fills the other place. `side` is where the word stands."""

    word: int
    role: str
    side: Side = "head"

    @property
    def open_side(self) -> Side:
        return "dependent" if self.side == "head" else "head"

    def phrase(self, filler: int) -> Phrase:
        return Phrase(self.word, self.word, self.role).having(self.open_side, filler)

    def label(self, lexicon: Lexicon) -> str:
        """Write the slot with a gap: drink …, or … of water."""
        words = {self.side: lexicon.label(self.word), self.open_side: GAP}
        head_first = bool(lexicon.role_head_first[lexicon.role_numbers[self.role]])
        return written(words["head"], words["dependent"], self.role, head_first)

    def title(self, lexicon: Lexicon) -> str:
        return f"{self.label(lexicon)} ({self.role})"

    def fillers(self, lexicon: Lexicon) -> tuple[Ints, Ints]:
        """Return the fillers that the lexicon lists, and their counts."""
        seen = lexicon.seen
        has = (seen.words(self.side) == self.word) & (seen.role == lexicon.role_numbers[self.role])
        return seen.words(self.open_side)[has], seen.frequency[has]


def slots_of(lexicon: Lexicon, word: int) -> dict[Slot, int]:
    """Return a word's slots with their listed tokens, the largest first."""
    seen, found = lexicon.seen, dict[Slot, int]()
    for side in SIDES:
        has = seen.words(side) == word
        tokens = np.bincount(seen.role[has], seen.frequency[has])
        found |= {Slot(word, lexicon.roles[at], side): int(n) for at, n in enumerate(tokens) if n}
    return dict(sorted(found.items(), key=lambda item: -item[1]))
