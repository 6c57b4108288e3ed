"""SGNS, CWM and GloVe: spaces of word forms."""

from collections.abc import Callable

import numpy as np

from core.embeddings import loop
from core.embeddings.kernels import contrastive, glove, skip_gram
from core.embeddings.kernels.rows import padded
from core.embeddings.sampling import Sampler
from core.io.arrays import Floats, Ints, unit
from core.lexicon.bags import FORM_WINDOW, Bags, form_bags
from core.lexicon.cooccurrences import Cooccurrences
from core.lexicon.stream import Stream, Tokens
from core.settings.training import Cwm, Glove, SkipGram

GLOVE_CHUNK = 50_000
DRAWS = 2  # pairs share their negatives, so more and lighter ones are drawn, for less noise
SGNS_START = 0.1  # a smaller start than word2vec's leaves less chance in rare words' offsets

BagMaker = Callable[[Tokens, np.random.Generator], Bags]


def small_start(rows: int, dimensions: int, seed: int, scale: float = 1) -> Floats:
    """Return small random vectors: word2vec's start, times `scale`."""
    noise = np.random.default_rng(seed).random((rows, dimensions), np.float32)
    noise -= 0.5
    noise *= scale / dimensions
    return padded(noise)


def train_skip_gram(
    stream: Stream,
    make_bags: BagMaker,
    targets: int,
    counts: Ints,
    settings: SkipGram,
    run: loop.Run,
    start: float,
) -> Floats:
    """Train skip-gram over any targets and contexts. Return the targets' vectors.

    `start` scales the first vectors. A small one is slow to tell rare targets apart.
    """
    size = settings.dimensions
    inputs = skip_gram.Layer.of(small_start(targets, size, run.seed, start))
    outputs = skip_gram.Layer.of(padded(np.zeros((len(counts), size), np.float32)))
    sampler = Sampler(counts, settings)

    def step(chunk: int, left: float, random: np.random.Generator) -> tuple[float, int]:
        bags = make_bags(stream[chunk], random)
        if not len(bags.contexts):
            return 0, 0
        negatives = sampler.negatives(
            bags, DRAWS * settings.negatives, skip_gram.BAGS_PER_DRAW, random
        )
        loss = skip_gram.descend(inputs, outputs, *bags, negatives, 1 / DRAWS, settings.rate * left)
        return loss, len(bags.contexts)

    loop.train([*inputs, *outputs], step, len(stream), settings.epochs, run)
    return inputs.vectors[:, :size]


def train_sgns(stream: Stream, counts: Ints, settings: SkipGram, run: loop.Run) -> Floats:
    """Train skip-gram with negative sampling (Mikolov et al. 2013)."""
    windows = _windows(Sampler(counts, settings))
    return train_skip_gram(stream, windows, len(counts), counts, settings, run, SGNS_START)


def train_cwm(stream: Stream, counts: Ints, settings: Cwm, run: loop.Run) -> Floats:
    """Train the contrastive word model (Ri et al. 2023)."""
    noise = np.random.default_rng(run.seed).standard_normal((len(counts), settings.dimensions))
    vectors = padded(unit(noise))
    sampler = Sampler(counts, settings)
    windows = _windows(sampler)

    def step(chunk: int, left: float, random: np.random.Generator) -> tuple[float, int]:
        bags = windows(stream[chunk], random)
        if not len(bags.contexts):
            return 0, 0
        negatives = sampler.negatives(bags, settings.negatives, contrastive.BAGS_PER_DRAW, random)
        loss = contrastive.descend(vectors, *bags, negatives, settings.rate * left, settings.margin)
        return loss, len(bags.contexts) * settings.negatives

    loop.train([vectors], step, len(stream), settings.epochs, run)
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
        loss = glove.descend(vectors, extras, part["f0"], part["f1"], logs, weights, settings.rate)
        return loss, len(part)

    loop.train([vectors, extras], step, -(-len(cells) // GLOVE_CHUNK), settings.epochs, run)
    return (vectors[:words] + vectors[words:])[:, : settings.dimensions]


def _windows(sampler: Sampler) -> BagMaker:
    def make_bags(tokens: Tokens, random: np.random.Generator) -> Bags:
        reach = random.integers(1, FORM_WINDOW, len(tokens), endpoint=True)
        return form_bags(tokens, sampler.kept(tokens["form"], random), reach)

    return make_bags
