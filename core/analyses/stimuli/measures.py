"""Similarities and neighbour overlaps, for many analogies at once."""

import numpy as np
import pandas as pd

from core.analyses.analogy.question import Question
from core.analyses.analogy.vectors import Term
from core.io.arrays import Floats, Ints, dots, top, unit
from core.metrics.ranking import rank
from core.networks.inventory import Queries
from core.registry.model import Model
from core.vectors.search import cosine_blocks

NEIGHBOURS = 50
NAMED_NEIGHBOURS = 5
QUERIES_AT_ONCE = 1024

SIMILARITIES = ("base_sim_head", "base_sim_dep", "sim_head", "sim_dep", "shift_head", "shift_dep")
OVERLAPS = ("overlap_base", "overlap_base_phrases", "overlap_head", "overlap_dep")
MEASURES = (*SIMILARITIES, "sim_base", *OVERLAPS, "target_cosine", "target_rank", "neighbours")


class Batch:
    """Questions to one model, with what all methods share: the neighbours of their own terms."""

    def __init__(self, model: Model, questions: list[Question]) -> None:
        self.model, self.vectors = model, model.phrase_space.vectors
        self.first_phrase = model.lexicon.stored_words
        self.k = max(1, min(NEIGHBOURS, len(model.inventory.phrases) - 1))
        self.queries = Queries.joined(question.queries for question in questions)
        targets = (question.target_position for question in questions)
        self.targets = np.array([-1 if target is None else target for target in targets])
        bases = [question.terms["base"] for question in questions]
        words = [each.terms[side] for side in ("head", "dependent") for each in questions]
        base_items, base_phrases = self._around(bases, 0).swapaxes(0, 1)
        head_phrases, dependent_phrases = np.split(self._around(words, self.first_phrase)[:, 1], 2)
        self.around = (base_items, base_phrases, head_phrases, dependent_phrases)  # as OVERLAPS

    def measure(self, method: str) -> pd.DataFrame:
        """Return every measure of one method, with a row for each question."""
        vectors, labels = self._generate(method), self.model.phrase_space.vocabulary.labels
        items, phrases, ranks = self._search(vectors, self.model.hub_penalty(method))
        overlaps = map(shared, (items, phrases, phrases, phrases), self.around, strict=True)
        cosines, is_stored = dots(vectors, self.model.inventory.phrases[self.targets]), ranks > 0
        named = items[:, :NAMED_NEIGHBOURS].tolist()
        columns = {
            **self._similarities(vectors),
            **dict(zip(OVERLAPS, overlaps, strict=True)),
            "target_cosine": np.where(is_stored, cosines, np.nan),
            "target_rank": np.where(is_stored, ranks, np.nan),
            "neighbours": [", ".join(labels[row] for row in rows) for rows in named],
        }
        return pd.DataFrame(columns).astype(dict.fromkeys([*OVERLAPS, "target_rank"], "Int64"))

    def _generate(self, method: str) -> Floats:
        generate, starts = self.model.method(method), range(0, len(self.targets), QUERIES_AT_ONCE)
        parts = (self.queries.only(slice(start, start + QUERIES_AT_ONCE)) for start in starts)
        return unit(np.vstack([generate(self.model.inventory, part) for part in parts]))

    def _similarities(self, vectors: Floats) -> dict[str, Floats]:
        base = self.queries.base_vector
        before = [dots(base, words) for words in self.queries.base_word_vectors.swapaxes(0, 1)]
        after = [dots(vectors, words) for words in self.queries.word_vectors.swapaxes(0, 1)]
        values = (*before, *after, *np.subtract(after, before))
        return dict(zip(SIMILARITIES, values, strict=True)) | {"sim_base": dots(vectors, base)}

    def _search(self, vectors: Floats, hub_penalty: Floats | float) -> tuple[Ints, Ints, Ints]:
        """Return the nearest items, the nearest phrases, and the rank of any stored target."""
        found, ranks = [], np.zeros(len(vectors), int)
        for part, cosines in cosine_blocks(vectors, self.vectors):
            found += [self._nearest(row, 0) for row in cosines]
            stored = np.flatnonzero(self.targets[part] >= 0)
            phrases = cosines[stored, self.first_phrase :] - hub_penalty
            ranks[part][stored] = rank(phrases, self.targets[part][stored])
        items, phrases = np.swapaxes(found, 0, 1)
        return items, phrases, ranks

    def _around(self, terms: list[Term], start: int) -> Ints:
        """Search the rows from `start` on, once for each distinct term. None finds itself."""
        distinct = list({term.reading.item: term for term in terms}.values())
        vectors, found = np.array([term.vector for term in distinct]), {}
        for part, cosines in cosine_blocks(vectors, self.vectors[start:]):
            for term, row in zip(distinct[part], cosines, strict=True):
                if term.row is not None and term.row >= start:
                    row[term.row - start] = -np.inf
                found[term.reading.item] = self._nearest(row, start)
        return np.array([found[term.reading.item] for term in terms])

    def _nearest(self, cosines: Floats, start: int) -> tuple[Ints, Ints]:
        """Return the best rows of all, and of phrases, given cosines with the rows from `start`."""
        words = self.first_phrase - start
        phrases = top(cosines[words:], self.k) + words
        either = np.append(top(cosines[:words], self.k), phrases)
        return either[top(cosines[either], self.k)] + start, phrases + start


def shared(left: Ints, right: Ints) -> Ints:
    """Count, row by row, the members that two sets have in common."""
    both = np.sort(np.hstack([left, right]), axis=1)
    counts: Ints = np.sum(both[:, 1:] == both[:, :-1], axis=1)
    return counts
