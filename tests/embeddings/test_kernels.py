"""Each kernel's step against torch's gradient of the loss as the papers write it."""

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.nn.functional import cosine_similarity, logsigmoid

from core.embeddings import kernels

RATE = 0.01
shapes = given(st.integers(2, 70), st.integers(1, 9), st.integers(1, 6), st.integers(0, 99))


def one_bag(size, contexts, negatives, seed):
    """Return vectors, and a bag whose target, contexts and negatives are distinct rows."""
    random = np.random.default_rng(seed)
    rows = random.permutation(20).astype(np.int32)
    bag = (rows[:1], np.array([0, contexts]), rows[1 : 1 + contexts], rows[None, -negatives:])
    return (random.standard_normal((2, 20, size)) * 1.5 / size**0.25).astype(np.float32), bag


def descended(array, loss):
    weights = torch.tensor(array, dtype=torch.float64, requires_grad=True)
    value = loss(weights)
    value.backward()
    return value.item(), (weights - RATE * weights.grad).detach().numpy()


@shapes
def test_skip_gram_follows_the_gradient(size, contexts, negatives, seed):
    vectors, (target, bounds, near, far) = one_bag(size, contexts, negatives, seed)

    def loss(both):
        scores = both[1] @ both[0][target[0]]
        return -(logsigmoid(scores[near]) + logsigmoid(-scores[far[0]]).sum()).sum()

    inputs, outputs = map(kernels.padded, vectors)
    found = kernels.skip_gram(inputs, outputs, target, bounds, near, far, RATE)
    expected, moved = descended(vectors, loss)
    np.testing.assert_allclose([inputs[:, :size], outputs[:, :size]], moved, atol=1e-4)
    assert not inputs[:, size:].any()
    if np.abs(vectors[1] @ vectors[0][target[0]]).max() < 8:  # the reported loss is capped there
        assert found == pytest.approx(expected, rel=1e-3, abs=1e-3)


@shapes
def test_push_pull_follows_the_gradient(size, contexts, negatives, seed):
    (vectors, _), (centre, bounds, near, far) = one_bag(size, contexts, negatives, seed)

    def loss(weights):
        cosines = cosine_similarity(weights, weights[centre])
        return (0.2 - cosines[near][:, None] + cosines[far[0]]).relu().sum()

    matrix = kernels.padded(vectors)
    found = kernels.push_pull(matrix, centre, bounds, near, far, RATE, 0.2)
    expected, moved = descended(vectors, loss)
    np.testing.assert_allclose(matrix[:, :size], moved, atol=1e-5)
    assert found == pytest.approx(expected, abs=1e-4)


@given(st.integers(2, 70), st.integers(0, 99))
def test_glove_follows_the_gradient_and_remembers_it(size, seed):
    start = np.random.default_rng(seed).standard_normal((2, size + 1)).astype(np.float32) / 3

    def loss(both):
        return 0.7 * (both[0, 1:] @ both[1, 1:] + both[:, 0].sum() - 2.5) ** 2 / 2

    vectors, extras = kernels.padded(start[:, 1:]), np.ones((2, 3), np.float32)
    extras[:, 0] = start[:, 0]
    cell = np.int32([0]), np.int32([1]), np.float32([2.5]), np.float32([0.7])
    found = kernels.glove(vectors, extras, *cell, RATE)
    expected, moved = descended(start, loss)
    np.testing.assert_allclose(np.c_[extras[:, 0], vectors[:, :size]], moved, atol=1e-5)
    assert found == pytest.approx(expected, rel=1e-3, abs=1e-6)
    squares = ((start - moved) / RATE) ** 2
    np.testing.assert_allclose(
        extras[:, 1] - 1, squares[:, 1:].sum(1) / vectors.shape[1], atol=1e-4
    )
    np.testing.assert_allclose(extras[:, 2] - 1, squares[:, 0], rtol=1e-3, atol=1e-5)


def test_skip_gram_over_many_bags_equals_plain_numpy():
    random = np.random.default_rng(0)
    start = random.standard_normal((2, 40, 20)).astype(np.float32) / 3
    targets, bounds = random.integers(40, size=11, dtype=np.int32), np.arange(12) * 3
    contexts = np.concatenate([random.permutation(20)[:3] for _ in targets]).astype(np.int32)
    negatives = np.int32([20 + random.permutation(20)[:5] for _ in range(3)])
    inputs, outputs = map(kernels.padded, start)
    kernels.skip_gram(inputs, outputs, targets, bounds, contexts, negatives, 0.1)
    plain_in, plain_out = start.astype(float)
    for bag, target in enumerate(targets):
        rows = np.r_[contexts[3 * bag : 3 * bag + 3], negatives[bag // kernels.BAGS_PER_DRAW]]
        chances = 1 / (1 + np.exp(-plain_out[rows] @ plain_in[target]))
        steps = 0.1 * np.r_[1 - chances[:3], -3 * chances[3:]]
        change = steps @ plain_out[rows]
        plain_out[rows] += np.outer(steps, plain_in[target])
        plain_in[target] += change
    np.testing.assert_allclose([inputs[:, :20], outputs[:, :20]], [plain_in, plain_out], atol=2e-4)
