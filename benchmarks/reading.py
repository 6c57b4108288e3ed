"""Reading text and treebanks."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import conllu as peer
import pyarrow as pa
import spacy

from benchmarks.timing import Comparison, timed
from core.corpus import conllu, parsing, shards
from core.corpus.passages import Passage
from core.corpus.sources import survey
from core.counts.tally import tally

PARSER = "en_core_web_sm"


def text(corpus: Path) -> Iterator[Comparison]:
    """Parse a second batch on one process, after a first has warmed both parsers up."""
    warm, batch = (batch for _, batch in islice(survey([corpus]).batches(), 2))
    nlp = spacy.load(PARSER, exclude=["ner"])
    list(nlp.pipe(passage.text for passage in warm))
    theirs, docs = timed(lambda: list(nlp.pipe((passage.text for passage in batch), batch_size=64)))
    parsing.parse(warm, PARSER, False)
    ours, found = timed(lambda: _phrases(parsing.parse(batch, PARSER, False)))
    expected = _phrases(_shard(docs, batch))
    same = (found & expected).total() / (found | expected).total()
    yield Comparison("text to phrases", "spaCy without NER", ours, theirs, f"{same:.2%} the same")


def treebank(data: Path) -> Iterator[Comparison]:
    """Read the English treebank of the public sets."""
    path = next(data.rglob("en_ewt-ud-dev.conllu"))
    ours, words = timed(lambda: sum(len(conllu.read(b)) for _, b in survey([path]).batches()), 5)
    theirs, _ = timed(lambda: peer.parse(path.read_text(encoding="utf-8")), 5)
    yield Comparison("reading CoNLL-U", "the conllu package", ours, theirs, f"{words:,} words")


def _phrases(shard: pa.Table) -> Counter[tuple[str, str, str]]:
    rows = tally(shard).phrases.to_pylist()
    return Counter({(row["head"], row["dependent"], row["role"]): row["count"] for row in rows})


def _shard(docs: list[spacy.tokens.Doc], batch: list[Passage]) -> pa.Table:
    rows = [
        (
            t.text,
            t.lemma_,
            t.pos_,
            t.dep_,
            "",
            t.head.i - t.i,
            bool(t.is_sent_start),
            True,
            p.source,
            p.line,
        )
        for doc, p in zip(docs, batch, strict=True)
        for t in doc
    ]
    return shards.tokens(
        dict(zip(shards.SCHEMA.names, map(list, zip(*rows, strict=True)), strict=True))
    )
