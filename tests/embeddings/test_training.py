import numpy as np
import pytest

from core.corpus import shards
from core.embeddings import loop
from core.embeddings.sampling import Sampler
from core.embeddings.words import train_sgns
from core.errors import UserError
from core.lexicon.bags import Bags
from core.lexicon.stream import Encoder, Stream
from core.progress import Progress
from core.settings.training import SkipGram
from tests import toy


class StopHalfway(Progress):
    def report(self, done, loss=None):
        if done >= 0.5:
            raise KeyboardInterrupt


def noisy_walk(run, steps_taken=None):
    state = np.zeros(3)

    def step(chunk, left, random):
        state[:] = 0.9 * state + left * chunk + random.random(3)
        if steps_taken is not None:
            steps_taken.append(chunk)
        return 1, 1

    loop.train([state], step, chunks=30, epochs=4, run=run)
    return state


def test_a_resumed_run_ends_where_an_unbroken_one_does(tmp_path):
    saving = {"checkpoint": tmp_path / "saved.npz", "checkpoint_seconds": 0}
    with pytest.raises(KeyboardInterrupt):
        noisy_walk(loop.Run(progress=StopHalfway(), **saving))
    resumed = []
    assert (noisy_walk(loop.Run(**saving), resumed) == noisy_walk(loop.Run())).all()
    assert len(resumed) == 60
    assert (noisy_walk(loop.Run(seed=2)) != noisy_walk(loop.Run())).all()


def test_threads_take_every_chunk_once_an_epoch():
    taken = []
    noisy_walk(loop.Run(threads=3), taken)
    assert np.bincount(taken).tolist() == [4] * 30


def test_a_run_that_diverges_is_refused():
    with pytest.raises(UserError, match="lower learning rate"):
        loop.train([np.array([np.nan])], lambda *_: (0, 1), 1, 1, loop.Run())


def test_skip_gram_stays_in_bounds_at_the_highest_rate(toy_model, tmp_path):
    forms, paths = toy_model.space("sgns").vocabulary, shards.paths(toy_model.part("corpus"))
    Encoder(toy_model.lexicon, forms.keys).encode_files(paths, tmp_path / "tokens")
    stream = Stream(sorted((tmp_path / "tokens").iterdir()))
    settings = SkipGram(dimensions=24, epochs=5, rate=1, subsampling=0)
    assert np.abs(train_sgns(stream, forms.counts, settings, loop.Run())).max() < 1e4


@pytest.mark.parametrize("power", [0.75, 0])
def test_negatives_follow_the_counts(power):
    counts = np.array([1000, 0, 100, 10])
    bags = Bags(np.zeros(40_000), None, None)
    drawn = Sampler(counts, SkipGram(power=power)).negatives(bags, 15, 4, np.random.default_rng(0))
    expected = (counts > 0) * counts**power
    shares = np.bincount(drawn.ravel()) / drawn.size
    np.testing.assert_allclose(shares, expected / expected.sum(), atol=0.005)


@pytest.mark.parametrize("name", ["relemb", "cwm", "sgns", "glove"])
def test_every_space_learns_the_topics(toy_model, name):
    space, suffix = toy_model.space(name), "_NOUN" * (name == "relemb")
    rows = [
        space.vocabulary.find(noun + suffix) for topic in toy.TOPICS for noun in topic[2].split()
    ]
    cosines = space.vectors[rows] @ space.vectors[rows].T - 2 * np.eye(len(rows))
    topic = np.arange(len(rows)) // 8
    assert np.mean(topic[cosines.argmax(axis=1)] == topic) >= 0.95
