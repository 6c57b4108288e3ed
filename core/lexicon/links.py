"""The roles that can link two typed words, and how likely each is."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import combinations

import numpy as np

from core.corpus.patterns import CURRENT, marker
from core.lexicon.forms import Forms, Tokens, Unit
from core.lexicon.lexicon import Phrase

_UNMARKED_ROLES = ("obj", "nsubj", "amod", "compound", "advmod", "xcomp")
_MODIFIER_ROLES = ("amod", "compound")
_PASSIVE_AUXILIARIES = {"be", "werden"}
_COMMON_ORDER = 0.2  # the share of a role's phrases from which either order may be typed
# Where the corpus is silent, the share of a head's uses that a slot is assumed to have.
_EMPTY_SLOT = 0.001
_UNCOUNTED_SLOTS = {"advmod": 0.1, "conj": 0.1, "compound": 0.1, "xcomp": 0.01}


class Links:
    """Reads tokens as one head and one dependent, whether or not the corpus has them together."""

    def __init__(self, forms: Forms) -> None:
        self.forms, self.lexicon = forms, forms.lexicon
        self._slot_totals = lru_cache(maxsize=10_000)(self._totals_by_role)

    def phrases(self, tokens: Tokens, units: list[Unit]) -> Iterator[Phrase]:
        """Yield each phrase that two of the units can form, if no other content word is left."""
        for left, right in combinations(units, 2):
            if left.places & right.places:
                continue
            for phrase, head_first in self._linked(tokens, left, right):
                if self._fits(phrase) and (
                    head_first is None or self._is_in_order(phrase, head_first)
                ):
                    yield phrase

    def expected_count(self, phrase: Phrase) -> float:
        """Return the count that a phrase would have if its slot were filled at random."""
        total = self._slot_totals(phrase.head).get(phrase.role, 0)
        return total and total * float(self.lexicon.filler_shares(phrase.role)[phrase.dependent])

    def weight(self, phrase: Phrase) -> float:
        """Return a smoothed count, which is above zero for phrases that were not counted too."""
        lexicon, prior = self.lexicon, _EMPTY_SLOT
        if expected := self.expected_count(phrase):
            return lexicon.count(phrase) + expected
        if lexicon.left_out(phrase):
            prior = _UNCOUNTED_SLOTS.get(phrase.role, _EMPTY_SLOT)
        slot = self._slot_totals(phrase.head).get(phrase.role, prior * lexicon.count(phrase.head))
        return slot * lexicon.count(phrase.dependent) / self._corpus_words

    def _linked(self, tokens: Tokens, left: Unit, right: Unit) -> list[tuple[Phrase, bool | None]]:
        """List the phrases that the words between two units allow, and if the head is first."""
        used, first, second = left.places | right.places, left.word, right.word
        gap = [at for at in range(min(left.places), min(right.places)) if at not in used]
        leading, leading_roles = self._marker(tokens, list(range(min(left.places))))
        between, roles = self._marker(tokens, gap)
        if not self.forms.rest_is_filler(tokens, used | leading | between):
            return []
        if between:
            return [(Phrase(first, second, role), True) for role in roles]
        # "Rules were broken" is read as "break rule", and "the sky is blue" as "blue sky".
        if self._is_passive([tokens[at] for at in gap], tokens[min(right.places)]):
            return [(Phrase(second, first, "obj"), None), (Phrase(first, second, "amod"), None)]
        # Nothing stands between a modifier and its noun: "drinking the water" has a verb.
        roles = [role for role in _UNMARKED_ROLES if not gap or role not in _MODIFIER_ROLES]
        found: list[tuple[Phrase, bool | None]] = []
        for role in roles:
            found += [(Phrase(first, second, role), True), (Phrase(second, first, role), False)]
        return found + [(Phrase(second, first, role), False) for role in leading_roles]

    def _marker(self, tokens: Tokens, places: list[int]) -> tuple[set[int], list[str]]:
        """Find the longest preposition or conjunction at some places: where, and its roles."""
        for length in range(min(CURRENT.longest_preposition, len(places)), 0, -1):
            for start in range(len(places) - length, -1, -1):
                run = places[start : start + length]
                if roles := self._roles([tokens[at] for at in run]):
                    return set(run), roles
        return set(), []

    def _roles(self, words: list[str]) -> list[str]:
        tags, name = list(map(self.forms.tag, words)), "_".join(words)
        roles = self._counted_roles.get(" ".join(words), [])
        if tags == ["CCONJ"]:
            roles = [*roles, "conj" if name == "and" else f"conj:{name}"]
        elif tags[-1] == "ADP" and set(tags) <= {"ADP", "SCONJ"}:
            roles = [*roles, f"obl:{name}", f"nmod:{name}"]
        return list(dict.fromkeys(roles))

    def _fits(self, phrase: Phrase) -> bool:
        """Say whether the words' classes suit the role."""
        return _suit(phrase.role, self.lexicon.pos(phrase.head), self.lexicon.pos(phrase.dependent))

    def _is_in_order(self, phrase: Phrase, head_first: bool) -> bool:
        """Say whether this order is usual for the phrase, or common for its role."""
        lexicon = self.lexicon
        if phrase.role not in lexicon.role_numbers:
            return head_first or phrase.role == "advmod"
        share = lexicon.head_first_shares[lexicon.role_numbers[phrase.role]]
        is_common = (share if head_first else 1 - share) >= _COMMON_ORDER
        return bool(is_common) or head_first == lexicon.head_first(phrase)

    def _is_passive(self, gap: list[str], verb: str) -> bool:
        lemmas = {self.lexicon.lemma(next(iter(self.forms.shares(token)))) for token in gap}
        return bool(lemmas & _PASSIVE_AUXILIARIES) and not verb.endswith("ing")

    @cached_property
    def _counted_roles(self) -> dict[str, list[str]]:
        """The lexicon's roles by their preposition or conjunction."""
        roles: dict[str, list[str]] = {}
        for role in self.lexicon.roles:
            roles.setdefault(marker(role), []).append(role)
        return roles

    @cached_property
    def _corpus_words(self) -> int:
        return int(self.lexicon.word_counts.sum())

    def _totals_by_role(self, head: int) -> dict[str, float]:
        seen, positions = self.lexicon.seen, self.lexicon.seen.of_head(head)
        totals = np.bincount(seen.role[positions], seen.frequency[positions])
        return {self.lexicon.roles[role]: float(totals[role]) for role in np.flatnonzero(totals)}


@lru_cache(maxsize=10_000)
def _suit(role: str, *classes: str) -> bool:
    """A name counts as a noun."""
    nouns = tuple(each.replace("PROPN", "NOUN") for each in classes)
    return nouns in CURRENT.classes[role.partition(":")[0]]
