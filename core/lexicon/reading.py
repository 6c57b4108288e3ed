"""Reading what users type against a model's own inventory. Nothing is parsed."""

from dataclasses import dataclass
from enum import StrEnum
from typing import cast

from core.errors import UserError
from core.lexicon.expressions import (
    Expression,
    Item,
    Nested,
    label,
    links_of,
    main_word,
    words_of,
)
from core.lexicon.forms import Forms
from core.lexicon.lexicon import Lexicon, Phrase
from core.lexicon.links import Links
from core.lexicon.trees import Trees
from core.vectors.vocabulary import normalise

MOST_TYPED_WORDS = 8
MOST_TYPED_CHARACTERS = 200
CLAUSE_FACTOR = 2  # on a clause's count after an article: parsers take "phone rings" for a compound


class State(StrEnum):
    """What a model knows of a term."""

    VECTOR = "has a vector"
    RARE = "seen but too rare"
    UNSEEN = "never seen in this corpus"
    UNCOUNTED = "not counted by this model"
    UNKNOWN = "unknown word"


@dataclass(frozen=True)
class Reading:
    """One way to understand a term. `role` is a word's part of speech.

    `left_out` names the term's kind if the model does not count that kind.
    """

    item: Item
    label: str
    role: str
    frequency: int
    row: int | None
    left_out: str = ""

    @property
    def state(self) -> State:
        if self.row is not None:
            return State.VECTOR
        if self.left_out:
            return State.UNCOUNTED
        return State.RARE if self.frequency else State.UNSEEN

    @property
    def phrase(self) -> Phrase:
        return cast("Phrase", self.item)

    @property
    def entry(self) -> int | Phrase:
        """A word or a two-word phrase, as the lexicon lists them."""
        return cast("int | Phrase", self.item)

    @property
    def expression(self) -> Expression:
        return cast("Expression", self.item)

    @property
    def word(self) -> int:
        return cast("int", self.item)

    def __str__(self) -> str:
        return f"{self.label} ({self.role})"


class Reader:
    """Finds the readings of typed words and phrases, likeliest first."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self.forms = lexicon, Forms(lexicon)
        self.links, self.is_filler = Links(self.forms), self.forms.is_filler
        self.trees = Trees(self.links)

    def reading(self, item: Item) -> Reading:
        lexicon, name = self.lexicon, label(self.lexicon, item)
        if isinstance(item, Nested):
            return Reading(item, name, item.role, 0, None, "phrases of three words or more")
        count, row = lexicon.count(item), lexicon.row(item)
        if isinstance(item, Phrase):
            left_out = "" if count else lexicon.left_out(item)
            return Reading(item, name, item.role, count, row, left_out)
        return Reading(item, name, lexicon.pos(item), count, row)

    def tokens(self, text: str) -> list[str]:
        """Split typed text into lower-cased words, and refuse what is too long for a phrase."""
        tokens = self.forms.split(text.strip()[:MOST_TYPED_CHARACTERS])
        if len(text.strip()) > MOST_TYPED_CHARACTERS or len(tokens) > MOST_TYPED_WORDS:
            raise UserError(f"That is too long for a phrase: {MOST_TYPED_WORDS} words at most.")
        return tokens

    def look_up(self, token: str) -> list[int]:
        """Return the words that a form can be. Those that the corpus uses most come first."""
        return list(self.forms.shares(token))

    def is_known(self, token: str) -> bool:
        """Say whether the corpus has a form, be it as a contraction."""
        return any(all(map(self.look_up, forms)) for forms in self.lexicon.expansions(token))

    def words(self, text: str, prefer: str = "") -> list[Reading]:
        """Read one word: those with a vector first, and of these the preferred part of speech."""
        forms, tokens = self.forms, tuple(self.tokens(text))
        found = [u.word for u in forms.units(tokens) if forms.rest_is_filler(tokens, u.places)]
        readings = map(self.reading, dict.fromkeys(found))
        return sorted(readings, key=lambda each: (each.row is None, each.role != prefer))

    def phrases(self, text: str) -> list[Reading]:
        """Read a phrase of a counted kind: stored, then rare, then in slots that its words fill."""
        ranked = {
            self.reading(phrase): expected
            for phrase in self._pairs(text)
            if (expected := self.links.expected_count(phrase))
        }
        return sorted(ranked, key=lambda each: (each.row is None, -each.frequency, -ranked[each]))

    def terms(self, text: str) -> list[Reading]:
        """Read a word, or a phrase of a counted kind."""
        found = self.words(text) + self.phrases(text)
        # "have time" is rather a phrase than a filler and a word.
        return sorted(found, key=lambda each: (" " not in each.label, each.row is None))

    def expressions(self, text: str) -> list[Reading]:
        """Read a phrase of any kind and length, counted or not."""
        likely = self._likely(text)
        found = map(self.reading, likely | self._pairs(text))
        readings = [each for each in found if each.item in likely or not self._is_far_fetched(each)]
        has_verb = any(each.frequency and self._is_verbal(each.item) for each in readings)
        has_article = any(self.forms.tag(token) == "DET" for token in self.tokens(text)[:1])

        def merit(reading: Reading) -> tuple[float, ...]:
            item, is_as_typed = reading.item, reading.label == normalise(text)
            if reading.row is not None:
                is_clause = reading.role == "nsubj" and has_article
                return (2, is_as_typed, reading.frequency * (CLAUSE_FACTOR if is_clause else 1))
            if isinstance(item, Nested) and not has_verb and self._is_attested_clause(item):
                return (3, self.trees.weight(item))  # "have a good time" is more than "good time"
            is_stored = max(words_of(item)) < self.lexicon.stored_words
            is_likely = item in likely or (is_as_typed and reading.frequency > 0)
            return (1, is_likely, is_stored, self.trees.weight(item))

        named: dict[str, Reading] = {}
        for reading in sorted(readings, key=merit, reverse=True):
            named.setdefault(str(reading), reading)
        return list(named.values())

    def items(self, text: str) -> list[Reading]:
        """Read a word or a phrase of any kind. "Have time" is rather a phrase, "pick up" a word."""
        likely = self._likely(text)

        def merit(reading: Reading) -> tuple[bool, bool, bool]:
            is_seen_whole = " " in reading.label and reading.frequency > 0
            return is_seen_whole, reading.item in likely, reading.row is not None

        return sorted(self.words(text) + self.expressions(text), key=merit, reverse=True)

    def _is_far_fetched(self, reading: Reading) -> bool:
        """Say whether an unseen reading takes the *for* of "for example" for a content word."""
        words = words_of(reading.item)
        return not reading.frequency and any(map(self.forms.is_grammatical, words))

    def _is_verbal(self, item: Item) -> bool:
        return self.lexicon.pos(main_word(item)) == "VERB"

    def _is_attested_clause(self, item: Item) -> bool:
        return self._is_verbal(item) and all(map(self.lexicon.count, links_of(item)))

    def _likely(self, text: str) -> dict[Expression, None]:
        spelled_out = self.forms.expanded(self.tokens(text))
        return dict.fromkeys(tree for tokens in spelled_out for tree in self.trees.of(tokens))

    def _pairs(self, text: str) -> dict[Phrase, None]:
        return dict.fromkeys(
            phrase
            for tokens in self.forms.expanded(self.tokens(text))
            for phrase in self.links.phrases(tokens, self.forms.units(tokens))
        )
