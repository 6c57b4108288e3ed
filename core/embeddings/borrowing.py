"""RelEmbs for a small corpus, on the word vectors of a larger model."""

import numpy as np

from core.arrays import Floats, unit
from core.counts.cooccurrences import Cooccurrences
from core.embeddings.relemb import induce
from core.settings.training import RelEmbs


def on_borrowed_words(
    given: Floats, own: Floats, counts: Cooccurrences, settings: RelEmbs
) -> Floats:
    """Keep the given word vectors, and induce every other row from this corpus's contexts."""
    vectors = induce(given, counts, settings)
    known = np.flatnonzero(given.any(axis=1))
    vectors[known] = given[known]
    return unit(vectors)
