"""Vectors for any phrases whose two words have one, with no base given."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from core.io.arrays import Floats, Ints, top, unit
from core.lexicon.lexicon import Phrase, Side
from core.networks.inventory import Queries
from core.registry.model import Model

BEST = ("add", "exemplar")
BASELESS = (*BEST, "mean")
STORED_SHARE = 0.3


def best_bases(
    model: Model, phrase: Phrase, k: int, swap: Side = "dependent"
) -> tuple[Ints, Floats]:
    """Return the stored phrases that differ from this one in one word, the likest word first."""
    inventory, swaps_head = model.inventory, swap == "head"
    kept, new = phrase[1::-1] if swaps_head else phrase[:2]
    holding, is_head = inventory.holding(kept)
    others = getattr(inventory.stored, swap)[holding]
    fits = (
        (inventory.stored.role[holding] == model.lexicon.role_numbers[phrase.role])
        & (is_head != swaps_head)
        & (others != new)
    )
    cosines = inventory.words[others[fits]] @ inventory.words[new]
    best = top(cosines, k)
    return holding[fits][best], cosines[best]


class Generated:
    """Some phrases' unit vectors by any method. Bases are found once, and no method runs twice."""

    def __init__(self, model: Model, phrases: Sequence[Phrase]) -> None:
        self.model, self.phrases = model, phrases
        self._made: dict[str, Floats] = {}

    def by(self, method: str) -> Floats:
        """Generate each vector from its best base, and never from the stored phrase itself.

        A row is NaN where the method needs a base and the slot has none.
        """
        if method not in self._made:
            made = unit(self.model.method(method)(self.model.inventory, self._queries))
            made[(self._queries.base < 0) & (method not in BASELESS)] = np.nan
            self._made[method] = made
        return self._made[method]

    def best(self) -> Floats:
        """Return the sum of addition, the exemplar network and a little of any stored vector."""
        vectors = np.sum([self.by(name) for name in BEST if name in self.model.methods], axis=0)
        for vector, row in zip(vectors, map(self.model.lexicon.row, self.phrases), strict=True):
            if row is not None:
                vector += STORED_SHARE * self.model.phrase_space.vectors[row]
        return unit(vectors)

    @cached_property
    def _queries(self) -> Queries:
        model, roles = self.model, self.model.lexicon.role_numbers
        rows = [
            (next(iter(best_bases(model, each, 1)[0]), -1), *each[:2], roles[each.role])
            for each in self.phrases
        ]
        return model.inventory.ask(*np.array(rows, np.int64).reshape(-1, 4).T)
