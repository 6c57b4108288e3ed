"""A vector for any word or phrase: stored, taught, induced from its occurrences, or generated."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from core.analyses.lexicon.induction import can_induce, induce_all, induced
from core.io.arrays import Floats, unit
from core.lexicon.expressions import Expression, Item, Nested, main_word
from core.lexicon.lexicon import Lexicon
from core.lexicon.reading import Reading
from core.lexicon.suggestions import too_rare
from core.networks import inventory
from core.registry.model import Model

EVEN_COUNT = 15  # occurrences of a phrase that weigh as much as its generated vector


class Source(StrEnum):
    """Where a vector comes from."""

    STORED = "stored"
    INDUCED = "induced"
    GENERATED = "generated"
    TAUGHT = "taught"


@dataclass(frozen=True)
class Term:
    """A word or phrase with a unit vector in the phrase space. `basis` is what it was made from."""

    reading: Reading
    source: Source
    vector: Floats
    basis: str = ""

    @property
    def row(self) -> int | None:
        """The vector's row in the phrase space, if it is a stored one."""
        return self.reading.row if self.source is Source.STORED else None

    @property
    def as_word(self) -> inventory.Term:
        """What a method is given for it: a stored word's number, or else the vector."""
        is_stored_word = self.row is not None and not isinstance(self.reading.item, Expression)
        return self.reading.word if is_stored_word else self.vector


Taught = Mapping[Item, Term]
UNTAUGHT: Taught = frozendict()


def lacking(model: Model, item: Item, taught: Taught = UNTAUGHT) -> list[int]:
    """Return the words of an item for which no vector can be had."""
    if item in taught:
        return []
    if isinstance(item, Expression):
        return lacking(model, item.head, taught) + lacking(model, item.dependent, taught)
    return [] if item < model.lexicon.stored_words or can_induce(model, item) else [item]


def term(model: Model, item: Item, taught: Taught = UNTAUGHT) -> Term:
    """Return an item with the best vector that can be had, or raise why there is none."""
    if item in taught:
        return taught[item]
    reading = model.reader.reading(item)
    if reading.row is not None:
        return Term(reading, Source.STORED, model.phrase_space.vectors[reading.row])
    own = None if isinstance(item, Nested) else induced(model, item)
    if not isinstance(item, Expression):
        if own is None:
            raise too_rare(model.reader, reading)
        return Term(reading, Source.INDUCED, own, "from its contexts")
    made = _generated(model, item, taught)
    if own is None:
        return Term(reading, Source.GENERATED, made, "from its words")
    blend = unit(reading.frequency * own + EVEN_COUNT * made)
    return Term(reading, Source.INDUCED, blend, "from its contexts and its words")


def prepare(model: Model, items: Iterable[Item], taught: Taught = UNTAUGHT) -> None:
    """Search a model's text once for all the rare parts of some items, so that `term` need not."""
    parts = (part for item in items for part in _parts(item))
    simple = (part for part in parts if not isinstance(part, Nested) and part not in taught)
    induce_all(model, (part for part in simple if model.lexicon.row(part) is None))


def _parts(item: Item) -> list[Item]:
    if isinstance(item, Expression):
        return [item, *_parts(item.head), *_parts(item.dependent)]
    return [item]


def known_role(lexicon: Lexicon, expression: Expression) -> str:
    """Return an expression's role; or, if the model lacks it, the commonest one of its head."""
    if expression.role in lexicon.role_numbers:
        return expression.role
    stored, own = lexicon.stored, lexicon.stored.of_head(main_word(expression))
    return lexicon.roles[np.bincount(stored.role[own] if len(own) else stored.role).argmax()]


def _generated(model: Model, expression: Expression, taught: Taught) -> Floats:
    """Sum addition and the exemplar network's answer without a base."""
    head, dependent = (
        term(model, side, taught) for side in (expression.head, expression.dependent)
    )
    added = unit(head.vector + dependent.vector)
    if "exemplar" not in model.methods:
        return added
    nothing, role = np.zeros_like(added), known_role(model.lexicon, expression)
    words = head.as_word, dependent.as_word
    query = model.inventory.query(nothing, (nothing, nothing), words, role)
    return unit(added + unit(model.exemplar(model.inventory, query)[0]))
