"""SGNS, CWM and GloVe: spaces of word forms."""

from collections.abc import Callable

import numpy as np

from core.arrays import Floats, Ints, unit
from core.counts.bags import FORM_WINDOW, Bags, form_bags
from core.counts.cooccurrences import Cooccurrences
from core.counts.stream import Stream, Tokens
from core.embeddings import kernels, loop
from core.embeddings.sampling import Sampler
from core.settings.training import Cwm, Glove, SkipGram

GLOVE_CHUNK = 50_000

BagMaker = Callable[[Tokens, np.random.Generator], Bags]


def small_start(rows: int, dimensions: int, seed: int) -> Floats:
    """Return word2vec's start: small random vectors."""
    noise = np.random.default_rng(seed).random((rows, dimensions), np.float32)
    return kernels.padded((noise - 0.5) / dimensions)


def skip_gram(
    stream: Stream,
    make_bags: BagMaker,
    targets: int,
    counts: Ints,
    settings: SkipGram,
    run: loop.Run,
) -> tuple[Floats, Floats]:
    """Train skip-gram over any targets and contexts. Return the vectors of both."""
    inputs = small_start(targets, settings.dimensions, run.seed)
    outputs = kernels.padded(np.zeros((len(counts), settings.dimensions), np.float32))
    sampler = Sampler(counts, settings)

    def step(chunk: int, left: float, random: np.random.Generator) -> tuple[float, int]:
        bags = make_bags(stream[chunk], random)
        if not len(bags.contexts):
            return 0, 0
        negatives = sampler.negatives(bags, random)
        loss = kernels.skip_gram(inputs, outputs, *bags, negatives, settings.rate * left)
        return loss, len(bags.contexts)

    loop.train([inputs, outputs], step, len(stream), settings.passes(int(counts.sum())), run)
    return inputs[:, : settings.dimensions], outputs[:, : settings.dimensions]


def train_sgns(stream: Stream, counts: Ints, settings: SkipGram, run: loop.Run) -> Floats:
    """Train skip-gram with negative sampling (Mikolov et al. 2013)."""
    windows = _windows(Sampler(counts, settings))
    return skip_gram(stream, windows, len(counts), counts, settings, run)[0]


def train_cwm(stream: Stream, counts: Ints, settings: Cwm, run: loop.Run) -> Floats:
    """Train the contrastive word model (Ri et al. 2023)."""
    noise = np.random.default_rng(run.seed).standard_normal((len(counts), settings.dimensions))
    vectors = kernels.padded(unit(noise))
    sampler = Sampler(counts, settings)
    windows = _windows(sampler)

    def step(chunk: int, left: float, random: np.random.Generator) -> tuple[float, int]:
        bags = windows(stream[chunk], random)
        if not len(bags.contexts):
            return 0, 0
        negatives = sampler.negatives(bags, random)
        loss = kernels.push_pull(vectors, *bags, negatives, settings.rate * left, settings.margin)
        return loss, len(bags.contexts) * settings.negatives

    loop.train([vectors], step, len(stream), settings.passes(int(counts.sum())), run)
    return vectors[:, : settings.dimensions]


def train_glove(windows: Cooccurrences, settings: Glove, run: loop.Run) -> Floats:
    """Train GloVe (Pennington et al. 2014). A word's vector is its row plus its column."""
    words = len(windows.frequencies)
    vectors = small_start(2 * words, settings.dimensions, run.seed)
    extras = np.tile(np.array([0, 1, 1], np.float32), (2 * words, 1))
    cells = np.empty(len(windows.counts), "i4,i4,f4")
    cells["f0"] = np.repeat(np.arange(words, dtype=np.int32), np.diff(windows.bounds))
    cells["f1"], cells["f2"] = windows.contexts + words, windows.counts
    np.random.default_rng(run.seed).shuffle(cells.view("V12"))

    def step(chunk: int, _left: float, _random: np.random.Generator) -> tuple[float, int]:
        part = cells[chunk * GLOVE_CHUNK : (chunk + 1) * GLOVE_CHUNK]
        weights = np.minimum(1, part["f2"] / np.float32(settings.saturation)) ** np.float32(0.75)
        logs = np.log(part["f2"])
        loss = kernels.glove(vectors, extras, part["f0"], part["f1"], logs, weights, settings.rate)
        return loss, len(part)

    epochs = settings.passes(int(windows.frequencies.sum()))
    loop.train([vectors, extras], step, -(-len(cells) // GLOVE_CHUNK), epochs, run)
    return (vectors[:words] + vectors[words:])[:, : settings.dimensions]


def _windows(sampler: Sampler) -> BagMaker:
    def make_bags(tokens: Tokens, random: np.random.Generator) -> Bags:
        reach = random.integers(1, FORM_WINDOW, len(tokens), endpoint=True)
        return form_bags(tokens, sampler.kept(tokens["form"], random), reach)

    return make_bags
