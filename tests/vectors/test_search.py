import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from core.metrics.ranking import rank
from core.vectors.search import TILE, TILES_AT_ONCE, Nearest, Ranks, all_cosines, scan


@given(st.integers(1, 20), st.sampled_from([1, TILE - 1, TILE, 500, 2 * TILE * TILES_AT_ONCE + 7]))
def test_tiled_products_equal_the_plain_one(queries, vectors):
    random = np.random.default_rng(vectors)
    asked, stored = (random.standard_normal((rows, 9), np.float32) for rows in (queries, vectors))
    np.testing.assert_allclose(all_cosines(asked, stored), asked @ stored.T, atol=1e-5)


@given(st.integers(1, 9), st.sampled_from([1, 5, 64, 65, 700]), st.integers(1, 70))
def test_nearest_rows_and_ranks_are_those_of_a_full_sort(queries, vectors, k):
    random = np.random.default_rng(k)
    asked, stored = (  # quarters make many ties, and sums without rounding
        random.integers(-1, 2, (rows, 12)).astype(np.float32) / 4 for rows in (queries, vectors)
    )
    itself, penalty = random.integers(-1, vectors, queries), stored[:, 0]
    plain = asked @ stored.T
    nearest, ranks = Nearest(itself, k), Ranks(itself, plain[range(queries), itself], penalty)
    scan(asked, stored, range(vectors), nearest, ranks)
    assert list(ranks.places) == list(rank(plain - penalty, itself) * (itself >= 0))
    for at, cosines in enumerate(plain):
        best = [row for row in np.argsort(-cosines, kind="stable") if row != itself[at]][:k]
        assert list(nearest.rows[at]) == best + [-1] * (k - len(best))
