"""Splitting typed text into forms, and finding the words that each form can be."""

import re
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from core.lexicon.lexicon import CONTEXT_CLASSES, Lexicon
from core.vectors.vocabulary import normalise

Tokens = tuple[str, ...]

MIN_SHARE = 0.02  # of a form's uses; a rarer analysis is mostly the tagger's mistake
MIN_NAME_SHARE = 0.2  # any word is tagged as a name in titles

_FILLER_CLASSES = ("DET", "PRON", "AUX", "PART", "NUM")
_CLITIC = re.compile(r"('s|n't)$")
_TOKEN = re.compile(r"[^\s,;:!?\"“”„«»()\[\]_+，。、！？]+")
_UNSPACED_SCRIPT = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")


class Unit(NamedTuple):
    """A word that some tokens hold, with its places: two for a verb with a particle."""

    word: int
    places: set[int]
    is_likely: bool


class Forms:
    """Articles, pronouns, auxiliaries and the like are fillers, and may be passed over."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        # Reading one phrase asks about the same few forms many times.
        self.shares = lru_cache(maxsize=10_000)(self._shares)
        self.tag = lru_cache(maxsize=10_000)(self._tag)
        self.units = lru_cache(maxsize=100)(self._units)

    def split(self, text: str) -> list[str]:
        """Return lower-cased forms, without punctuation and possessive endings."""
        return [form for token in _TOKEN.findall(normalise(text)) for form in self._parts(token)]

    def expanded(self, tokens: list[str]) -> list[Tokens]:
        """Return each way to spell out the contractions among some tokens: im is in + dem."""
        ways = product(*map(self.lexicon.expansions, tokens))
        return [tuple(form for forms in way for form in forms) for way in ways]

    def _tag(self, token: str) -> str:
        """Return a form's commonest part of speech, or "" if it is unknown."""
        return next(map(self.lexicon.pos, self.shares(token)), "")

    def is_filler(self, token: str) -> bool:
        return self.tag(token) in _FILLER_CLASSES

    def is_grammatical(self, word: int) -> bool:
        """Say whether a word is spelled like a preposition, a conjunction or an article."""
        return self.tag(self.lexicon.lemma(word)) in {"ADP", "CCONJ", "SCONJ", "DET"}

    def rest_is_filler(self, tokens: Tokens, used: set[int]) -> bool:
        return all(self.is_filler(token) for at, token in enumerate(tokens) if at not in used)

    def _units(self, tokens: Tokens) -> list[Unit]:
        """List each word that the tokens can hold, in their order."""
        units = []
        for at, token in enumerate(tokens):
            words = list(self.shares(token))
            if self.is_filler(token) and not self._is_no_auxiliary(tokens, at):
                # "have" and "will" are content words too; "the" is not
                content = [word for word in words if self._is_stored_content(word)]
                words = content if content or len(tokens) > 1 else words[:1]
            units += self._with_particles(tokens, at)
            units += [Unit(word, {at}, self._is_likely(token, word)) for word in words]
        return units

    def _shares(self, token: str) -> dict[int, float]:
        """Return the words that a form can be, with their shares of its uses, commonest first."""
        lexicon = self.lexicon
        counts = {word: lexicon.count(word) for word in lexicon.spelled(token)}
        for lemma, pos, count in lexicon.analyses(token):
            for word in lexicon.spelled(lemma.lower()):
                if lexicon.pos(word) == pos:
                    counts.setdefault(word, count)
        commonest = sorted(counts, key=counts.__getitem__, reverse=True)
        return {word: counts[word] / sum(counts.values()) for word in commonest}

    def _parts(self, token: str) -> list[str]:
        bare = _CLITIC.sub("", token.strip(".'‘"))
        if self._has_vector(token):
            return [token]
        for whole in (bare, bare.replace("-", "")):  # e-mail is email too
            if self._has_vector(whole):
                return [whole]
        if self.shares(bare) or not bare:
            return [bare] if bare else []
        if _UNSPACED_SCRIPT.search(bare):
            return self._segmented(bare)
        return list(filter(None, bare.split("-")))

    def _segmented(self, text: str) -> list[str]:
        """Split text that is written without spaces, by the longest known word at each place."""
        end = next((end for end in range(len(text), 0, -1) if self.shares(text[:end])), len(text))
        return [text[:end], *self._segmented(text[end:])] if text else []

    def _with_particles(self, tokens: Tokens, at: int) -> list[Unit]:
        """Find the verbs that a token forms with a later one: give up, macht … auf."""
        known = list(map(self.lexicon.lemma, self.shares(tokens[at])))
        # A verb that never stands without its particle is no word of the lexicon by itself.
        lemmas = dict.fromkeys(
            [tokens[at], *(known or (use[0] for use in self.lexicon.analyses(tokens[at])))]
        )
        units = []
        for lemma, later in product(lemmas, range(at + 1, len(tokens))):
            verbs = self.lexicon.spelled(f"{lemma}_{tokens[later]}")
            if self.lexicon.patterns.format > 1 and self.tag(tokens[later]) in {"ADP", "PART"}:
                prefixed = self.lexicon.spelled(tokens[later] + lemma)
                verbs = verbs + [word for word in prefixed if self.lexicon.pos(word) == "VERB"]
            units += [Unit(verb, {at, later}, True) for verb in verbs]
        return units

    def _is_no_auxiliary(self, tokens: Tokens, at: int) -> bool:
        """Say whether an auxiliary's form follows a preposition, as in "in May"."""
        return at > 0 and (self.tag(tokens[at - 1]), self.tag(tokens[at])) == ("ADP", "AUX")

    def _is_likely(self, token: str, word: int) -> bool:
        is_name = self.lexicon.pos(word) == "PROPN"
        return self.shares(token)[word] >= (MIN_NAME_SHARE if is_name else MIN_SHARE)

    def _has_vector(self, token: str) -> bool:
        return any(word < self.lexicon.stored_words for word in self.shares(token))

    def _is_stored_content(self, word: int) -> bool:
        return word < self.lexicon.stored_words and self.lexicon.pos(word) in CONTEXT_CLASSES
