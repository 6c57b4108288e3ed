"""Vectors for any phrases whose two words have one, with no base given."""

from collections.abc import Sequence

import numpy as np

from core.analogy.inventory import Queries
from core.arrays import Floats, Ints, top, unit
from core.counts.lexicon import Phrase, Side
from core.registry.model import Model

BASELESS = ("add", "exemplar")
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
        (inventory.stored.role[holding] == inventory.roles.index(phrase.role))
        & (is_head != swaps_head)
        & (others != new)
    )
    cosines = inventory.words[others[fits]] @ inventory.words[new]
    best = top(cosines, k)
    return holding[fits][best], cosines[best]


def generated(model: Model, phrases: Sequence[Phrase], method: str) -> Floats:
    """Generate unit vectors, each from its best base and never from the stored phrase itself.

    A row is NaN where the method needs a base and the slot has none.
    """
    roles = model.lexicon.roles
    rows = [
        (next(iter(best_bases(model, phrase, 1)[0]), -1), *phrase[:2], roles.index(phrase.role))
        for phrase in phrases
    ]
    queries = Queries(*np.array(rows, np.int64).reshape(-1, 4).T)
    vectors = unit(model.method(method)(model.inventory, queries))
    return vectors if method in BASELESS else np.where(queries.base[:, None] < 0, np.nan, vectors)


def best(model: Model, phrases: Sequence[Phrase]) -> Floats:
    """Return each phrase's best vector in RelEmbs: addition, plus the exemplar network's vector,
    plus a little of the stored one where there is one."""
    made = [generated(model, phrases, name) for name in BASELESS if name in model.methods]
    vectors = np.sum(made, axis=0)
    for vector, row in zip(vectors, map(model.lexicon.row, phrases), strict=True):
        if row is not None:
            vector += STORED_SHARE * model.space("relemb").vectors[row]
    return unit(vectors)
