import numpy as np
import pytest
from scipy.sparse import csr_array

from anne_lab.compositionality import compositionality
from anne_lab.concordance import concordance
from core.analyses.analogy.asking import ask
from core.analyses.lexicon.induction import induced
from core.errors import UserError
from core.io.arrays import dots, unit
from core.lexicon import rare_counting
from core.registry.home import BUNDLED, open_model
from core.registry.model import Model
from jobs.bundling import write_bundle
from jobs.folders import submit
from jobs.records import Request
from jobs.worker import run
from tests import toy


def test_a_bundle_answers_like_its_model_and_holds_no_text(toy_model, tmp_path):
    list(write_bundle(toy_model, tmp_path / "small"))
    small = Model(tmp_path / "small")
    assert set(small.parts) == set(toy_model.parts) - {"corpus", "sequence"} | {"rare"}
    for name in toy_model.spaces:
        assert dots(small.space(name).vectors, toy_model.space(name).vectors).min() > 0.98
        np.testing.assert_allclose(small.space(name).norms, toy_model.space(name).norms)
    assert (
        ask(small, "guests drink", "waiters").target
        == ask(toy_model, "guests drink", "waiters").target
    )
    for method in toy_model.methods:
        scores = [model.summary(method, "test")["cosine"] for model in (small, toy_model)]
        assert scores[0] == pytest.approx(scores[1], abs=0.02)


def test_a_bundle_induces_rare_items_and_quotes_only_what_it_may(tiny, tmp_path):
    mead = [("Sip", "sip", "VERB", 0, "root"), ("mead", "mead", "NOUN", 1, "obj")]
    ale = [("Brew", "brew", "VERB", 0, "root"), ("ale", "ale", "NOUN", 1, "obj")]
    texts = {"open": toy.treebank(1500) + toy.conllu([mead] * 6), "closed": toy.conllu([ale] * 30)}
    for name, text in texts.items():
        (tmp_path / f"{name}.conllu").write_text(text, encoding="utf-8")
    (tmp_path / "metadata.csv").write_text("file,credit\nopen.conllu,A toy\nclosed.conllu,\n")
    settings = tiny.changed(
        {"spaces": "", "variants": "", "thresholds.word": 9, "thresholds.phrase": 9}
    )
    run(submit(Request(name="full", paths=list(tmp_path.glob("*.c*")), settings=settings)))
    full = open_model("full")
    list(write_bundle(full, tmp_path / "small", "credit"))
    small = Model(tmp_path / "small")
    lexicon = small.lexicon

    word, *phrases = small.rare.items.tolist()
    assert lexicon.label(word) == "mead"
    assert len(phrases) > 50
    for item in (
        word,
        *(lexicon.phrase(lexicon.seen, at - len(lexicon.words)) for at in phrases[:20]),
    ):
        assert induced(small, item) @ induced(full, item) > 0.97

    rare = lexicon.phrase(lexicon.seen, phrases[0] - len(lexicon.words))
    for model in (small, full):
        [row] = compositionality(model, lexicon.label(rare), method="add").phrases.itertuples()
        added = unit(model.inventory.words[[rare.head, rare.dependent]].sum(axis=0))
        assert row.source == "induced"
        assert row.cosine == pytest.approx(induced(model, rare) @ added, abs=1e-5)

    common = lexicon.label(lexicon.item(lexicon.stored_words))
    [line] = concordance(small, common).found.lines
    assert line.place == "A toy"
    assert str(line) in map(str, concordance(full, common, k=5000).found.lines)
    assert "30 times" in concordance(small, "brew ale").summary()
    assert not concordance(small, "brew ale").found.lines


def test_a_rare_item_keeps_its_telling_contexts_and_not_the_commonest(toy_model, monkeypatch):
    monkeypatch.setattr(rare_counting, "MAX_CONTEXTS", 2)
    lexicon = toy_model.lexicon
    counter = rare_counting.RareCounter(lexicon)
    counter.items, counts = np.array([0]), np.zeros((1, lexicon.stored_words), np.uint32)
    counts[0, [0, 1, -2, -1]] = 1, 50, 1, 2
    kept = counter.most_telling(csr_array(counts), lexicon).counts
    assert list(kept.row(0)[0]) == [1, lexicon.stored_words - 1]


def test_a_folder_that_holds_something_else_is_left_alone(toy_model, tmp_path):
    with pytest.raises(UserError, match="holds something else"):
        list(write_bundle(toy_model, tmp_path))


def test_english_is_whole_and_within_its_size(english):
    sizes = [file.stat().st_size for file in BUNDLED.rglob("*") if file.is_file()]
    assert sum(sizes) <= 95e6
    assert max(sizes) <= 25e6
    assert "corpus" not in english.parts
    assert "Wikipedia" in english.about.credits
    assert english.about.settings["parsing"]["metadata"] == "english-sources.csv"
    assert english.lexicon.stored_words >= 25_000
    assert len(english.inventory.phrases) >= 90_000
    assert english.space("relemb").dimensions == 300
    assert all(len(english.space(name)) >= 28_000 for name in ("cwm", "sgns", "glove"))
    assert len(english.methods) == 13


@pytest.mark.parametrize(
    "typed",
    [
        ("drink water", "cider"),
        ("earth science", "technology"),
        ("literary circle", "pedantic"),
        ("break ice", "chunk"),
        ("break bone", "finger"),
    ],
)
def test_english_covers_the_papers_examples(english, typed):
    question = ask(english, *typed)
    assert (question.label(question.base), question.label(question.target.dependent)) == typed
