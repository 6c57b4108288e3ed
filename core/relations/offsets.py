"""One relation up close: its offsets, and the cosines behind its scores."""

from dataclasses import dataclass

import numpy as np

from core.analogy import slots
from core.arrays import Floats, unit
from core.evaluation.regularity import Regularity, regularity
from core.registry.model import Model
from core.relations.pairs import Covered, labels

DRAWN = 8


@dataclass(frozen=True)
class Offsets:
    """`fits` are each offset's cosine with the mean of the others."""

    words: list[str]
    answers: list[str]
    fits: Floats
    scores: Regularity
    drawn: list[int]  # pairs from the best fit to the worst, evenly spread
    places: Floats  # of the drawn pairs' words and then their answers, on a plane


def offsets(model: Model, space: str, pairs: Covered) -> Offsets:
    """Score a relation, and lay out some of its pairs."""
    vectors = model.space(space)
    scores = regularity(vectors, pairs.starts, pairs.ends)
    mean = scores.offsets.mean(axis=0)
    fits = slots.fits(scores, mean)[0]
    spread = np.linspace(0, len(pairs) - 1, min(DRAWN, len(pairs))).round().astype(int)
    drawn = np.argsort(-fits)[spread]
    points = vectors.raw(np.concatenate([pairs.starts[drawn], pairs.ends[drawn]]))
    names = (labels(model, space, rows) for rows in (pairs.starts, pairs.ends))
    return Offsets(
        next(names), next(names), fits, scores, drawn.tolist(), _along(points, unit(mean))
    )


def _along(points: Floats, direction: Floats) -> Floats:
    """Project onto a direction, and onto the one across it in which the points spread most."""
    centred = points - points.mean(axis=0)
    along = centred @ direction
    across = np.linalg.svd(centred - np.outer(along, direction), full_matrices=False)[2][0]
    return np.column_stack([along, centred @ across])
