"""One analogy, from what the user typed to each method's answer."""

from dataclasses import dataclass

import numpy as np

from core.analogy.inventory import Queries
from core.analogy.splits import BLIND, VALIDATION
from core.arrays import Floats, unit
from core.counts.lexicon import Phrase
from core.errors import UserError
from core.evaluation.held_out import rank
from core.registry.model import Model
from core.space.reading import Reading
from core.space.suggestions import usable


@dataclass(frozen=True)
class Question:
    """What would `target` mean, by analogy with the stored phrase `base`?"""

    model: Model
    base: Phrase
    target: Phrase

    def __post_init__(self) -> None:
        if self.base == self.target:
            raise UserError(f"“{self.label(self.base)}” is the base itself. Type another argument.")

    def label(self, item: int | Phrase) -> str:
        return self.model.lexicon.label(item)

    def position(self, phrase: Phrase) -> int | None:
        """Return a phrase's position among the stored phrases, if it is one."""
        row = self.model.lexicon.row(phrase)
        return None if row is None else row - self.model.lexicon.stored_words

    @property
    def queries(self) -> Queries:
        role = self.model.lexicon.roles.index(self.target.role)
        wanted = (self.position(self.base), self.target.head, self.target.dependent, role)
        return Queries(*(np.array([number]) for number in wanted))

    @property
    def swapped(self) -> tuple[int, int]:
        """The word that goes and the word that comes."""
        if self.base.head != self.target.head:
            return self.base.head, self.target.head
        return self.base.dependent, self.target.dependent

    @property
    def base_vector(self) -> Floats:
        vector: Floats = self.model.inventory.phrases[self.queries.base[0]]
        return vector

    @property
    def inputs(self) -> dict[int, str]:
        """The rows of the question's own terms, with what each is."""
        terms: dict[int | Phrase, str] = {
            self.target.head: "new head",
            self.target.dependent: "new argument",
            self.base.head: "head",
            self.base.dependent: "old argument",
            self.base: "base",
            self.target: "target",
        }
        rows = {self.model.lexicon.row(item): part for item, part in terms.items()}
        return {row: part for row, part in rows.items() if row is not None}

    def similarities(self, vector: Floats, phrase: Phrase) -> tuple[float, float]:
        """Return simHead and simDep: a unit vector's cosines with a phrase's two words."""
        head, dependent = self.model.inventory.words[[phrase.head, phrase.dependent]] @ vector
        return float(head), float(dependent)


@dataclass(frozen=True)
class Answer:
    """One method's unit vector, with its cosine with every row of RelEmbs.

    Where the target is stored, `rank` is its place among all stored phrases.
    """

    method: str
    vector: Floats
    cosines: Floats
    rank: int | None
    cosine: float | None


def bases(model: Model, text: str, role: str = "") -> list[Reading]:
    """Return the stored phrases that a typed base can be, commonest first."""
    return usable(model.reader, text, model.reader.phrases(text), role)


def arguments(model: Model, text: str, replaced: int, pos: str = "") -> list[Reading]:
    """Return the words that a typed argument can be, those like the replaced word first."""
    return usable(model.reader, text, model.reader.words(text, model.lexicon.pos(replaced)), pos)


def ask(model: Model, base: str, argument: str, role: str = "", pos: str = "") -> Question:
    """Read a typed base and a new dependent, taking the likeliest reading of each."""
    phrase = bases(model, base, role)[0].phrase
    word = arguments(model, argument, phrase.dependent, pos)[0].word
    return Question(model, phrase, phrase._replace(dependent=word))


def answers(question: Question, methods: list[str]) -> list[Answer]:
    """Generate the target by each method, and compare it with everything stored."""
    model, target = question.model, question.position(question.target)
    vectors = unit(
        np.vstack([model.method(name)(model.inventory, question.queries) for name in methods])
    )
    cosines = model.space("relemb").cosines(vectors)
    found = []
    for name, vector, row in zip(methods, vectors, cosines, strict=True):
        phrases = row[model.lexicon.stored_words :]
        place = None if target is None else int(rank(phrases[None], np.array([target]))[0])
        found.append(
            Answer(name, vector, row, place, None if target is None else float(phrases[target]))
        )
    return found


def exposure(question: Question) -> str | None:
    """Say whether training saw a stored target."""
    target = question.position(question.target)
    if target is None:
        return None
    splits = question.model.splits
    if name := {BLIND: "the blind set", VALIDATION: "the validation share"}.get(
        splits.share[target]
    ):
        return f"No network saw it in training: it is in {name}."
    if any(target in side for side in splits.sets["training"]):
        return "The networks saw it in training, so their ranks flatter them."
    return "It was in none of ANNE's training pairs."
