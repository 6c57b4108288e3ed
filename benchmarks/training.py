"""Training vectors on the corpus of a built model."""

import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec
from scipy.stats import spearmanr

from benchmarks.timing import Comparison, timed
from core.arrays import Floats, dots, unit
from core.counts import stream
from core.embeddings import words
from core.embeddings.loop import Run
from core.registry.model import Model
from core.settings.training import SkipGram
from core.space.vocabulary import Vocabulary
from jobs.executors import cores

SHARDS = 40  # about seven million words, spread over the corpus
EPOCHS = 3


def sgns(model: Model, data: Path) -> Iterator[Comparison]:
    """Train on the same tokens, vocabulary, subsampling, rate and threads."""
    forms = model.lexicon.frequent_forms(model.parts["lexicon"].facts["thresholds"]["form"])
    every = sorted(model.part("corpus").glob("*.parquet"))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        some = list(islice(every[:: max(1, len(every) // SHARDS)], SHARDS))
        stream.Encoder(model.lexicon, forms.keys).encode_files(some, folder)
        files = [folder / shard.stem for shard in some]
        counts = _write_lines(files, forms, folder / "lines.txt")
        chunks, run = stream.Stream(files), Run(threads=cores())
        words.train_sgns(stream.Stream(files[:1]), counts, SkipGram(epochs=1), run)  # compiles
        settings = SkipGram(epochs=EPOCHS)
        ours, vectors = timed(lambda: words.train_sgns(chunks, counts, settings, run))
        peer = Word2Vec(
            sg=1,
            vector_size=settings.dimensions,
            negative=settings.negatives,
            min_count=1,
            sample=settings.subsampling,
            alpha=settings.rate,
            workers=cores(),
        )
        lines = str(folder / "lines.txt")
        peer.build_vocab(corpus_file=lines)
        theirs, _ = timed(
            lambda: peer.train(
                corpus_file=lines, total_words=peer.corpus_total_words, epochs=EPOCHS
            )
        )
    others = np.array([peer.wv[key] if key in peer.wv else 0 * vectors[0] for key in forms.keys])
    men = [_men(each, forms, data) for each in (vectors, others)]
    work = f"SGNS, {counts.sum():,} words, {EPOCHS} epochs"
    yield Comparison(
        work, "gensim, corpus_file", ours, theirs, "MEN {:.3f} against {:.3f}".format(*men)
    )


def _write_lines(files: list[Path], forms: Vocabulary, path: Path) -> np.ndarray:
    counts, keys = np.zeros(len(forms), np.int64), np.array(forms.keys, object)
    with path.open("w", encoding="utf-8") as lines:
        for tokens in map(stream.read, files):
            counts += np.bincount(tokens["form"] + 1, minlength=len(forms) + 1)[1:]
            for passage in np.split(
                tokens["form"], np.flatnonzero(tokens["start"] == stream.PASSAGE)
            ):
                lines.write(" ".join(keys[passage[passage >= 0]]) + "\n")
    return counts


def _men(vectors: Floats, forms: Vocabulary, data: Path) -> float:
    text = next(data.rglob("MEN_dataset_natural_form_full")).read_text(encoding="utf-8")
    rows = [
        (forms.find(a), forms.find(b), float(x)) for a, b, x in map(str.split, text.splitlines())
    ]
    left, right, ratings = zip(*(row for row in rows if None not in row), strict=True)
    return float(spearmanr(dots(*unit(vectors)[[left, right]]), ratings).statistic)
