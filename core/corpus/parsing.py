"""Parsing plain text with spaCy."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import spacy
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from thinc.api import NumpyOps, set_current_ops

from core.corpus import fast_pipes, shards
from core.corpus.parser_models import locate
from core.corpus.passages import Passage
from core.corpus.rules import ANALYSIS, Hashes, Rules
from core.errors import UserError
from core.io.arrays import Ints

MAX_ANALYSES = 1_000_000
_ATTRIBUTES = [*ANALYSIS, "ENT_TYPE", "HEAD", "SENT_START", "SPACY", "IDX"]
FOR_THE_PARSER = str.maketrans("’‘ʼ\n", "''' ")  # it was trained on straight apostrophes


class Parser:
    """A spaCy pipeline, run so as to give the same analyses sooner."""

    def __init__(self, model: str, entities: bool) -> None:
        set_current_ops(NumpyOps(use_blis=False))  # NumPy's BLAS is the faster one
        try:
            self.nlp = spacy.load(locate(model) or model, exclude=[] if entities else ["ner"])
        except (OSError, ValueError, ImportError) as error:
            raise UserError(f"The parser model {model} cannot be loaded: {error}") from error
        if "parser" not in self.nlp.pipe_names:
            raise UserError(f"The spaCy model {model} has no dependency parser.")
        if isinstance(self.nlp.tokenizer, Tokenizer):
            self.nlp.tokenizer.max_cache_size = MAX_ANALYSES
        self.rules = Rules(self.nlp)

    def parse(self, batch: Sequence[Passage]) -> pa.Table:
        """Return the passages' tokens as a shard."""
        texts = [passage.text for passage in batch]
        arrays = self._annotate(texts)
        values = np.concatenate(arrays)
        column = dict(zip(_ATTRIBUTES, values.T, strict=True))
        passage = np.repeat(np.arange(len(batch)), [len(array) for array in arrays])
        lemma, pos = self.rules.lemmas_and_tags(values[:, : len(ANALYSIS)])
        forms = self._strings(column["ORTH"])
        return shards.tokens(
            {
                "form": forms,
                "surface": _surfaces(forms, column["IDX"], texts, passage),
                "lemma": lemma,
                "pos": pos,
                "dep": self._strings(column["DEP"]),
                "entity": self._strings(column["ENT_TYPE"]),
                "head": column["HEAD"].astype(np.int64),
                "starts_sentence": (column["SENT_START"] == 1) | (np.diff(passage, prepend=-1) > 0),
                "space_after": column["SPACY"] == 1,
                "source": pa.array([each.source for each in batch]).take(passage),
                "line": np.array([each.line for each in batch])[passage],
                "document": np.array([each.document for each in batch])[passage],
            }
        )

    def _annotate(self, texts: list[str]) -> list[Hashes]:
        # The parser steps through a batch together, so texts of like length waste the least.
        order = sorted(range(len(texts)), key=lambda index: len(texts[index]))
        docs: Iterable[Doc] = (self._tokenise(texts[index]) for index in order)
        for _, pipe in self.nlp.pipeline:
            docs = fast_pipes.through(pipe, docs)
        arrays = {index: doc.to_array(_ATTRIBUTES) for index, doc in zip(order, docs, strict=True)}
        return [np.asarray(arrays[index], np.uint64) for index in range(len(texts))]

    def _tokenise(self, text: str) -> Doc:
        """Split a passage into tokens. Each of its lines starts a sentence."""
        doc = self.nlp.make_doc(text.translate(FOR_THE_PARSER))
        if line_starts := {found.end() for found in re.finditer("\n", text)}:
            for token in [token for token in doc if token.idx in line_starts]:
                token.is_sent_start = True
        return doc

    def _strings(self, hashes: Hashes) -> pa.Array:
        codes, distinct = pd.factorize(hashes)
        return pa.array([self.nlp.vocab.strings[value] for value in distinct]).take(codes)


def _surfaces(forms: pa.Array, starts: Hashes, texts: list[str], passage: Ints) -> pa.Array:
    """Return the tokens that have an apostrophe as the text has them, and null for the others."""
    quoting = pc.match_substring(forms, "'")
    rows = np.flatnonzero(quoting)
    places = zip(passage[rows], starts[rows].tolist(), forms.take(rows).to_pylist(), strict=True)
    quoted = [texts[number][start : start + len(form)] for number, start, form in places]
    surfaces = pc.replace_with_mask(forms, quoting, pa.array(quoted, pa.string()))
    return pc.if_else(pc.equal(surfaces, forms), None, surfaces)


_loaded = lru_cache(maxsize=1)(Parser)


def parse(batch: Sequence[Passage], model: str, entities: bool) -> pa.Table:
    """Parse with this process's parser, which is renewed before its tables grow large."""
    parser = _loaded(model, entities)
    if len(parser.rules.known) > MAX_ANALYSES:
        _loaded.cache_clear()
    return parser.parse(batch)
