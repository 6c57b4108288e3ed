"""Vectors for any phrases whose two words have one, with no base given."""

from collections.abc import Sequence

import numpy as np

from core.analogy.inventory import Queries
from core.arrays import Floats, Ints, top, unit
from core.counts.lexicon import Phrase
from core.registry.model import Model

BASELESS = ("add", "exemplar")


def best_bases(model: Model, phrase: Phrase, k: int) -> tuple[Ints, Floats]:
    """Return the other stored phrases of a phrase's slot with the nearest dependents, and how near."""
    stored, words = model.lexicon.stored, model.inventory.words
    slot = stored.of_slot(phrase.head, model.lexicon.roles.index(phrase.role))
    slot = slot[stored.dependent[slot] != phrase.dependent]
    cosines = words[stored.dependent[slot]] @ words[phrase.dependent]
    best = top(cosines, k)
    return slot[best], cosines[best]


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
    """Return the product's best unit vector for each phrase, stored or not."""
    return generated(model, phrases, "exemplar" if "exemplar" in model.methods else "add")
