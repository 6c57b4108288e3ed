import shutil
from concurrent.futures import Executor
from dataclasses import replace

import numpy as np
import pytest
import torch

from core.analyses.analogy import rank_calibration
from core.embeddings.loop import Run
from core.io.arrays import dots, unit
from core.networks import exemplar, methods
from core.networks.anne import Anne
from core.networks.anne_training import goals_of, loss, train_anne
from core.networks.batches import ExemplarBatch, make_batch
from core.networks.retrieval import retrieve_exemplars
from core.networks.splits import BLIND, TRAINING, VALIDATION
from core.networks.steering import steer
from core.registry.home import open_model
from core.settings.training import Network
from jobs import worker
from jobs.additions import submit_additions
from jobs.executors import local_pool
from jobs.stages import networks
from jobs.stages.build import Build


def test_held_out_phrases_are_in_no_training_pair(english):
    splits, stored = english.splits, english.lexicon.stored
    for name, share in (("blind", BLIND), ("validation", VALIDATION)):
        assert np.mean(splits.share == share) == pytest.approx(0.05, abs=0.001)
        assert (splits.share[splits.sets[name].target] == share).all()
        assert (splits.share[splits.sets[name].base] == TRAINING).all()
    inventory, learned = splits.for_exemplars(english.inventory)
    used = np.concatenate(
        [*splits.sets["training"], learned.target, learned.base[learned.base >= 0]]
    )
    assert (splits.share[used] == TRAINING).all()
    assert inventory.usable[used].all()
    assert len(splits.unseen_words) == 45
    assert not np.isin([stored.head[used], stored.dependent[used]], splits.unseen_words).any()


def test_pairs_share_a_slot_and_pass_the_papers_filter(english, toy_model):
    stored = english.lexicon.stored
    for base, target in english.splits.sets.values():
        assert (base != target).all()
        assert (stored.head[base] == stored.head[target]).all()
        assert (stored.role[base] == stored.role[target]).all()
    # The bundled vectors were rounded after the pairs were drawn, so this is checked on `toy`.
    inventory, passed = toy_model.inventory, toy_model.parts["splits"].facts
    pairs = np.array(toy_model.splits.sets["training"])
    dependents = inventory.words[inventory.stored.dependent[pairs]]
    assert dots(*inventory.phrases[pairs]).min() > passed["phrase_cosine"] - 1e-5
    assert dots(*dependents).min() > passed["dependent_cosine"] - 1e-5


def test_a_blind_base_has_the_nearest_dependent_of_its_slot(toy_model):
    stored, words, splits = toy_model.lexicon.stored, toy_model.inventory.words, toy_model.splits
    for base, target in zip(*splits.sets["blind"], strict=True):
        slot = stored.of_slot(stored.head[target], stored.role[target])
        cosines = words[stored.dependent] @ words[stored.dependent[target]]
        assert cosines[base] == pytest.approx(cosines[slot[splits.share[slot] == TRAINING]].max())


def test_exemplars_hold_the_base_and_neither_the_target_nor_a_held_out_phrase(english):
    for name in ("blind", "test"):
        pairs = english.splits.sets[name].only(np.arange(300))
        scoring = english.splits.for_scoring(english.inventory)
        for inventory in (english.inventory, scoring):
            found = retrieve_exemplars(inventory, inventory.queries(*pairs)).phrases.reshape(
                300, -1
            )
            assert (found == pairs.base[:, None]).any(axis=1).all()
            assert not (found == pairs.target[:, None]).any()
        assert (english.splits.share[found[found >= 0]] == TRAINING).all()


@pytest.mark.parametrize("name", ["exemplar", "simple-concat", "hinge-diff", *methods.BASELINES])
def test_no_answer_depends_on_the_stored_vector_of_its_target(toy_model, name):
    inventory, pair = toy_model.inventory, toy_model.splits.sets["training"].only([0])
    phrases = inventory.phrases.copy()
    phrases[pair.target] *= -1
    method, queries = toy_model.method(name), inventory.queries(*pair)
    assert (
        method(inventory, queries) == method(replace(inventory, phrases=phrases), queries)
    ).all()


def test_the_exemplar_network_predicts_in_numpy_what_it_learned_in_torch(toy_model):
    inventory, weights = toy_model.inventory, toy_model.exemplar.weights
    queries = inventory.queries(*toy_model.splits.sets["blind"])
    batch = make_batch(inventory, queries, retrieve_exemplars(inventory, queries))
    tensors = {name: torch.tensor(array) for name, array in weights.items()}
    trained = exemplar.forward(torch, tensors, ExemplarBatch(*map(torch.tensor, batch)))
    np.testing.assert_allclose(exemplar.forward(np, weights, batch), trained, atol=1e-4)
    first = unit(trained.numpy())
    steered = steer(torch, tensors, ExemplarBatch(*map(torch.tensor, batch)), torch.tensor(first))
    np.testing.assert_allclose(steer(np, weights, batch, first), steered, atol=1e-4)
    assert not np.allclose(steered, first, atol=1e-3)


