"""Reading a phrase whose fit is asked for, in a given role if there is one."""

from functools import partial
from itertools import product
from typing import NamedTuple

from core.analyses.analogy import asking
from core.analyses.analogy.notes import CLASSES
from core.analyses.analogy.vectors import lacking
from core.analyses.constructions.slots import Slot
from core.corpus.patterns import CURRENT, marker
from core.errors import UserError
from core.lexicon.expressions import Expression, having, outline
from core.lexicon.forms import MIN_SHARE
from core.lexicon.lexicon import Phrase, Side
from core.registry.model import Model

ROLE_NAMES = {
    "dobj": "obj",
    "object": "obj",
    "subj": "nsubj",
    "subject": "nsubj",
    "adjective": "amod",
    "adverb": "advmod",
    "nn": "compound",
}


class Read(NamedTuple):
    """A typed phrase's likeliest reading, if any, and what stands in its way."""

    expression: Expression | None
    note: str = ""


def role_named(name: str) -> str:
    """Return a role's name in Universal Dependencies, or "" for none."""
    role = name.strip().lower()
    role = ROLE_NAMES.get(role, role)
    if role and role.partition(":")[0] not in CURRENT.classes:
        raise UserError(
            f"“{name[:40]}” is no role. Write obj, nsubj, amod, compound, advmod, xcomp or conj, or"
            " one with a preposition, such as obl:in or nmod:of."
        )
    return role


def read(model: Model, text: str, role: str = "") -> Read:
    """Read as the Analogy page does. But two words with a role take that role, however odd."""
    if not text.strip():
        return Read(None, "The phrase is empty.")
    try:
        pair = _pair(model, text, role)
        if pair and not _misfits(model, pair):
            return Read(pair)
        return _likeliest(model, text, role, pair)
    except UserError as error:
        return Read(None, str(error))


def in_slot(model: Model, slot: Slot, text: str) -> Read:
    """Put a typed word or phrase in a slot, in the class that the slot takes if it can be that."""
    classes = _classes(slot.role)[slot.open_side]
    try:
        tokens = model.reader.tokens(text)
        words = _words(model, tokens[0], classes) if len(tokens) == 1 else []
        filler = words[0] if words else asking.items(model, text)[0].item
    except UserError as error:
        return Read(None, str(error))
    expression = having(slot.phrase(slot.word), slot.open_side, filler)
    return Read(expression, _misfits(model, outline(expression)))


def _likeliest(model: Model, text: str, role: str, pair: Phrase | None) -> Read:
    try:
        return Read(asking.phrases(model, text, role)[0].expression)
    except UserError:
        if pair is None:
            raise
    return Read(pair, _misfits(model, pair))


def _pair(model: Model, text: str, role: str) -> Phrase | None:
    """Read two words in a role's usual order, unless only the other order suits their classes."""
    lexicon, tokens = model.lexicon, model.reader.tokens(text)
    if role not in lexicon.role_numbers or marker(role) or len(tokens) != 2:
        return None
    forms = tokens if lexicon.role_head_first[lexicon.role_numbers[role]] else tokens[::-1]
    orders = []
    for order in (forms, forms[::-1]):
        heads, dependents = map(partial(_words, model), order, _classes(role).values(), strict=True)
        phrases = (Phrase(head, dependent, role) for head, dependent in product(heads, dependents))
        orders.append(max(phrases, key=lexicon.count, default=None))
    usual, other = orders
    is_turned = other and not _misfits(model, other) and (not usual or _misfits(model, usual))
    return other if is_turned else usual


def _words(model: Model, form: str, classes: set[str]) -> list[int]:
    """Return a form's words of these classes, the likeliest first; or else its commonest word."""
    lexicon, shares = model.lexicon, model.reader.forms.shares(form)
    stored = [word for word in shares if word < lexicon.stored_words]
    likely = [word for word in shares if shares[word] >= MIN_SHARE]
    if model.reader.is_filler(form):  # "have" and "will" are content words too; "the" is not
        return [word for word in stored if word in likely and lexicon.pos(word) in classes]
    fitting = [word for word in stored if lexicon.pos(word) in classes] or [
        word for word in likely if lexicon.pos(word) in classes and not lacking(model, word)
    ]
    fitting.sort(key=lambda word: (word not in likely, lexicon.pos(word) == "PROPN"))
    return fitting or [word for word in stored if word in likely][:1]


def _classes(role: str) -> dict[Side, set[str]]:
    """Return the classes of a role's heads and of its dependents. A name counts as a noun."""
    heads, dependents = (
        {*side, "PROPN"} if "NOUN" in side else set(side)
        for side in zip(*CURRENT.classes[role.partition(":")[0]], strict=True)
    )
    return {"head": heads, "dependent": dependents}


def _misfits(model: Model, phrase: Phrase) -> str:
    """Name the words of a phrase whose class does not suit their place, if any."""
    lexicon = model.lexicon
    words = {getattr(phrase, side): classes for side, classes in _classes(phrase.role).items()}
    return " ".join(
        f"“{lexicon.label(word)}” is read as"
        f" {CLASSES.get(lexicon.pos(word), 'a function word')}, which cannot stand there."
        for word, classes in words.items()
        if lexicon.pos(word) not in classes
    )
