"""Quicker ways through spaCy's trained components, which give the same analyses."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from spacy.pipeline import DependencyParser, EntityRecognizer, Tok2Vec
from spacy.tokens import Doc
from spacy.vocab import Vocab

from core.corpus import arc_eager, window_encoder
from core.corpus.rules import Hashes, distinct_rows

TOKENS_IN_GROUP = 80_000
TOKENS_IN_LAYER = 700  # so that the layers' arrays stay in the cache
TOKENS_IN_STEP = 12_000  # the parser holds 4 kB for each
PARAGRAPHS_AT_ONCE = 24

_WORD_TYPE: list[int | str] = ["ORTH", "NORM", "SPACY"]
_FEATURES_OF_A_TYPE = {*_WORD_TYPE, "LOWER", "PREFIX", "SUFFIX", "SHAPE", "IS_SPACE"}


def through(pipe: Any, docs: Iterable[Doc]) -> Iterable[Doc]:
    """Run one component of a pipeline."""
    if isinstance(pipe, Tok2Vec) and _is_usual(pipe):
        return _encode(pipe, docs)
    if isinstance(pipe, DependencyParser) and arc_eager.supports(pipe):
        return _parse(pipe, docs)
    if isinstance(pipe, DependencyParser | EntityRecognizer) and pipe.cfg["beam_width"] == 1:
        return _step_through(pipe, docs)
    return (
        pipe.pipe(docs, batch_size=PARAGRAPHS_AT_ONCE) if hasattr(pipe, "pipe") else map(pipe, docs)
    )


def _batches(docs: Iterable[Doc], tokens: int) -> Iterator[list[Doc]]:
    """Group passages in their order. spaCy's `minibatch_by_words` lets a long one jump ahead."""
    batch: list[Doc] = []
    size = 0
    for doc in docs:
        if batch and size + len(doc) > tokens:
            yield batch
            batch, size = [], 0
        batch.append(doc)
        size += len(doc)
    if batch:
        yield batch


def _is_usual(pipe: Tok2Vec) -> bool:
    """Say whether tokens are embedded alike wherever they stand, and then encoded in windows."""
    if not (pipe.model.has_ref("embed") and pipe.model.has_ref("encode")):
        return False
    layers = pipe.model.get_ref("embed").walk()
    features = {name for layer in layers for name in layer.attrs.get("columns", ())}
    by_type = bool(features) and features <= _FEATURES_OF_A_TYPE
    return by_type and window_encoder.supports(pipe.model.get_ref("encode"))


def _encode(pipe: Tok2Vec, docs: Iterable[Doc]) -> Iterator[Doc]:
    """Embed each word type of a large group once, and then encode the tokens in their contexts."""
    encoder = window_encoder.WindowEncoder(pipe.model.get_ref("encode"))
    for group in _batches(docs, TOKENS_IN_GROUP):
        codes, types = distinct_rows(np.concatenate([doc.to_array(_WORD_TYPE) for doc in group]))
        [embedded] = pipe.model.get_ref("embed").predict([_as_doc(pipe.vocab, types)])
        by_doc = dict(zip(group, np.split(codes, np.cumsum(list(map(len, group)))), strict=False))
        for batch in _batches(group, TOKENS_IN_LAYER):
            pipe.set_annotations(batch, encoder(embedded, [by_doc[doc] for doc in batch]))
            yield from batch


def _as_doc(vocab: Vocab, types: Hashes) -> Doc:
    orths, norms, spaces = types.T
    doc = Doc(vocab, [vocab.strings[orth] for orth in orths], spaces.astype(bool).tolist())
    return doc.from_array(["NORM"], norms.copy())


def _parse(parser: DependencyParser, docs: Iterable[Doc]) -> Iterator[Doc]:
    greedy = arc_eager.ArcEager(parser)
    for batch in _batches(docs, TOKENS_IN_LAYER):
        greedy.annotate(batch)
        yield from batch


def _step_through(parser: Any, docs: Iterable[Doc]) -> Iterator[Doc]:
    """Parse greedily. spaCy's own loop does the same with BLIS, at a third of the speed."""
    for batch in _batches(docs, TOKENS_IN_STEP):
        states, scorer = parser.moves.init_batch(batch), parser.model.predict(batch)
        unfinished = [state for state in states if not state.is_final()]
        while unfinished:
            unfinished = parser.transition_states(unfinished, scorer.predict(unfinished))
        scorer.clear_memory()
        parser.set_annotations(batch, states)
        yield from batch
