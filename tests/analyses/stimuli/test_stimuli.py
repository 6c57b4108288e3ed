import numpy as np
import pandas as pd
import pytest
from scipy import stats

from anne_lab.study import study
from core.analyses.analogy.answering import answers
from core.analyses.analogy.asking import ask
from core.analyses.stimuli import (
    contrasts,
    design,
    experiment,
    measures,
    rank_tests,
    sheets,
    summaries,
)
from core.analyses.stimuli.design import Design
from core.errors import UserError
from core.vectors import search
from tests.toy import TOPICS


def sheet_of(*rows, columns=()):
    return pd.DataFrame(rows, columns=["base", "argument", *columns])


def crossed(conditions):
    """Each condition is a topic, with 10 different bases that are matched across conditions."""
    rows = [
        (f"{verb} the {nouns.split()[at + 2]}", nouns.split()[0], name, f"{place}-{at}")
        for name, (verbs, _, nouns) in zip(conditions, TOPICS[1:], strict=False)
        for place, verb in enumerate(verbs.split())
        for at in range(2)
    ]
    return sheet_of(*rows, columns=["condition", "pair"])


def test_every_measure_matches_plain_numpy_across_blocks(toy_model, monkeypatch):
    vectors, words = toy_model.space("relemb").vectors, toy_model.lexicon.stored_words
    monkeypatch.setattr(search, "QUERIES_AT_ONCE", 2)
    monkeypatch.setattr(measures, "QUERIES_AT_ONCE", 3)
    rows = [("drink water", "cider"), ("cold beer", "sweet"), ("play piano", "banjo")]
    rows += [("drink water", "wine"), ("guests drink", "waiter")]

    def near(vector, first=0, itself=None):
        order = [row for row in np.argsort(-(vectors @ vector)) if row >= first and row != itself]
        return set(order[:50])

    result = study(toy_model, sheet_of(*rows)).experiment
    for number, row in enumerate(rows, 1):
        question = ask(toy_model, *row)
        base, (head, old, _) = toy_model.lexicon.row(question.base), question.base
        new = question.target.dependent
        for answer in answers(question, toy_model.methods):
            y, got = answer.vector, result.scores(answer.method).loc[number]
            before, after = vectors[[head, old]] @ vectors[base], vectors[[head, new]] @ y
            cosines = [*before, *after, *(after - before), y @ vectors[base]]
            assert list(got[[*measures.SIMILARITIES, "sim_base"]]) == pytest.approx(
                cosines, abs=2e-5
            )
            compared = [(0, base), (words, base), (words, head), (words, new)]
            assert list(got[list(measures.OVERLAPS)]) == [
                len(near(y, first) & near(vectors[item], first, item)) for first, item in compared
            ]
            assert got["neighbours"].startswith(
                question.label(toy_model.lexicon.item(np.argmax(vectors @ y)))
            )
            if answer.rank:
                assert got["target_rank"] == answer.rank
                assert got["target_cosine"] == pytest.approx(answer.cosine, abs=2e-5)
            else:
                assert got[["target_rank", "target_cosine"]].isna().all()


def test_each_row_gets_a_status_and_only_good_ones_get_scores(toy_model):
    expected = {
        ("Drink the  Water", "Cider"): "ok",
        ("drink water (obj)", "cider (noun)"): "ok",
        ("drink water (amod)", "cider"): "base unreadable",
        ("drink water", "ciderr"): "argument unknown",
        ("drink watter", "ciderr"): "base unknown",
        ("water", "tea"): "base unreadable",
        ("drink water", "water"): "same as base",
        ("", "tea"): "base missing",
        ("drink water", ""): "argument missing",
    }
    table = study(toy_model, sheet_of(*expected)).rows
    assert list(table["status"]) == list(expected.values())
    assert list(table["sim_head"].notna()) == [status == "ok" for status in expected.values()]
    assert table["suggestions"][3] == "cider"
    assert table["suggestions"][4].startswith("drink water")
    assert "cider." in table["note"][4]


def test_unstored_terms_are_scored_as_on_the_analogy_page_and_say_their_source(toy_model):
    rows = [("drink juice", "tea"), ("drink cider", "tea"), ("drink water", "cold beer")]
    result = study(toy_model, sheet_of(*rows, ("drink water", "sweet piano")))
    assert list(result.rows["base_source"]) == ["induced", "generated", "stored", "stored"]
    assert list(result.rows["argument_source"]) == ["stored", "stored", "stored", "generated"]
    for row, got in zip(rows, result.rows.itertuples(), strict=False):
        question = ask(toy_model, *row, swap="dependent")
        [answer] = answers(question, toy_model.methods[:1])
        expected = question.similarities(answer.vector)
        assert (got.sim_head, got.sim_dep) == pytest.approx(expected, abs=2e-5)
    assert "drink cider" not in set(result.by_method["add"]["base_read"])
    assert "In 1, the base is generated" in result.analysis


