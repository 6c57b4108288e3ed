"""What every method of analogy is given: the stored vectors, and a batch of queries."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from core.arrays import Floats, Ints
from core.counts.lexicon import Lexicon, Phrases
from core.space.space import Space


class Queries(NamedTuple):
    """The phrases wanted, and the base of each: a stored phrase's position, or -1 for none."""

    base: Ints
    head: Ints
    dependent: Ints
    role: Ints


@dataclass(frozen=True)
class Inventory:
    """RelEmbs' unit vectors, split into words and phrases, with what each phrase is made of."""

    words: Floats
    phrases: Floats
    stored: Phrases
    roles: list[str]

    @classmethod
    def of(cls, lexicon: Lexicon, relemb: Space) -> "Inventory":
        words = lexicon.stored_words
        return cls(relemb.vectors[:words], relemb.vectors[words:], lexicon.stored, lexicon.roles)

    def queries(self, bases: Ints, targets: Ints) -> Queries:
        """Return the queries whose right answers are these stored phrases."""
        return Queries(bases, *(column[targets] for column in self.stored[:3]))


Method = Callable[[Inventory, Queries], Floats]
