import numpy as np
import pytest

from anne_lab.fit import fit
from core.registry import integrity
from core.registry.home import open_model
from tests.registry.damage import flip


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(integrity, "cache", lambda: tmp_path)
    return tmp_path / "unpacked"


def vectors():
    return open_model("english").space("glove").vectors


def test_the_unpacked_copy_is_the_same_and_is_made_again_when_damaged(cache):
    (cache / "glove-older").mkdir(parents=True)
    first = vectors()
    [copy] = cache.iterdir()
    assert isinstance(vectors().base, np.memmap) and np.array_equal(vectors(), first)
    flip(copy / "vectors.npy")
    assert np.array_equal(vectors(), first)
    (copy / "vectors.npy").write_bytes((copy / "vectors.npy").read_bytes()[:1000])
    assert np.array_equal(vectors(), first)
    assert isinstance(vectors().base, np.memmap)


def test_the_bundled_model_opens_where_no_cache_can_be_written(cache):
    cache.write_text("a file stands in the way")
    assert vectors().shape[1] == 300


def test_nothing_of_a_users_model_goes_into_the_cache(cache, toy_model):
    assert len(toy_model.space("relemb")) and len(toy_model.contexts.counts)
    assert fit(toy_model, "drink cider").rows.fit[0] > 0
    assert not cache.exists()


def test_fit_is_the_same_from_what_was_kept_of_a_role(cache):
    asked = ("taste of cider", "sleep in justice")
    first = fit(open_model("english"), *asked).rows
    kept = {each: each.stat().st_ino for each in cache.glob("affinity*")}
    assert fit(open_model("english"), *asked).rows.equals(first) and first.fit.notna().all()
    assert len(kept) == 2 and kept == {each: each.stat().st_ino for each in kept}
