import re

from playwright.sync_api import expect

from core.analyses.parallel_lines.quadruple import ask
from core.analyses.parallel_lines.verdict import judge
from core.analyses.regularity import scores, stored
from core.analyses.relations import sets
from core.metrics.zeta import Criteria


def test_parallel_lines(visitor, english):
    asked = ask(english, ["improve", "improves", "create", "creates"])
    page = visitor.open("parallel_lines").page
    visitor.sees("Is improve : improves :: create : creates a parallelogram?")
    visitor.sees(judge(asked, Criteria()).explanation)
    visitor.sees("cosine {:.2f}, length ratio {:.2f}".format(*asked.geometry("cwm")))
    expect(page.get_by_test_id("stVegaLiteChart").locator("svg, canvas").first).to_be_visible()

    content = judge(asked, Criteria(), function_words=False)
    visitor.tab("ζ and chance").sees("750 commonest contexts")
    visitor.click("Leave out function words").sees(f"the alignment is {content.alignment:.2f}")

    visitor.tab("Across a set").click("The quadruples, by alignment")
    recovery, ranking = visitor.table(), visitor.table(1)
    assert [row[0] for row in recovery] == ["ζ ≠ 1", "ζ ≠ 1", "ζ ≈ 1", "all"]
    visitor.click_row(1, 0).sees("Is {} : {} :: {} : {} a".format(*ranking[0][1:5]))

    visitor.click("Examples").click("wall : cement :: clothing : fabric").sees("Not parallel")
    page.keyboard.press("Escape")
    visitor.type("is to d", "fabricc").sees("unknown word").click("fabric").sees("Not parallel")


def test_three_terms_with_a_phrase_get_a_fourth(visitor):
    terms = {"lines-a": "water", "lines-b": "drink water", "lines-c": "wine"}
    visitor.open("parallel_lines", model="toy", **terms).type("is to d", "")
    expect(visitor.page.get_by_role("heading", level=1)).to_have_text(
        re.compile(r"Is water : drink water :: wine : .*wine.* a parallelogram\?")
    )
    visitor.sees("never established").tab("Across a set").sees("too sparse to establish")


def test_regularity(visitor, english):
    found = scores.report(english, "cwm", sets.built_in())
    page = visitor.open("regularity").page
    visitor.sees(f"{found.overall.pairs_scored} of {found.overall.pairs_total} pairs")
    page.get_by_test_id("stVegaLiteChart").first.click(position={"x": 450, "y": 200})
    clicked = page.get_by_role("combobox", name="Relation", exact=True)
    expect(clicked).not_to_have_value(found.relations[0].relation)
    [scored] = [each for each in found.relations if each.relation == clicked.input_value()]
    assert visitor.settle().query["regularity-relation"] == scored.relation
    visitor.reload().sees(f"one {scored.pcs:.0%} of the time")

    visitor.tab("By relation").choose("Relations", "Your own pairs")
    pairs = "Singular;Plurals\ndog;dogs\ncat;cats\nbird;birds\n**zz**;cows\n".encode("utf-16")
    visitor.sees("Showing the example").upload("mine.csv", pairs).sees("Pairs left out (1)")
    visitor.choose("First row", "First row: a pair").reload()
    visitor.sees("Showing mine").sees("Read as a pair, and not as a heading").sees("4 of 5 pairs")
    visitor.menu("Parallel lines").tab("Across a set").sees("4 of 5 pairs are usable")
    visitor.menu("Regularity")

    visitor.choose("Relations", "Slots of phrases").type("Slots", "drink water")
    visitor.sees("in RelEmbs (chance: 0.50)").settle().tab("One relation").sees("→ drink")


def test_without_bats_the_stored_scores_are_shown(visitor, english):
    kept = stored.load(english)
    visitor.open("regularity", relations="BATS").sees("the scores stored with the model")
    chart = visitor.click("Present").page.get_by_test_id("stVegaLiteChart")
    expect(chart).to_contain_text(re.compile("L10 antonyms.*PCS"))
    expect(chart).to_be_in_viewport(ratio=1)
    visitor.tab("The whole set")
    assert kept.reports["bats"]["cwm"].overall.written("pcs") in visitor.table()[0]
    visitor.open("parallel_lines", relations="BATS", **{"lines-tab": "Across a set"})
    visitor.sees("the table stored with the model")
    visitor.sees(f"of {kept.recoveries['bats']['cwm'][-1].analogies:,} analogies")


def test_a_named_folder_is_read(visitor, shared):
    visitor.open("regularity", relations="Google analogies")
    visitor.type("Or the folder of your own copy", str(shared / "cases")).sees("does not hold")
    visitor.type("Or the folder of your own copy", str(shared / "benchmarks"))
    visitor.reload().sees("Pairs left out")
    visitor.click("Your copy").type("Or the folder of your own copy", "")