def test_the_users_columns_keep_their_names_and_rows_their_order(toy_model):
    rows = [("play piano", "banjo", "mine", "x"), ("drink water", "zzz", "too", "y")]
    sheet = sheet_of(*rows, columns=["Status", "method"])
    table = study(toy_model, sheet, method=["add", "copy"]).rows
    assert table.iloc[:, :4].to_numpy().tolist() == [list(row) for row in rows for _ in range(2)]
    assert list(table["anne_method"]) == ["add", "copy"] * 2
    assert list(table["anne_status"]) == ["ok"] * 2 + ["argument unknown"] * 2
    assert table.columns.str.casefold().is_unique


def test_a_sheet_without_a_good_row_keeps_every_column(toy_model):
    result = study(toy_model, sheet_of(("zzz", "zzz")))
    assert list(result.rows) == list(study(toy_model, sheet_of(("drink water", "tea"))).rows)
    assert result.between.empty and result.chart is None
    assert result.coverage.loc[0, "base unknown"] == 1
    assert "0 of 1 rows" in repr(result)


def test_too_long_a_sheet_is_refused(toy_model):
    with pytest.raises(UserError, match="limit is 50,000"):
        study(toy_model, sheet_of(*[("a", "b")] * (experiment.MAX_ITEMS + 1)))


def test_the_design_is_read_from_the_sheet():
    sheet = crossed("ab")
    assert design.choose(sheet) == Design(("condition",), "pair")
    assert design.choose(sheet, pair="") == Design(("condition",))
    assert design.choose(sheet, [""]) == Design()
    assert design.choose(sheet.rename(columns={"condition": "kind"})).by == ("kind",)
    assert design.choose(sheet, ["CONDITION", "pair"]).conditions(sheet)[0] == "a × 0-0"
    with pytest.raises(UserError, match="no column kind"):
        design.choose(sheet, ["kind"])
    with pytest.raises(UserError, match="30 conditions"):
        design.choose(crossed("abc"), ["base"])


def test_the_conditions_are_never_a_list_number_and_never_pooled_unasked():
    sheet = crossed("ab").rename(columns={"condition": "cond"})
    sheet.insert(2, "list", ["A", "B"] * 10)
    assert design.choose(sheet) == Design(("cond",), "pair")
    assert design.choose(sheet.rename(columns={"cond": "kind"})).by == ("kind",)
    with pytest.raises(UserError, match="makes 30 conditions"):
        design.choose(crossed("abc").assign(condition=[f"c{at}" for at in range(30)]))


def test_a_condition_is_one_however_it_is_capitalised(english, cases):
    result = study(english, cases / "stimuli/case.csv", method="add")
    assert result.between["n"][0] == {"idiom": 3, "literal": 3}
    assert "Read “Idiom” as “idiom”" in result.analysis
    assert list(result.rows["condition"][:2]) == ["Idiom", "idiom"]


def test_a_deleted_row_leaves_the_test_matched_and_what_is_left_out_is_said(toy_model):
    odd = sheet_of(("drink water", "tea", "c", ""), columns=["condition", "pair"])
    result = study(toy_model, pd.concat([crossed("ab")[1:], odd]), method="offset")
    assert "Wilcoxon signed-rank V on 9 complete pairs" in result.analysis
    assert "the rows of “c”, and 1 row without a complete pair" in result.analysis


@pytest.mark.parametrize(
    ("gap", "control_gap", "survives"), [(5, 0, True), (5, 5, False), (5, 10, False), (0, 5, False)]
)
@pytest.mark.parametrize("paired", [True, False])
def test_a_difference_counts_only_as_far_as_it_exceeds_the_controls(
    gap, control_gap, survives, paired
):
    random = np.random.default_rng(0)

    def measured(size):
        values = random.normal(size=(40, len(contrasts.TESTED))) + np.repeat([[0], [size]], 20, 0)
        rows = pd.DataFrame(values, columns=contrasts.TESTED)
        return rows.assign(condition=np.repeat(["a", "b"], 20), unit=[*range(20)] * 2)

    tests = contrasts.beyond_control(measured(gap), measured(control_gap), paired)
    assert set(tests["survives"]) == {survives}


