"""Totals of slots and roles. They stay exact in a compact lexicon, which lists no hapaxes."""

from dataclasses import dataclass

import numpy as np

from core.io.arrays import Bools, Ints
from core.lexicon.lexicon import Lexicon, Side


@dataclass(frozen=True)
class Totals:
    """`spectrum` maps a frequency to the number of phrases that have it, rarest first.

    Where `exact` is false, the phrases seen once are missing: so it is in a compact lexicon of
    format 1.
    """

    spectrum: dict[int, int]
    exact: bool

    @property
    def tokens(self) -> int:
        return sum(frequency * types for frequency, types in self.spectrum.items())

    @property
    def types(self) -> int:
        return sum(self.spectrum.values())

    @property
    def hapaxes(self) -> int:
        return self.spectrum.get(1, 0)


def slot_totals(lexicon: Lexicon, word: int, role: str, side: Side = "head") -> Totals:
    """Return the totals of the phrases in a role that have this word as their head or dependent."""
    inside = _in_role(lexicon, role) & (lexicon.seen.words(side) == word)
    words, counts = lexicon.omitted_hapaxes(role, side)
    return _totals(lexicon, lexicon.seen.frequency[inside], counts[words == word].sum())


def role_totals(lexicon: Lexicon, role: str) -> Totals:
    """Return the totals of all the phrases in a role."""
    frequencies = lexicon.seen.frequency[_in_role(lexicon, role)]
    return _totals(lexicon, frequencies, int(lexicon.omitted_hapaxes(role, "head")[1].sum()))


def tokens_by_word(lexicon: Lexicon, role: str, side: Side) -> Ints:
    """Return how often each word of the lexicon is the head, or the dependent, in a role."""
    inside = np.flatnonzero(_in_role(lexicon, role))
    listed = lexicon.seen.words(side)[inside], lexicon.seen.frequency[inside]
    totals = np.bincount(*listed, len(lexicon.words)).astype(np.int64)
    words, counts = lexicon.omitted_hapaxes(role, side)
    totals[words[words >= 0]] += counts[words >= 0]
    return totals


def _in_role(lexicon: Lexicon, role: str) -> Bools:
    """A compact lexicon does not list a role whose phrases were all seen once."""
    number = lexicon.role_numbers.get(role, -1)
    inside: Bools = lexicon.seen.role == number
    return inside


def _totals(lexicon: Lexicon, frequencies: Ints, omitted: int) -> Totals:
    types = np.bincount(frequencies, minlength=2)
    types[1] += omitted
    values = np.flatnonzero(types)
    exact = lexicon.has_hapaxes or "omitted" in lexicon.extras
    return Totals(dict(zip(values.tolist(), types[values].tolist(), strict=True)), exact)
