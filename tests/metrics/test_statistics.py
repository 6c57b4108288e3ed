import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from core.metrics import statistics
from core.metrics.statistics import Bootstrap, Estimate

PAIRS = st.lists(st.tuples(st.integers(0, 6), st.integers(0, 20)), min_size=4, max_size=40)


@given(PAIRS)
def test_spearman_is_scipys_with_ties_and_lies_in_its_interval(pairs):
    left, right = np.array(pairs, float).T
    found = statistics.correlation(left, right)
    if np.ptp(left) == 0 or np.ptp(right) == 0:
        assert found == Estimate()
    else:
        assert found.value == pytest.approx(stats.spearmanr(left, right).statistic)
        assert -1 <= found.low <= found.value <= found.high <= 1


def test_three_pairs_give_no_correlation():
    assert statistics.correlation(np.arange(3.0), np.arange(3.0)) == Estimate()


def test_the_interval_holds_the_true_correlation_95_times_in_100():
    random, true = np.random.default_rng(0), 6 / np.pi * np.arcsin(0.7 / 2)
    samples = random.multivariate_normal([0, 0], [[1, 0.7], [0.7, 1]], (1000, 60))
    found = [statistics.correlation(*sample.T) for sample in samples]
    assert 0.93 <= np.mean([each.low <= true <= each.high for each in found]) <= 0.975


def test_fishers_test_gives_the_papers_verdicts():
    assert statistics.fisher_p(0.462, 0.683, 102) == pytest.approx(0.0092, abs=1e-4)
    assert statistics.fisher_p(0.684, 0.721, 333) == pytest.approx(0.174, abs=1e-3)


def test_steigers_test_rejects_equal_methods_5_times_in_100():
    random = np.random.default_rng(0)
    shared = [[1, 0.5, 0.5], [0.5, 1, 0.8], [0.5, 0.8, 1]]
    rejected = []
    for sample in random.multivariate_normal([0, 0, 0], shared, (3000, 80)):
        r = np.corrcoef(sample.T)
        rejected.append(statistics.steiger_p(r[0, 1], r[0, 2], r[1, 2], 80) < 0.05)
    assert 0.038 <= np.mean(rejected) <= 0.062


def test_identical_methods_do_not_differ():
    assert statistics.steiger_p(0.6, 0.6, 1.0, 50) == statistics.steiger_p(1, 1, 1, 50) == 1


@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1, max_size=60))
def test_mcnemar_and_wilson_are_scipys(answers):
    first, second = np.array(answers).T
    wins, split = int(np.sum(first & ~second)), int(np.sum(first != second))
    expected = stats.binomtest(wins, split).pvalue if split else 1
    assert statistics.mcnemar_p(first, second) == pytest.approx(expected)
    wilson = stats.binomtest(int(first.sum()), len(first)).proportion_ci(method="wilson")
    found = statistics.accuracy(first)
    assert (found.value, found.low, found.high) == pytest.approx((first.mean(), *wilson))


@pytest.mark.parametrize("size", [1, 2, 25, 200])
def test_each_resample_is_the_plain_figure_of_its_clusters(size):
    random = np.random.default_rng(size)
    clusters, values = 7 * random.integers(0, 30, size), random.integers(1, 50, size)
    bootstrap = Bootstrap(clusters)
    means, medians = bootstrap.means(values), bootstrap.medians(values)
    assert (means[0], medians[0]) == pytest.approx((values.mean(), np.median(values)))
    assert (bootstrap.copies.sum(axis=0) == len(set(clusters))).all()
    for draw in range(1, 60):
        drawn = np.repeat(values, bootstrap.copies[bootstrap.cluster, draw].astype(int))
        assert (means[draw], medians[draw]) == pytest.approx((drawn.mean(), np.median(drawn)))


def test_medians_of_many_items_are_exact_too():
    values = np.random.default_rng(0).integers(1, 10**5, 4000)
    bootstrap = Bootstrap(np.arange(len(values)))
    plain = [np.median(np.repeat(values, each.astype(int))) for each in bootstrap.copies.T[:60]]
    assert bootstrap.medians(values)[:60].tolist() == plain


def test_repeating_a_target_does_not_narrow_the_interval():
    values = np.random.default_rng(0).normal(size=200)
    once, tenfold = (
        statistics.percentile_interval(
            Bootstrap(np.repeat(np.arange(200), times)).means(np.repeat(values, times))
        )
        for times in (1, 10)
    )
    assert once.high - once.low == pytest.approx(2 * 1.96 * stats.sem(values), rel=0.08)
    assert (tenfold.low, tenfold.high) == pytest.approx((once.low, once.high), abs=1e-4)


def test_the_bootstrap_test_agrees_with_a_paired_t_test():
    random, bootstrap = np.random.default_rng(0), Bootstrap(np.arange(300))
    first = random.normal(size=300)
    second = first + random.normal(0.02, 0.3, 300)
    own, other = bootstrap.means(first), bootstrap.means(second)
    expected = stats.ttest_rel(first, second).pvalue
    assert 0.01 < expected < 0.9
    assert statistics.bootstrap_p(own, other) == pytest.approx(expected, abs=0.04)
    assert (statistics.bootstrap_p(own, own), statistics.bootstrap_p(own, own + 1)) == (1, 0.001)
