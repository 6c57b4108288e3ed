"""Training vectors on the corpus of a built model, with all cores."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from subprocess import CalledProcessError
from unittest.mock import patch

import numpy as np

from benchmarks import peers
from benchmarks.samples import Sample
from benchmarks.timing import Measure, Row, Work, run_work
from core.embeddings import relemb, words
from core.embeddings.kernels import skip_gram
from core.embeddings.loop import Run
from core.errors import UserError
from core.lexicon.stream import Stream
from core.registry.model import Model
from core.settings.training import RelEmbs, SkipGram
from jobs.executors import cores

PEERS = {"gensim": "gensim", "fastText": "fast_text"}
PEER_EPOCHS, MAX_EPOCHS = 3, 12
RATES = [0.0125, 0.025, 0.035, 0.05, 0.07, 0.1, 0.14, 0.2]


@dataclass(frozen=True)
class Trial:
    """One training, with its accuracy on the Google set. The measure holds the vectors."""

    settings: SkipGram
    measure: Measure
    accuracy: float

    def __str__(self) -> str:
        return f"rate {self.settings.rate:g}, {self.settings.epochs} epochs"


def sgns(model: Model, data: Path, scratch: Path) -> Iterator[Row]:
    """Time how soon we reach each peer's MEN and PCS. All train on the same tokens and words."""
    sample = Sample.of(model, scratch)
    files = sample.write_for_peers(scratch) | {"out": scratch / "vectors.npy"}

    def by_peer(task: str, settings: SkipGram) -> Measure:
        measure = peers.run(task, **files, threads=cores(), settings=settings.model_dump())
        return replace(measure, result=np.load(files["out"]))

    @cache
    def by_us(epochs: int) -> Trial:
        return _tuned(partial(run_work, _ours, sample), epochs, sample, data)

    for name, task in PEERS.items():
        theirs = _tuned(partial(by_peer, task), PEER_EPOCHS, sample, data)
        wanted = sample.scores(theirs.measure.result, data)
        for ours in map(by_us, range(1, MAX_EPOCHS + 1)):
            if (found := sample.scores(ours.measure.result, data)).reaches(wanted):
                break
        outcome = "reaching" if found.reaches(wanted) else "short of"
        work = f"SGNS on {sample.counts.sum():,} words, {outcome} the peer's scores ({ours})"
        yield Row(work, f"{name} ({theirs})", ours.measure, theirs.measure, found.beside(wanted))


def _tuned(train: Callable[[SkipGram], Measure], epochs: int, sample: Sample, data: Path) -> Trial:
    """Go from rate to rate, until neither neighbour does better on the Google set."""

    @cache
    def trial(at: int) -> Trial:
        settings = SkipGram(rate=RATES[at], epochs=epochs)
        try:
            measure = train(settings)
        except UserError, CalledProcessError:  # it diverged
            return Trial(settings, Measure(0, 0), -1)
        return Trial(settings, measure, sample.accuracy(measure.result, data))

    at, best = None, RATES.index(0.05)
    while at != best:
        at = best
        near = (each for each in (at, at + 1, at - 1) if 0 <= each < len(RATES))
        best = max(near, key=lambda each: trial(each).accuracy)
    return trial(best)


def relembs(model: Model, scratch: Path) -> Iterator[Row]:
    """Take one pass over the whole corpus, and scale each time to a billion pairs."""
    sample = Sample.of(model, scratch)
    measures = (run_work(_counting_pairs, model.folder, sample, each) for each in (True, False))
    ours, theirs = (replace(each, seconds=each.seconds / each.result * 1e9) for each in measures)
    yield Row("RelEmbs, a billion pairs", "our SGNS", ours, theirs, is_yardstick=True)


def _ours(sample: Sample, settings: SkipGram) -> Work:
    words.train_sgns(Stream(sample.files[:1]), sample.counts, SkipGram(epochs=1), Run())  # compiles
    given = (Stream(sample.files), sample.counts, settings, Run(threads=cores()))
    return lambda: words.train_sgns(*given)


def _counting_pairs(folder: Path, sample: Sample, phrases: bool) -> Work:
    model, kernel, run = Model(folder), skip_gram.descend, Run(threads=cores())

    def train(files: list[Path]) -> int:
        sizes = []
        counting = lambda *given: sizes.append(len(given[4])) or kernel(*given)  # noqa: E731
        with patch.object(skip_gram, "descend", counting):
            if phrases:
                given = (model.lexicon, model.contexts, 1, RelEmbs(epochs=1), run)
                relemb.raw_vectors(Stream(files), *given)
            else:
                words.train_sgns(Stream(files), sample.counts, SkipGram(epochs=1), run)
        return sum(sizes)

    train(sample.files[:1])
    return lambda: train(sample.files)
