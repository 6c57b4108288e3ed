"""Expressions of any length: a word, a phrase, or a phrase with a phrase inside it."""

from dataclasses import dataclass

from core.corpus.phrases import written
from core.lexicon.lexicon import Lexicon, Phrase, Side


@dataclass(frozen=True)
class Nested:
    """A phrase whose head or dependent is itself a phrase: turn + (blind eye)."""

    head: Item
    dependent: Item
    role: str


Expression = Phrase | Nested
Item = int | Expression


def having(expression: Expression, side: Side, item: Item) -> Expression:
    """Return an expression with another head or dependent."""
    head = item if side == "head" else expression.head
    dependent = item if side == "dependent" else expression.dependent
    if isinstance(head, Expression) or isinstance(dependent, Expression):
        return Nested(head, dependent, expression.role)
    return Phrase(head, dependent, expression.role)


def main_word(item: Item) -> int:
    """Return the word that all the others depend on."""
    return main_word(item.head) if isinstance(item, Expression) else item


def outline(expression: Expression) -> Phrase:
    """Return the phrase of an expression's two main words: turn eye."""
    return Phrase(main_word(expression.head), main_word(expression.dependent), expression.role)


def words_of(item: Item) -> list[int]:
    """Return all the words of an item."""
    return (
        words_of(item.head) + words_of(item.dependent) if isinstance(item, Expression) else [item]
    )


def links_of(item: Item) -> list[Phrase]:
    """Return all the two-word phrases of an item."""
    if not isinstance(item, Expression):
        return []
    return [outline(item), *links_of(item.head), *links_of(item.dependent)]


def replaced(item: Item, old: Item, new: Item) -> Item:
    """Return an item with `new` wherever it has `old`."""
    if item == old or not isinstance(item, Expression):
        return new if item == old else item
    with_head = having(item, "head", replaced(item.head, old, new))
    return having(with_head, "dependent", replaced(item.dependent, old, new))


def label(lexicon: Lexicon, item: Item) -> str:
    """Write an item in lemmas, even if its role is one that the lexicon lacks."""
    if not isinstance(item, Expression):
        return lexicon.label(item)
    main = outline(item)
    head_first = lexicon.pos(main.head) != "ADJ" or item.role != "advmod"
    if item.role in lexicon.role_numbers:
        head_first = lexicon.head_first(main)
    return written(label(lexicon, item.head), label(lexicon, item.dependent), item.role, head_first)
