"""Each kernel's step against torch's gradient of the loss as the papers write it."""

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from torch.nn.functional import cosine_similarity, logsigmoid

from core.embeddings.kernels import contrastive, glove, skip_gram
from core.embeddings.kernels.rows import padded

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


def braked(squares):
    return 1 / np.sqrt(1 + skip_gram.BRAKE * squares)


@shapes
def test_skip_gram_follows_the_gradient_and_remembers_it(size, contexts, negatives, seed):
    vectors, (target, bounds, near, far) = one_bag(size, contexts, negatives, seed)

    def loss(both):
        scores = both[1] @ both[0][target[0]]
        return -(logsigmoid(scores[near]) + 0.5 * logsigmoid(-scores[far[0]]).sum()).sum()

    earlier = np.random.default_rng(seed).uniform(0, 1e5, (2, 20)).astype(np.float32) * (seed % 2)
    inputs, outputs = map(skip_gram.Layer, map(padded, vectors), earlier.copy(), strict=True)
    found = skip_gram.descend(inputs, outputs, target, bounds, near, far, 0.5, RATE)
    expected, moved = descended(vectors, loss)
    squares = earlier + np.square((moved - vectors) / RATE).sum(axis=2)
    moved = vectors + (moved - vectors) * braked(squares)[..., None]
    for layer, own, summed in zip((inputs, outputs), moved, squares, strict=True):
        np.testing.assert_allclose(layer.vectors[:, :size], own, atol=1e-4)
        np.testing.assert_allclose(layer.squares, summed, rtol=1e-3, atol=1e-3)
        assert not layer.vectors[:, size:].any()
    assert found == pytest.approx(expected, rel=1e-3, abs=1e-3)


@shapes
def test_push_pull_follows_the_gradient(size, contexts, negatives, seed):
    (vectors, _), (centre, bounds, near, far) = one_bag(size, contexts, negatives, seed)

    def loss(weights):
        cosines = cosine_similarity(weights, weights[centre])
        return (0.2 - cosines[near][:, None] + cosines[far[0]]).relu().sum()

    matrix = padded(vectors)
    found = contrastive.descend(matrix, centre, bounds, near, far, RATE, 0.2)
    expected, moved = descended(vectors, loss)
    np.testing.assert_allclose(matrix[:, :size], moved, atol=1e-5)
    assert found == pytest.approx(expected, abs=1e-4)


@given(st.integers(2, 70), st.integers(0, 99))
def test_glove_follows_the_gradient_and_remembers_it(size, seed):
    start = np.random.default_rng(seed).standard_normal((2, size + 1)).astype(np.float32) / 3

    def loss(both):
        return 0.7 * (both[0, 1:] @ both[1, 1:] + both[:, 0].sum() - 2.5) ** 2 / 2

    vectors, extras = padded(start[:, 1:]), np.ones((2, 3), np.float32)
    extras[:, 0] = start[:, 0]
    cell = np.int32([0]), np.int32([1]), np.float32([2.5]), np.float32([0.7])
    found = glove.descend(vectors, extras, *cell, RATE)
    expected, moved = descended(start, loss)
    np.testing.assert_allclose(np.c_[extras[:, 0], vectors[:, :size]], moved, atol=1e-5)
    assert found == pytest.approx(expected, rel=1e-3, abs=1e-6)
    squares = ((start - moved) / RATE) ** 2
    np.testing.assert_allclose(
        extras[:, 1] - 1, squares[:, 1:].sum(1) / vectors.shape[1], atol=1e-4
    )
    np.testing.assert_allclose(extras[:, 2] - 1, squares[:, 0], rtol=1e-3, atol=1e-5)


@given(st.integers(1, 40), st.integers(0, 99))
def test_skip_gram_over_many_bags_with_repeats_equals_plain_numpy(bags, seed):
    random = np.random.default_rng(seed)
    start = random.standard_normal((2, 12, 20)).astype(np.float32) / 3
    bounds = np.r_[0, np.cumsum(random.integers(0, 6, bags))]
    targets, contexts, negatives = (
        random.integers(12, size=size, dtype=np.int32) for size in (bags, bounds[-1], (3, 5))
    )
    inputs, outputs = (skip_gram.Layer.of(padded(each)) for each in start)
    skip_gram.descend(inputs, outputs, targets, bounds, contexts, negatives, 0.5, 0.05)
    plain, squares = start.astype(float), np.zeros((2, 12))
    for first in range(0, bags, 4):  # four bags take their steps together
        own, slopes = targets[first : first + 4], []
        far = np.bincount(negatives[first // skip_gram.BAGS_PER_DRAW], minlength=12)
        for bag, target in enumerate(own, first):
            near = np.bincount(contexts[bounds[bag] : bounds[bag + 1]], minlength=12)
            chances = 1 / (1 + np.exp(-plain[1] @ plain[0, target]))
            slopes.append(near * (1 - chances) - 0.5 * near.sum() * far * chances)
        changes = slopes @ plain[1]
        squares[1] += np.square(plain[0, own]).sum(axis=1) @ np.square(slopes)
        plain[1] += 0.05 * braked(squares[1])[:, None] * (np.transpose(slopes) @ plain[0, own])
        for target, change in zip(own, changes, strict=True):
            squares[0, target] += change @ change
            plain[0, target] += 0.05 * braked(squares[0, target]) * change
    np.testing.assert_allclose([inputs.vectors[:, :20], outputs.vectors[:, :20]], plain, atol=2e-4)
