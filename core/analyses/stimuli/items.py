"""Reading each row of a sheet as an analogy, or saying why it is none."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache, partial

import pandas as pd

from core.analyses.analogy import asking, notes
from core.analyses.analogy.question import Question, SameAsBaseError
from core.analyses.analogy.vectors import UNTAUGHT, Taught, prepare
from core.errors import UserError
from core.lexicon.lexicon import OPEN_CLASSES
from core.lexicon.reading import Reading, State
from core.lexicon.suggestions import NoVectorError
from core.registry.model import Model
from core.vectors.finder import Finder

REQUIRED = ("base", "argument")
OK = "ok"
READINGS = (
    "base_read",
    "role",
    "phrase_type",
    "base_frequency",
    "base_source",
    "target",
    "argument_pos",
    "argument_source",
    "target_state",
    "target_frequency",
)
PHRASE_TYPES = {"VERB": "verbal", "NOUN": "nominal"}

_PROBLEMS = {State.UNKNOWN: "unknown", State.RARE: "too rare"}
_CHOSEN_READING = re.compile(r"(.+)\(([\w:]+)\)")


@dataclass(frozen=True)
class Item:
    """A row's status, with its question if it has one."""

    status: str
    note: str = ""
    suggestions: str = ""
    question: Question | None = None


def read_items(model: Model, sheet: pd.DataFrame, taught: Taught = UNTAUGHT) -> list[Item]:
    """Read every row, in order. A base that recurs is read once."""
    base_of, items = cache(partial(read_base, model, taught=taught)), []
    labels = Finder(model.phrase_space.vocabulary.table["label"].combine_chunks())
    for typed, argument in zip(sheet["base"], sheet["argument"], strict=True):
        base = _plainly_stored(model, typed, labels) or base_of(typed)
        if isinstance(base, Item):
            items.append(_with_argument_problem(model, base, argument, taught))
        else:
            items.append(_ask(model, base, argument, taught))
    questions = [item.question for item in items if item.question]
    sides = (part for each in questions for part in (each.whole_base, each.whole_target.dependent))
    prepare(model, sides, taught)
    return list(map(_with_cautions, items, sheet["argument"], strict=True))


def read_base(model: Model, text: str, taught: Taught = UNTAUGHT) -> Reading | Item:
    """Return a typed base's likeliest reading, or its problem."""
    try:
        return asking.phrases(model, *_with_reading(text, model.lexicon.roles), taught)[0]
    except UserError as error:
        return _problem("base", text, error)


def describe(question: Question) -> dict[str, str | int]:
    """Say how a row was read, where its vectors come from, and what the corpus has of it."""
    lexicon, target = question.model.lexicon, question.target_reading
    base, argument = question.terms["base"], question.terms["dependent"]
    return {
        "base_read": base.reading.label,
        "role": base.reading.role,
        "phrase_type": PHRASE_TYPES.get(lexicon.pos(question.base.head), "other"),
        "base_frequency": base.reading.frequency,
        "base_source": base.source.value,
        "target": target.label,
        "argument_pos": lexicon.pos(question.target.dependent),
        "argument_source": argument.source.value,
        "target_state": target.state.value,
        "target_frequency": target.frequency,
    }


def _plainly_stored(model: Model, text: str, labels: Finder) -> Reading | None:
    """Spare the reader a stored phrase's own label, unless a part of it could be something else.

    *Left field* could be *leave field*, and *in book tell* could be *book tell*.
    """
    lexicon, reader, rows, tokens = model.lexicon, model.reader, labels.rows(text), text.split()
    if len(rows) != 1 or rows[0] < lexicon.stored_words or reader.forms.tag(tokens[0]) == "ADP":
        return None
    is_plain = all(lexicon.lemma(word) == each for each in tokens for word in reader.look_up(each))
    return reader.reading(lexicon.item(rows[0])) if is_plain else None


def _ask(model: Model, base: Reading, text: str, taught: Taught) -> Item:
    argument, pos = _with_reading(text, OPEN_CLASSES)
    try:
        swap = asking.arguments(model, base.expression, argument, pos, "dependent", taught)[0]
        return Item(OK, question=Question(model, base.expression, swap.target, taught))
    except SameAsBaseError:
        return Item("same as base", "With this argument, it is the base itself.")
    except UserError as error:
        return _problem("argument", text, error)


def _with_cautions(item: Item, argument: str) -> Item:
    """Add what a row's reader should know. Only here are its vectors needed."""
    if not (question := item.question):
        return item
    try:
        cautions, of_all = notes.cautions(question), notes.size_caution(question.model)
    except UserError as error:
        return _problem("argument", argument, error)
    return replace(item, note=" ".join(each for each in cautions if each not in of_all))


def _with_argument_problem(model: Model, base: Item, text: str, taught: Taught) -> Item:
    """Add the argument's problem, if any, to the base's, so that one round puts both right."""
    try:
        asking.items(model, *_with_reading(text, OPEN_CLASSES), taught)
    except UserError as error:
        argument = _problem("argument", text, error)
        offer = f" For that, try: {argument.suggestions}." if argument.suggestions else ""
        return replace(base, note=f"{base.note} {argument.note}{offer}")
    return base


def _with_reading(text: str, known: Collection[str]) -> tuple[str, str]:
    """Split off a reading chosen as in “fish market (compound)”."""
    match = _CHOSEN_READING.fullmatch(text)
    if match and match[2].lower() in map(str.lower, known):
        return match[1], match[2]
    return text, ""


def _problem(column: str, text: str, error: UserError) -> Item:
    if not text:
        return Item(f"{column} missing", f"The {column} is empty.")
    if isinstance(error, NoVectorError):
        status = f"{column} {_PROBLEMS.get(error.state, 'unreadable')}"
        return Item(status, error.reason, ", ".join(error.suggestions))
    return Item(f"{column} unreadable", str(error))
