"""Finding a pattern in one shard's sequence, from its rarest place outwards.

A partial match is a column of numbers: its two ends, the words that its gaps have taken, and
the word that stands for each place, or -1.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.analyses.constructions.patterns.places import Kind, Pattern, Place, Step, Way, filler_step
from core.errors import UserError
from core.io.arrays import Bools, Ints
from core.lexicon.sequence import MODIFIES_NOUN, STARTS_SENTENCE

MAX_PARTIAL = 1_000_000
FIRST, LAST, ANCHOR, SKIPPED, PLACES = range(5)
TOO_GENERAL = "Put a word in one of its places, or take out a gap."


class Text(NamedTuple):
    """A shard's sequence. `flags` has one more entry, which starts a sentence."""

    forms: Ints
    flags: Ints


class Matcher:
    """A pattern, with each of its tests made once on all the forms of a lexicon."""

    def __init__(self, pattern: Pattern, forms: pa.Table) -> None:
        self.places, self.lemmas = pattern.searched(), forms["lemma"].combine_chunks()
        self.fixed = [at for at, place in enumerate(pattern.places) if place.is_fixed]
        self.unshared = sorted({*self.fixed, pattern.open})
        self.passing = _passing(forms, [x for each in self.places for x in _steps(each)])
        counts = np.asarray(forms["count"])
        words = [at for at in self.fixed if self.places[at].kind != Kind.MARK]
        openers = {at: self._openers(self.places[at]) for at in words}
        self.anchor = min(words, key=lambda at: counts[openers[at]].sum())
        self.openers = pa.array(openers[self.anchor].view(np.uint8))  # Arrow takes bytes faster

    def matches(self, text: Text) -> Ints:
        """Return a column for each hit. No word stands in the same place of two hits."""
        starts = np.flatnonzero(np.asarray(self.openers.take(text.forms)).view(bool))
        found: Ints = np.full((PLACES + len(self.places), len(starts)), -1, np.int32)
        found[FIRST], found[LAST], found[ANCHOR], found[SKIPPED] = starts, starts - 1, starts, 0
        for at in [*range(self.anchor, len(self.places)), *range(self.anchor - 1, -1, -1)]:
            found = _together(list(self._filled(text, found, at)))
        return self._best(self._agreeing(text, found))

    def _openers(self, place: Place) -> Bools:
        """Mark the forms that a place can start with."""
        steps = [x for way in place.ways for x in way[: [x.least for x in way].index(1) + 1]]
        return np.asarray(np.any([self.passing[id(step.test)] for step in steps], axis=0))

    def _filled(self, text: Text, found: Ints, at: int) -> Iterator[Ints]:
        if self.places[at].is_optional:
            yield found
        for way in self.places[at].ways:
            yield self._along(text, found, at, way)

    def _along(self, text: Text, found: Ints, at: int, way: Way) -> Ints:
        end = LAST if at >= self.anchor else FIRST
        for number in range(len(way))[:: 1 if end == LAST else -1]:
            step = way[number]
            reached = [] if step.least else [found]
            for _ in range(step.most):
                reached.append(found := self._further(text, found, step, end))
                found[SKIPPED] += self.places[at].kind == Kind.GAP
            found = _together(reached)
            if number == filler_step(way):
                found[PLACES + at] = found[end]
        return found

    def _further(self, text: Text, found: Ints, step: Step, end: int) -> Ints:
        """Take one more word at an end, where it passes the step and is in the same sentence."""
        word = found[end] + (1 if end == LAST else -1)
        fits = self.passing[id(step.test)].take(text.forms.take(word, mode="clip"))
        kept = np.flatnonzero(fits)
        word = word[kept]
        fits = text.flags[word if end == LAST else word + 1] & STARTS_SENTENCE == 0
        fits |= word == found[ANCHOR, kept]
        if step.modifies is not None:
            fits &= (text.flags[word] & MODIFIES_NOUN > 0) == step.modifies
        further: Ints = found.take(kept[fits], axis=1)
        further[end] = word[fits]
        return further

    def _agreeing(self, text: Text, found: Ints) -> Ints:
        """Keep the matches in which a repeated variable has one lemma."""
        variables = [place.variable for place in self.places]
        for at, variable in enumerate(variables):
            if variable and (first := variables.index(variable)) < at:
                lemmas = (self.lemmas.take(text.forms[found[PLACES + x]]) for x in (first, at))
                found = found[:, np.asarray(pc.equal(*lemmas))]
        return found

    def _best(self, found: Ints) -> Ints:
        """Of matches that share a word, keep that with the shortest gaps, and then the longest."""
        cost = (found[SKIPPED] << 8) + found[FIRST] - found[LAST]
        kept = np.argsort(cost.astype(np.int16), kind="stable")
        for at in self.unshared:
            words, order = found[PLACES + at, kept], np.arange(len(kept), dtype=np.int32)
            winner = np.empty(words.max(initial=0) + 1, np.int32)
            winner[words[::-1]] = order[::-1]
            kept = kept[winner[words] == order]
        return found.take(kept, axis=1)


def _steps(place: Place) -> list[Step]:
    return [step for way in place.ways for step in way]


def _passing(forms: pa.Table, steps: list[Step]) -> dict[int, Bools]:
    """Mark the forms that pass each test. Expressions cannot be hashed, so their ids are keys."""
    numbered, passing = forms.append_column("at", pa.array(np.arange(len(forms)))), {}
    for key, test in {id(step.test): step.test for step in steps}.items():
        passing[key] = np.zeros(len(forms), bool)
        passing[key][numbered.filter(test)["at"]] = True
    return passing


def _together(parts: list[Ints]) -> Ints:
    if sum(each.shape[1] for each in parts) > MAX_PARTIAL:
        raise UserError(f"This pattern is too general to search for. {TOO_GENERAL}")
    return parts[0] if len(parts) == 1 else np.hstack(parts)
