"""Similarities and neighbour overlaps, for many analogies at once."""

import numpy as np
import pandas as pd

from core.analyses.analogy.question import Question
from core.analyses.analogy.vectors import Term
from core.io.arrays import Floats, Ints, dots, unit
from core.networks.inventory import Queries
from core.registry.model import Model
from core.vectors.search import Nearest, Ranks, scan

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
        base_items, base_phrases = self._around(bases, with_words=True)
        head_phrases, dependent_phrases = np.split(self._around(words, with_words=False)[1], 2)
        self.around = (base_items, base_phrases, head_phrases, dependent_phrases)  # as OVERLAPS

    def measure(self, method: str) -> pd.DataFrame:
        """Return every measure of one method, with a row for each question."""
        vectors, labels = self._generate(method), self.model.phrase_space.vocabulary.table["label"]
        cosines = dots(vectors, self.model.inventory.phrases[self.targets])
        ranks, is_stored = self._ranks(cosines, method), self.targets >= 0
        items, phrases = self._search(vectors, np.full(len(vectors), -1), ranks, with_words=True)
        overlaps = map(shared, (items, phrases, phrases, phrases), self.around, strict=True)
        named = labels.take(items[:, :NAMED_NEIGHBOURS].ravel()).to_numpy()
        columns = {
            **self._similarities(vectors),
            **dict(zip(OVERLAPS, overlaps, strict=True)),
            "target_cosine": np.where(is_stored, cosines, np.nan),
            "target_rank": np.where(is_stored, ranks.places, np.nan),
            "neighbours": [", ".join(each) for each in named.reshape(len(items), -1)],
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

    def _ranks(self, cosines: Floats, method: str) -> Ranks:
        """Return what ranks the stored targets, given their cosines."""
        penalty = np.zeros(len(self.vectors), np.float32)
        penalty[self.first_phrase :] = self.model.hub_penalty(method)
        rows = np.where(self.targets < 0, -1, self.first_phrase + self.targets)
        return Ranks(rows, cosines, penalty)

    def _around(self, terms: list[Term], with_words: bool) -> Ints:
        """Search once for each distinct term. None finds itself."""
        distinct = {term.reading.item: term for term in terms}
        vectors = np.array([term.vector for term in distinct.values()])
        rows = np.array([-1 if term.row is None else term.row for term in distinct.values()])
        places = {item: at for at, item in enumerate(distinct)}
        found = self._search(vectors, rows, with_words=with_words)
        return found[:, [places[term.reading.item] for term in terms]]

    def _search(self, vectors: Floats, itself: Ints, *ranks: Ranks, with_words: bool) -> Ints:
        """Return the nearest items, and the nearest phrases."""
        nearest, phrase_rows = Nearest(itself, self.k), range(self.first_phrase, len(self.vectors))
        scan(vectors, self.vectors, phrase_rows, nearest, *ranks)
        phrases = nearest.rows.copy()
        if with_words:
            scan(vectors, self.vectors, range(self.first_phrase), nearest)
        return np.stack([nearest.rows, phrases])


def shared(left: Ints, right: Ints) -> Ints:
    """Count, row by row, the members that two sets have in common."""
    both = np.sort(np.hstack([left, right]), axis=1)
    counts: Ints = np.sum(both[:, 1:] == both[:, :-1], axis=1)
    return counts
