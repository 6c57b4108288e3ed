"""Parsing plain text with spaCy."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pandas as pd
import pyarrow as pa
import spacy
from numpy.typing import NDArray
from spacy.pipeline import AttributeRuler, Lemmatizer
from spacy.symbols import PUNCT  # type: ignore[import-not-found]
from spacy.tokens import Doc
from thinc.api import NumpyOps, set_current_ops

from core.corpus import shards
from core.corpus.parser_models import locate
from core.corpus.passages import Passage
from core.errors import UserError

Hashes = NDArray[np.uint64]

PARAGRAPHS_AT_ONCE = 24
MOST_ANALYSES = 1_000_000
_ANALYSIS: list[int | str] = ["ORTH", "TAG", "POS", "MORPH", "LEMMA", "DEP"]
_ATTRIBUTES: list[int | str] = [*_ANALYSIS, "ENT_TYPE", "HEAD", "SENT_START", "SPACY"]


class Parser:
    """A spaCy pipeline whose closing rules run once for each analysis, not for each token."""

    def __init__(self, model: str, entities: bool) -> None:
        set_current_ops(NumpyOps(use_blis=False))  # NumPy's BLAS is the faster one
        try:
            self.nlp = spacy.load(locate(model) or model, exclude=[] if entities else ["ner"])
        except (OSError, ValueError, ImportError) as error:
            raise UserError(f"The parser model {model} cannot be loaded: {error}") from error
        if "parser" not in self.nlp.pipe_names:
            raise UserError(f"The spaCy model {model} has no dependency parser.")
        self.rules = {
            name: pipe
            for name, pipe in self.nlp.pipeline
            if isinstance(pipe, AttributeRuler | Lemmatizer)
        }
        self.known: dict[bytes, tuple[str, str]] = {}

    def parse(self, batch: Sequence[Passage]) -> pa.Table:
        """Return the passages' tokens as a shard."""
        arrays = self._annotate([passage.text for passage in batch])
        values = np.concatenate(arrays)
        column = dict(zip(_ATTRIBUTES, values.T, strict=True))
        passage = np.repeat(np.arange(len(batch)), [len(array) for array in arrays])
        lemma, pos = self._lemmas_and_tags(values[:, : len(_ANALYSIS)])
        return shards.tokens(
            {
                "form": self._strings(column["ORTH"]),
                "lemma": lemma,
                "pos": pos,
                "dep": self._strings(column["DEP"]),
                "entity": self._strings(column["ENT_TYPE"]),
                "head": column["HEAD"].astype(np.int64),
                "starts_sentence": (column["SENT_START"] == 1) | (np.diff(passage, prepend=-1) > 0),
                "space_after": column["SPACY"] == 1,
                "source": pa.array([each.source for each in batch]).take(passage),
                "line": np.array([each.line for each in batch])[passage],
            }
        )

    def _annotate(self, texts: list[str]) -> list[Hashes]:
        # The parser steps through a batch together, so texts of like length waste the least.
        order = sorted(range(len(texts)), key=lambda index: len(texts[index]))
        docs = self.nlp.pipe(
            (texts[index] for index in order), batch_size=PARAGRAPHS_AT_ONCE, disable=[*self.rules]
        )
        arrays = {index: doc.to_array(_ATTRIBUTES) for index, doc in zip(order, docs, strict=True)}
        return [np.asarray(arrays[index], np.uint64) for index in range(len(texts))]

    def _lemmas_and_tags(self, analyses: Hashes) -> tuple[pa.Array, pa.Array]:
        packed = np.ascontiguousarray(analyses).view(f"V{analyses.shape[1] * 8}").ravel()
        codes, distinct = pd.factorize(packed.astype(object))
        if new := [key for key in distinct if key not in self.known]:
            self._apply_rules(new)
        lemmas, tags = zip(*(self.known[key] for key in distinct), strict=True)
        return pa.array(lemmas).take(codes), pa.array(tags).take(codes)

    def _apply_rules(self, keys: list[bytes]) -> None:
        # A spacer token follows each analysis, so that no rule matches across two of them.
        values = np.zeros((2 * len(keys), len(_ANALYSIS)), np.uint64)
        values[::2] = np.frombuffer(b"".join(keys), np.uint64).reshape(len(keys), -1)
        values[1::2, :3] = np.array([self.nlp.vocab.strings.add("|"), 0, PUNCT], np.uint64)
        doc = Doc(self.nlp.vocab, words=[self.nlp.vocab.strings[orth] for orth in values[:, 0]])
        doc.from_array(_ANALYSIS[1:], values[:, 1:])  # type: ignore[arg-type]
        for rule in self.rules.values():
            doc = rule(doc)
        self.known.update((key, (doc[2 * i].lemma_, doc[2 * i].pos_)) for i, key in enumerate(keys))

    def _strings(self, hashes: Hashes) -> pa.Array:
        codes, distinct = pd.factorize(hashes)
        return pa.array([self.nlp.vocab.strings[value] for value in distinct]).take(codes)


_loaded = lru_cache(maxsize=1)(Parser)


def parse(batch: Sequence[Passage], model: str, entities: bool) -> pa.Table:
    """Parse with this process's parser, which is renewed before its tables grow large."""
    parser = _loaded(model, entities)
    if len(parser.known) > MOST_ANALYSES:
        _loaded.cache_clear()
    return parser.parse(batch)
