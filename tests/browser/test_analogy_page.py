from urllib.parse import parse_qs, urlparse

from playwright.sync_api import expect


def query(visitor):
    return parse_qs(urlparse(visitor.page.url).query)


def test_the_page_opens_on_drink_cider_and_agrees_with_the_command(visitor, anne):
    visitor.open().sees("What would drink cider mean, by analogy with drink water?")
    shown = [row[0].partition("  ◂")[0] for row in visitor.table()]
    found = anne("analogy", "drink water", "cider", "--json").json["neighbours"]
    assert shown[:8] == [each["label"] for each in found[:8]]
    visitor.tab("Methods side by side").click("Likeness to the head and the dependent")
    visitor.sees("simHead").tab("Exemplars").sees("Expected rank")
    visitor.tab("The slot's ζ").sees("ζ against the base")
    visitor.tab("The slot's PCS and MSM").sees("chance 0.50").sees("MSM is how far")
    expect(visitor.page.get_by_test_id("stVegaLiteChart").locator("svg.marks")).not_to_have_count(0)


def test_the_query_lives_in_the_url_and_survives_a_change_of_page(visitor):
    visitor.open().type("Base phrase", "played the piano").type("New argument", "Banjos")
    visitor.choose("Method", "ANNE HINGE-DIFF")
    assert query(visitor)["base"] == ["played the piano"]
    address = visitor.page.url
    visitor.click("Lexicon").sees("What does the model know").click("Analogy")
    visitor.sees("What would play banjo mean").sees("ANNE HINGE-DIFF")
    visitor.page.goto(address)
    visitor.sees("What would play banjo mean").sees("ANNE HINGE-DIFF")


def test_a_misspelling_is_offered_words_to_click(visitor):
    visitor.open(argument="ciderr").sees("“ciderr” is an unknown word").click("cider")
    visitor.sees("What would drink cider mean")
    visitor.type("New argument", "water").sees("is the base itself")
    visitor.type("New argument", "*x*$5").sees("“*x*$5” is an unknown word")
    visitor.click("break bone + finger").sees("What would break finger mean")


def test_the_reading_can_be_changed(visitor):
    visitor.open(base="drinking water").sees("by analogy with drinking water")
    visitor.choose("Base read as", "drink water (obj)").sees("by analogy with drink water")


def test_heads_can_be_swapped_and_bases_found(visitor):
    visitor.open().choose("Type in", "Base + head").sees("water mean, by analogy")
    visitor.type("New head", "sip")
    visitor.sees("What would sip water mean, by analogy with drink water?")
    visitor.choose("Type in", "New phrase only").type("New phrase", "drink wine")
    visitor.sees("Best bases").sees("The stored phrase is at rank")


def test_another_model_opens_on_an_example_of_its_own(visitor):
    visitor.open().choose("Model", "toy").sees("is never seen in this corpus.")
    visitor.tab("In the corpus").sees("toy.conllu")


def test_a_click_carries_a_phrase_from_the_lexicon(visitor, english):
    visitor.open("lexicon", term="pianos").sees("What does the model know of piano?")
    visitor.sees("Strongest contexts")
    at = english.reader.terms("piano")[0].row
    for _ in range(2):  # the same cell, twice
        [nearest] = english.space("relemb").neighbours(at, 1)
        visitor.click_row(0, 0).sees(f"know of {nearest.label}?")
        at = nearest.row
    visitor.type("Word or phrase", "piano")
    fillers = visitor.tab("Slots").sees("the slots that piano is in").table()
    row = next(number for number, cells in enumerate(fillers) if cells[0].endswith("●"))
    visitor.click_row(0, row)
    visitor.sees(f"by analogy with {fillers[row][0].removesuffix(' ●')}?")


def test_a_phrase_too_rare_for_a_vector_still_has_its_lines(visitor):
    visitor.open("lexicon", model="toy", term="drink juice").sees("is seen but too rare (2×)")
    expect(visitor.page.locator(".kwic > p")).to_have_count(2)
