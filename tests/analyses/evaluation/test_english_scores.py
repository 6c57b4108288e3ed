from anne_lab.compositionality import compositionality
from anne_lab.evaluate import evaluate
from core.analyses.evaluation import leakage
from core.analyses.evaluation.judgements import benchmarks, rated_files
from core.analyses.public import require


def test_an_idiom_is_less_compositional_than_a_literal_phrase(english):
    ranked = compositionality(english, "break window", "break ground").phrases
    assert list(ranked.phrase) == ["break ground", "break window"]


def test_the_example_pairs_are_covered_and_agreed_with(english):
    found = evaluate(english, pairs=rated_files.EXAMPLE)
    best = found.methods.set_index("method").loc["best"]
    assert best["items"] == len(found.rows) and best.low > 0


def test_the_leak_of_the_papers_test_set_is_stated(english):
    assert "Of Test's targets, ANNE was trained on 74%" in leakage.sentence(english, ["test"])


def test_ml10_is_covered_and_tested_against_sgns(english, shared):
    found = benchmarks.score(english, {"ml10": require("ml10", shared / "benchmarks")})
    stored, best = ([each for each in found if each.method == name] for name in ("relemb", "best"))
    assert [(each.items, each.baseline) for each in stored] == [(n, "sgns") for n in (105, 60, 105)]
    assert [each.items for each in best] == [108] * 3