def test_the_headline_claims_only_what_the_control_leaves(english):
    result = study(english, method=["mse-diff"])
    rows, added = (
        result.of(name).rows.set_index(["condition", "pair"]) for name in ("mse-diff", "add")
    )
    excess = rows["sim_head"] - added["sim_head"]
    tests = result.beyond_control.set_index("measure")
    assert tests["p"]["sim_head"] == pytest.approx(
        stats.wilcoxon(excess["idiom"], excess["literal"]).pvalue
    )
    assert not tests["survives"]["overlap_base"]
    assert tests["survives"]["sim_dep"]
    assert "simDep" in result.finding[1] and "Addition" in result.finding[1]
    assert "not due to analogy" in result.of("add").finding[0]


def test_the_chart_is_valid_and_can_be_changed_and_saved(toy_model, tmp_path):
    chart = study(toy_model, method="offset").chart
    chart.interactive().properties(title="My items").configure_axis(grid=False).save(
        tmp_path / "chart.svg"
    )
    drawn = (tmp_path / "chart.svg").read_text(encoding="utf-8")
    assert "My items" in drawn and "Addition (control)" in drawn


@pytest.mark.parametrize(
    ("conditions", "pair", "reference"),
    [
        ("ba", None, stats.mannwhitneyu),
        ("ba", "pair", stats.wilcoxon),
        ("abc", None, stats.kruskal),
        ("abc", "pair", stats.friedmanchisquare),
    ],
)
def test_the_test_fits_the_design(toy_model, conditions, pair, reference):
    sheet = crossed(conditions)
    table = study(toy_model, sheet, method="offset").rows
    samples = [table["sim_dep"][table["condition"] == name].to_numpy() for name in conditions]
    # Neither the order of rows nor repeating some of them is evidence.
    shuffled = pd.concat([sheet[:1], sheet.sample(frac=1, random_state=0), sheet[-4:]])
    tests = study(toy_model, shuffled, method="offset", pair=pair or "").between
    got = tests.set_index("measure").loc["sim_dep"]
    assert got["n"] == dict.fromkeys(conditions, 10)
    assert got["p"] == pytest.approx(reference(*samples).pvalue)
    assert got["medians"]["b"] == pytest.approx(np.median(samples[conditions.index("b")]))
    if reference is stats.mannwhitneyu:
        assert got["effect"] == pytest.approx(np.sign(np.subtract.outer(*samples)).mean())


def test_an_unscored_row_takes_its_partner_out_of_a_matched_test(toy_model):
    sheet = crossed("ab")
    sheet.loc[0, "argument"] = "zzz"
    result = study(toy_model, sheet, method="copy")
    assert result.between["n"][0] == {"a": 9, "b": 9}
    assert list(result.coverage["scored"]) == [9, 10]
    changes = result.within.set_index(["condition", "measure"])["p"]
    assert np.isnan(changes["b", "shift_head"])  # a copy has its base's simHead
    assert changes["b", "shift_dep"] == pytest.approx(
        stats.wilcoxon(result.rows["shift_dep"][10:]).pvalue
    )


def test_holm():
    adjusted = rank_tests.holm(np.array([0.04, np.nan, 0.01, 0.03, 0.9]))
    np.testing.assert_allclose(adjusted, [0.09, np.nan, 0.04, 0.09, 0.9])


def test_boxes_are_tukeys():
    points = pd.DataFrame({"cosine": [1, 2, 3, 4, 50.0], **dict.fromkeys(summaries.BOX, "x")})
    [box] = summaries.boxes(points)[["low", "q1", "median", "q3", "high"]].to_numpy().tolist()
    assert box == [1, 2, 3, 4, 4]


def test_english_covers_the_idioms_and_each_has_a_control_with_its_head(english):
    sheet = sheets.example(english).rows
    table = study(english, method="add").rows
    assert set(table["status"]) == {"ok"}
    assert "has a vector" not in set(table["target_state"])
    counts = table.groupby(["phrase_type", "condition"]).size()
    assert (list(counts["verbal"]), list(counts["nominal"])) == ([22, 22], [12, 12])
    bases = [ask(english, *row).base for row in zip(sheet["base"], sheet["argument"], strict=True)]
    slots = [(base.head, base.role) for base in bases]
    assert slots[::2] == slots[1::2]
    assert design.choose(sheet).pair == "pair"


def test_another_model_opens_on_its_own_phrases(toy_model):
    assert study(toy_model).problems.empty
