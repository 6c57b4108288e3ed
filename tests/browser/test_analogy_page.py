from itertools import combinations

from playwright.sync_api import expect


def choose(visitor, label, option):
    """Change one of the folded choices."""
    visitor.press("More choices").choose(label, option).page.keyboard.press("Escape")
    return visitor.settle()


def test_the_first_screen_holds_the_commands_neighbours_and_both_verdicts(visitor, anne):
    visitor.open().sees("What would drink cider mean, by analogy with drink water?")
    for verdict in ("In the counts:", "In the vectors:"):
        expect(visitor.page.get_by_text(verdict)).to_be_in_viewport(ratio=1)
    expect(visitor.page.get_by_role("combobox").filter(visible=True)).to_have_count(1)
    found = anne("analogy", "drink water", "cider", "--json").json["neighbours"]
    assert [row[0] for row in visitor.table()][:8] == [each["surface"] for each in found[:8]]
    visitor.press("The slot's ζ").sees("ζ against the base").sees("Ratio of offset lengths")
    visitor.tab("Methods side by side").click("Likeness to the head and the dependent")
    visitor.sees("simHead").tab("Exemplars").sees("Expected rank")
    visitor.tab("Senses").sees("groups. Your base goes with").type("A second base", "drink wine")
    visitor.sees("The two answers").tab("Exemplars")
    visitor.type("New argument", "theorem").sees("There is no expected rank")
    visitor.tab("The slot's PCS and MSM").sees("chance 0.50").sees("MSM is how far")


def test_choices_survive_a_change_of_page_and_filters_stay_on_theirs(visitor):
    visitor.open(only="VERB").type("Base phrase", "played the piano").type("New argument", "banjo")
    choose(visitor, "Method", "ANNE HINGE-DIFF").sees("Filtered: only verb")
    visitor.menu("Lexicon").sees("What does the model know")
    assert len({row[2] for row in visitor.table()}) > 1
    visitor.menu("Analogy").reload().sees("What would played the banjo mean")
    visitor.sees("ANNE HINGE-DIFF")


def test_a_refusal_gives_its_cause_and_a_way_on(visitor):
    visitor.open(argument="ciderr").sees("“ciderr” is an unknown word").click("cider")
    visitor.sees("What would drink cider mean")
    visitor.type("New argument", "water").sees("is the base itself")
    visitor.type("New argument", "*x*$5").sees("“*x*$5” is an unknown word")
    visitor.type("New argument", "watter").sees("watter may be a misspelling of water")
    visitor.click("Teach an expression").field("Your expressions").fill("watter = whisky")
    visitor.field("Your expressions").press("Control+Enter")
    visitor.settle().reload().sees("watter taught (as whisky)")


def test_compare_keeps_the_chosen_reading(visitor):
    visitor.open(base="drinking water").sees("Read as noun + noun")
    choose(visitor, "Phrase read as", "drink water (obj)").sees("Read as verb + object")
    visitor.menu("Compare").choose("Compare on", "An analogy").sees("agree on drink cider?")


def test_heads_can_be_swapped_and_bases_found(visitor):
    visitor.open(base="heavy rain", argument="smoker").sees("smoker takes the place of rain")
    visitor.open(form="Base + head").type("New head", "sip")
    visitor.sees("What would sip water mean, by analogy with drink water?")
    choose(visitor, "Type in", "New phrase only").type("New phrase", "drink wine")
    visitor.sees("was looked up").sees("The stored phrase is at rank")


def test_a_small_model_opens_on_an_example_of_its_own_and_warns(visitor):
    visitor.open().choose("Model", "toy").sees("is never seen in this corpus.")
    visitor.sees("has read only").tab("In the corpus").sees("toy.conllu")
    visitor.open("lexicon", model="toy", term="drink juice").sees("Its vector is induced")
    visitor.tab("In the corpus")
    expect(visitor.page.locator(".kwic > p")).to_have_count(2)


def test_a_click_carries_a_phrase_from_the_lexicon(visitor, english):
    visitor.open("lexicon", term="pianos").sees("What does the model know of piano?")
    visitor.sees("Strongest contexts")
    at = english.reader.terms("piano")[0].row
    for _ in range(2):  # the same cell, twice
        [nearest] = english.space("relemb").neighbours(at, 1)
        visitor.click_row(0, 0).sees(f"know of {nearest.label}?")
        at = nearest.row
    visitor.type("Word or phrase", "piano")
    fillers = visitor.press("Its slots").sees("the slots that piano is in").table()
    assert fillers[0][0] == "piano lessons ●"
    visitor.click_row(0, 0).reload().sees("by analogy with piano lesson?")


def test_no_two_labels_of_the_map_touch_on_a_projector(visitor):
    visitor.open(base="peel an orange", argument="quince")
    labels = visitor.page.locator(".mark-text.role-mark text")
    labels.first.wait_for()
    boxes = labels.evaluate_all("all => all.map(x => x.getBoundingClientRect().toJSON())")
    assert len(boxes) > 8
    for one, other in combinations(boxes, 2):
        gap = max(one["left"] - other["right"], other["left"] - one["right"])
        assert gap > 3 or abs(one["top"] - other["top"]) > 10
