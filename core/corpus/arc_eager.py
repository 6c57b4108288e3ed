"""Greedy arc-eager parsing with a trained spaCy parser's weights, a passage at a time.

The system is the non-monotonic one of Honnibal and Johnson (2015), with a move that ends a
sentence. spaCy steps through a batch of passages together, which costs several times as much.
"""

from typing import Any

import numpy as np
from numba import njit
from spacy.tokens import Doc

from core.io.arrays import Bools, Floats, Ints

MOVES = "SDLRB"  # spaCy's letters for the moves below
SHIFT, REDUCE, LEFT, RIGHT, BREAK = range(5)
FEATURES, UNITS, PIECES = 8, 64, 2
NONE = -1


def supports(parser: Any) -> bool:
    """Say whether a parser has the usual architecture, as all of spaCy's sm, md and lg do."""
    model = parser.model
    if parser.cfg["beam_width"] != 1 or parser.cfg["learn_tokens"] or not model.has_ref("lower"):
        return False
    shape = [model.get_ref("lower").get_dim(name) for name in ("nF", "nO", "nP")]
    return shape == [FEATURES, UNITS, PIECES] and bool(model.attrs["has_upper"])


class ArcEager:
    """A parser's weights, laid out for `_parse`."""

    def __init__(self, parser: Any) -> None:
        self._parser = parser
        lower, upper = map(parser.model.get_ref, ("lower", "upper"))
        weights = lower.get_param("W")  # feature, unit, piece, input
        self._lower = weights.transpose(3, 0, 2, 1).reshape(weights.shape[3], -1)
        self._absent = lower.get_param("pad")[0].transpose(0, 2, 1).reshape(FEATURES, -1)
        self._bias = lower.get_param("b").T.ravel()
        names = [parser.moves.get_class_name(at) for at in range(parser.moves.n_moves)]
        self._upper = upper.get_param("W")[: len(names)]
        is_untrained = np.isin(range(len(names)), list(parser.model.attrs["unseen_classes"]))
        self._upper_bias = np.where(is_untrained, -1e9, upper.get_param("b")[: len(names)])
        self._moves = np.array([MOVES.index(name[0]) for name in names])
        labels = [*(name[2:] for name in names), "ROOT"]
        self._labels = np.array(list(map(parser.vocab.strings.add, labels)), np.uint64)
        self._is_lifted = np.array(["||" in label for label in labels])  # a non-projective arc

    def annotate(self, docs: list[Doc]) -> None:
        """Set each token's head and label, and with them the sentences."""
        vectors = self._parser.model.get_ref("tok2vec").predict(docs)
        features = (vectors @ self._lower).reshape(len(vectors), FEATURES, -1)
        weights = (self._absent, self._bias, self._upper, self._upper_bias, self._moves)
        bounds = np.cumsum([len(doc) for doc in docs])[:-1]
        for doc, own in zip(docs, np.split(features, bounds), strict=True):
            heads, actions = _parse(own, doc.to_array("SENT_START").astype(np.int64), *weights)
            arcs = np.column_stack([heads.astype(np.uint64), self._labels[actions]])
            doc.from_array(["HEAD", "DEP"], arcs)  # type: ignore[arg-type]
            if self._is_lifted[actions].any():
                for reattach in self._parser.postprocesses:
                    reattach(doc)


@njit(nogil=True, cache=True)
def _parse(
    features: Floats,
    starts: Ints,
    absent: Floats,
    bias: Floats,
    upper: Floats,
    upper_bias: Floats,
    moves: Ints,
) -> tuple[Ints, Ints]:
    """Return each token's distance to its head, and the action that attached it, or NONE.

    `starts` is 1 where a sentence must start and -1 where none may. Every array of tokens has a
    spare last cell, which NONE indexes, and the stack and the buffer end in NONE.
    """
    size = len(features)
    heads, actions, leftmost, rightmost, sibling = np.full((5, size + 1), NONE)
    starts, unshifted = np.append(starts, 0), np.zeros(size + 1, np.bool_)
    stack, buffer = [NONE] * 3, [NONE, NONE, *range(size - 1, -1, -1)]
    hidden, valid = np.empty_like(bias), np.empty(5, np.bool_)
    while stack[-1] != NONE or buffer[-1] != NONE:
        top, below, front, second = stack[-1], stack[-2], buffer[-1], buffer[-2]
        can_attach = top != NONE and front != NONE and starts[front] != 1
        valid[LEFT] = valid[RIGHT] = can_attach
        valid[SHIFT] = top == NONE or (can_attach and second != NONE and not unshifted[front])
        valid[REDUCE] = top != NONE and (below != NONE or starts[front] != -1)
        valid[BREAK] = front != NONE and second == front + 1 and starts[second] == 0
        children = (leftmost[front], leftmost[top], rightmost[top])
        tokens = (front, second, top, below, stack[-3], *children)
        _sum_features(tokens, features, absent, bias, hidden)
        action = _best(hidden, upper, upper_bias, moves, valid)
        if moves[action] == SHIFT:
            stack.append(buffer.pop())
        elif moves[action] == REDUCE:
            stack.pop()
            if heads[top] == NONE and below != NONE:
                unshifted[top] = True
                buffer.append(top)
        elif moves[action] == LEFT:
            if heads[top] != NONE:
                rightmost[heads[top]] = sibling[top]
            heads[top], actions[top], leftmost[front], unshifted[front] = front, action, top, False
            stack.pop()
        elif moves[action] == RIGHT:
            heads[front], actions[front] = top, action
            sibling[front], rightmost[top] = rightmost[top], front
            stack.append(buffer.pop())
        else:
            starts[second] = 1
    return np.where(heads == NONE, 0, heads - np.arange(size + 1))[:size], actions[:size]


@njit(inline="always")
def _sum_features(
    tokens: tuple[int, ...], features: Floats, absent: Floats, bias: Floats, hidden: Floats
) -> None:
    for unit in range(len(hidden)):
        hidden[unit] = bias[unit]
    for place, token in enumerate(tokens):
        row = absent[place] if token == NONE else features[token, place]
        for unit in range(len(hidden)):
            hidden[unit] += row[unit]


@njit(fastmath=True)
def _best(hidden: Floats, upper: Floats, bias: Floats, moves: Ints, valid: Bools) -> int:
    """Return the valid action that scores highest. `upper` has a row for each."""
    for unit in range(UNITS):
        hidden[unit] = max(hidden[unit], hidden[unit + UNITS])
    best, highest = NONE, np.float32(0)
    for action in range(len(moves)):
        if valid[moves[action]]:
            score = bias[action]
            for unit in range(UNITS):
                score += hidden[unit] * upper[action, unit]
            if best == NONE or score > highest:
                best, highest = action, score
    return best