@pytest.mark.parametrize(
    ("name", "penalty"),
    [
        ("simple", lambda d: 0),
        ("mse", np.square),
        ("avg", np.negative),
        ("hinge", lambda d: d.clip(0)),
    ],
)
def test_the_four_losses(toy_model, name, penalty):
    inventory, pairs = toy_model.inventory, toy_model.splits.sets["test"]
    made = np.random.default_rng(0).standard_normal((len(pairs.base), 24), np.float32)
    expected = 1 - dots(unit(made), inventory.phrases[pairs.target])
    for side in inventory.stored[:2]:
        before = dots(inventory.phrases[pairs.base], inventory.words[side[pairs.base]])
        expected += penalty(dots(unit(made), inventory.words[side[pairs.target]]) - before)
    found = loss(f"{name}-diff", torch.tensor(made), *goals_of(inventory, pairs))
    assert found.item() == pytest.approx(expected.mean(), rel=1e-4)


def test_variants_trained_side_by_side_leave_each_other_alone(toy_model):
    given = (toy_model.inventory, toy_model.splits.sets["training"], Network(hidden=16), Run())
    together = train_anne(["mse-concat", "avg-diff"], *given)
    for variant, weights in together.items():
        np.testing.assert_equal(train_anne([variant], *given)[variant], weights)
    assert not np.allclose(together["mse-concat"]["hidden"], together["avg-diff"]["hidden"])


def test_each_role_can_have_a_network_of_its_own(toy_model):
    inventory, sets = toy_model.inventory, toy_model.splits.sets
    settings = Network(hidden=16, batch=64, per_role=True)
    [weights] = train_anne(["simple-diff"], inventory, sets["training"], settings, Run()).values()
    queries = inventory.queries(*sets["test"])
    made = Anne("simple-diff", weights)(inventory, queries)
    assert dots(unit(made), inventory.phrases[sets["test"].target]).mean() > 0.5
    changed = Anne("simple-diff", weights | {"obj.output": -weights["obj.output"]})(
        inventory, queries
    )
    assert ((made != changed).any(axis=1) == (queries.role == inventory.roles.index("obj"))).all()


def test_folds_score_every_training_pair_once(toy_model, tiny, tmp_path):
    settings = tiny.changed({"network.folds": 3, "variants": "mse-diff"})
    with local_pool(1) as pool:
        networks.folds(Build(toy_model, settings, tmp_path, pool), "folds")
    toy_model.refresh()
    folds = toy_model.parts["folds"].facts["mse-diff"]
    assert len(folds) == 3
    assert sum(fold["items"] for fold in folds) == len(toy_model.splits.sets["training"].base)


def test_forecasts_are_calibrated_on_cases_that_they_were_not_fitted_on():
    def outcomes(seed):
        random = np.random.default_rng(seed)
        support = random.standard_normal((8000, 3))
        ranks = np.exp(5 - support[:, 0] + random.standard_normal(8000) / 2).astype(int) + 1
        return rank_calibration.Outcomes(
            support, ranks, random.random(8000) < 0.3 + 0.1 * support[:, 1]
        )

    bands = rank_calibration.check(rank_calibration.fit(outcomes(0)), outcomes(1))
    assert bands[-1]["expected_rank"] > 10 * bands[0]["expected_rank"]
    for band in bands:
        assert band["expected_rank"] == pytest.approx(band["median_rank"], rel=0.15)
        assert band["inside"] == pytest.approx(0.5, abs=0.08)
        assert band["addition_expected"] == pytest.approx(band["addition_wins"], abs=0.05)


@pytest.mark.parametrize("name", ["exemplar", "simple-concat", "hinge-diff", *methods.BASELINES])
def test_terms_can_be_given_as_vectors(english, name):
    inventory, method = english.inventory, english.method(name)
    stored = inventory.queries(*english.splits.sets["validation"].only([3000]))
    old, new = stored.base_word_vectors[0, 1], stored.word_vectors[0, 1]
    head, role = stored.head[0], inventory.roles[stored.role[0]]
    by_number = (stored.base[0], stored.base_words[0], (head, stored.dependent[0]), role)
    np.testing.assert_equal(inventory.query(*by_number), stored)
    by_vector = inventory.query(stored.base_vector[0], (head, old), (head, new), role)
    made = unit(np.vstack([method(inventory, stored), method(inventory, by_vector)]))
    assert dots(*made) > (
        0.7 if name in {"exemplar", "mean"} else 0.9999
    )  # a vector has no exemplars


def test_an_exemplar_network_is_added_to_a_model_that_lacks_one(toy_model):
    for part in ("network-exemplar", "scores-exemplar", "scores-mean"):
        shutil.rmtree(toy_model.folder / part)
    (toy_model.folder / "parts.json").unlink()
    changes = {"threads": 1, "exemplar.hidden": 8, "exemplar.batch": 16, "exemplar.steering": 0}
    job = submit_additions(open_model("toy"), variants=["exemplar"], changes=changes)
    assert worker.run(job).state == "done"
    model = open_model("toy")
    assert not model.exemplar.is_steered
    assert all(model.summary(method, "blind") for method in methods.METHODS)


def test_no_corrected_rank_is_set_beside_uncorrected_ones(toy_model, tiny, tmp_path):
    shutil.rmtree(toy_model.folder / "scores-mean")
    (toy_model.folder / "parts.json").unlink()
    toy_model.refresh()
    del toy_model.parts["scores-add"].facts["validation"]["hub_correction"]
    networks.scores(Build(toy_model, tiny, tmp_path, Executor()), "scores-mean")
    toy_model.refresh()
    scores = toy_model.summary("mean", "blind")
    assert "hub_correction" not in scores
    assert scores["top10"] == scores["top10_uncorrected"]
