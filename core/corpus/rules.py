"""A spaCy pipeline's closing rules, run once for each distinct analysis and not for each token."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray
from spacy.language import Language
from spacy.pipeline import AttributeRuler, Lemmatizer
from spacy.tokens import Doc, Token

from core.corpus import english_lemmas
from core.io.arrays import Ints

Hashes = NDArray[np.uint64]

ANALYSIS: list[int | str] = ["ORTH", "TAG", "POS", "MORPH", "LEMMA", "DEP"]


class Rules:
    """Takes the attribute ruler and the lemmatiser out of a pipeline, and remembers their answers.

    Rules that span several tokens (gon na, let 's) are dropped: they concern function words only.
    """

    def __init__(self, nlp: Language) -> None:
        self._vocab, self._language = nlp.vocab, nlp.lang
        self._pipes = [
            nlp.remove_pipe(name)[1]
            for name, pipe in nlp.pipeline
            if isinstance(pipe, AttributeRuler | Lemmatizer)
        ]
        for pipe in self._pipes:
            if isinstance(pipe, AttributeRuler):
                _keep_rules_of_one_token(pipe)
            else:
                _index_in_sets(pipe)
        self.known: dict[bytes, tuple[str, str]] = {}

    def lemmas_and_tags(self, analyses: Hashes) -> tuple[pa.Array, pa.Array]:
        """Return the lemma and part of speech of each row of `ANALYSIS`."""
        codes, rows = distinct_rows(analyses)
        distinct = [row.tobytes() for row in rows]
        if new := [key for key in distinct if key not in self.known]:
            self._learn(new)
        lemmas, tags = zip(*(self.known[key] for key in distinct), strict=True)
        return pa.array(lemmas).take(codes), pa.array(tags).take(codes)

    def _learn(self, keys: list[bytes]) -> None:
        values = np.frombuffer(b"".join(keys), np.uint64).reshape(len(keys), -1)
        doc = Doc(self._vocab, words=[self._vocab.strings[orth] for orth in values[:, 0]])
        doc.from_array(ANALYSIS[1:], values[:, 1:].copy())  # type: ignore[arg-type]
        for pipe in self._pipes:
            doc = pipe(doc)
        self.known.update(zip(keys, map(self._lemma_and_tag, doc), strict=True))

    def _lemma_and_tag(self, token: Token) -> tuple[str, str]:
        lemma = token.lemma_ or token.text  # the Chinese pipeline sets none
        if self._language == "fr" and token.pos_ == "ADP":
            lemma = token.lower_  # spaCy looks entre up, and finds entrer
        if self._language == "en":
            lemma = english_lemmas.corrected(token.text, lemma, token.pos_)
        return lemma, token.pos_


def distinct_rows(rows: Hashes) -> tuple[Ints, Hashes]:
    """Return the number of each row among the distinct ones, and those rows."""
    packed = np.ascontiguousarray(rows).view(f"V{rows.shape[1] * 8}").ravel()
    codes, distinct = pd.factorize(packed.astype(object))
    return codes, np.frombuffer(b"".join(distinct), np.uint64).reshape(-1, rows.shape[1])


def _keep_rules_of_one_token(ruler: AttributeRuler) -> None:
    rules = ruler.patterns
    ruler.clear()
    for rule in rules:
        if short := [each for each in rule["patterns"] if len(each) == 1]:  # type: ignore[union-attr]
            ruler.add(short, rule["attrs"], rule["index"])  # type: ignore[arg-type]


def _index_in_sets(lemmatiser: Any) -> None:
    """Spare spaCy going through a list of all known lemmas for each candidate."""
    index = lemmatiser.lookups.get_table("lemma_index", {})
    for pos, lemmas in list(index.items()):
        index[pos] = frozenset(lemmas)
