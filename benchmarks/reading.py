"""Reading text and treebanks, each on one core."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
from threadpoolctl import threadpool_limits

from benchmarks.timing import Row, Work, run_work
from core.corpus import conllu, shards
from core.corpus.english_lemmas import corrected
from core.corpus.passages import Passage
from core.corpus.surveying import survey
from core.lexicon.tally import tally

PARSER = "en_core_web_sm"
BATCHES = 5

Batch = list[Passage]


def text(sample: Path) -> Iterator[Row]:
    """Parse batches from far apart in the corpus, after another has warmed the parser up."""
    batches = [batch for _, batch in survey([sample]).batches()]
    batches = batches[:: max(1, len(batches) // BATCHES)][:BATCHES]
    ours, theirs = run_work(_our_phrases, batches), run_work(_spacy, batches)
    expected = _phrases(map(_shard, theirs.result))
    same = (ours.result & expected).total() / (ours.result | expected).total()
    quality = f"{same:.2%} of {expected.total():,} phrases the same"
    yield Row("text to phrases", "spaCy without NER", ours, theirs, quality)


def treebank(data: Path) -> Iterator[Row]:
    """Read the English treebank of the public sets, from its bytes to its words."""
    path = next(data.rglob("en_ewt-ud-dev.conllu"))
    ours, theirs = (run_work(each, path, repeats=20) for each in (_our_words, _conllu))
    quality = f"{ours.result:,} / {theirs.result:,} words"
    yield Row("reading CoNLL-U", "the `conllu` package", ours, theirs, quality)


def _our_phrases(batches: list[Batch]) -> Work:
    from core.corpus.parsing import parse

    threadpool_limits(1)
    parse(batches[0], PARSER, False)
    return lambda: _phrases(parse(batch, PARSER, False) for batch in batches[1:])


def _spacy(batches: list[Batch]) -> Work:
    import spacy

    from core.corpus.parsing import FOR_THE_PARSER

    threadpool_limits(1)
    nlp = spacy.load(PARSER, exclude=["ner"])

    def parse(batch: Batch) -> list[tuple]:
        texts = (passage.text.translate(FOR_THE_PARSER) for passage in batch)
        docs = nlp.pipe(texts, batch_size=64)
        return [
            (t.text, t.lemma_, t.pos_, t.dep_, t.head.i - t.i, t.is_sent_start, bool(t.whitespace_))
            for doc in docs
            for t in doc
        ]

    parse(batches[0])
    return lambda: list(map(parse, batches[1:]))


def _our_words(path: Path) -> Work:
    corpus = survey([path])
    return lambda: sum(len(conllu.read(batch)) for _, batch in corpus.batches())


def _conllu(path: Path) -> Work:
    from conllu import parse_incr

    def read() -> int:
        with path.open(encoding="utf-8") as lines:
            return sum(type(word["id"]) is int for words in parse_incr(lines) for word in words)

    return read


def _phrases(found: Iterator[pa.Table]) -> Counter[tuple[str, str, str]]:
    phrases: Counter[tuple[str, str, str]] = Counter()
    for shard in found:
        table = tally(shard).phrases.select(["head", "dependent", "role", "count"])
        phrases.update({row[:3]: row[3] for row in zip(*table.to_pydict().values(), strict=True)})
    return phrases


def _shard(tokens: list[tuple]) -> pa.Table:
    """Mend spaCy's lemmas as ours are mended, so that only the parses are compared."""
    tokens = [(form, corrected(form, lemma, pos), pos, *arc) for form, lemma, pos, *arc in tokens]
    names = ("form", "lemma", "pos", "dep", "head", "starts_sentence", "space_after")
    given = zip(names, zip(*tokens, strict=True), strict=True)
    unused = {"entity": "", "source": "", "line": 0}
    return shards.tokens(dict(given) | {name: [unused[name]] * len(tokens) for name in unused})
