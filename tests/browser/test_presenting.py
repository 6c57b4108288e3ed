import io

import pandas as pd
import pytest
from playwright.sync_api import expect

from core.registry.tours import shelf
from core.registry.tours.tour import Step
from dashboard import masking
from dashboard.widgets.layout import PAGES
from tests.browser.conftest import serving

RESULTS = "[data-testid=stVegaLiteChart], [data-testid=stDataFrame]"
ALERTS = "[data-testid=stAlertContentWarning], [data-testid=stAlertContentError]"


def check_drawn(visitor):
    """Check that nothing went wrong, and that each chart has drawn something."""
    assert not visitor.page.locator(ALERTS).all_inner_texts()
    for chart in visitor.page.get_by_test_id("stVegaLiteChart").all():
        expect(chart.locator(".role-mark > *").first).to_be_attached()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_each_step_of_the_shipped_tour_fits_a_projector(visitor, scheme):
    page = visitor.page
    page.emulate_media(color_scheme=scheme)
    visitor.open("tours").press("Start")
    for step in shelf.shipped().steps:
        bar = page.get_by_test_id("stBottomBlockContainer")
        expect(bar).to_contain_text(step.caption)
        expect(visitor.settle().page.locator(RESULTS).filter(visible=True).first).to_be_visible()
        check_drawn(visitor)
        for tab in (value for key, value in step.inputs.items() if key.endswith("-tab")):
            expect(page.get_by_role("tab", selected=True)).to_have_text(tab)
        expect(page.get_by_role("combobox", name="Model")).to_be_hidden()
        for result in page.locator(RESULTS).filter(visible=True).all():
            box = result.bounding_box()
            assert box["y"] + box["height"] <= bar.bounding_box()["y"], step.caption
        page.keyboard.press("PageDown")
    expect(page.get_by_role("button", name="Next")).to_be_disabled()


def test_every_tab_of_every_page_opens(visitor):
    visitor.open()
    for title in PAGES.values():
        check_drawn(visitor.menu(title))
        for label in visitor.page.get_by_role("tab").all_inner_texts()[1:]:
            check_drawn(visitor.tab(label))


def test_presenting_masks_slurs_and_says_so(visitor, english):
    space = english.space("cwm")
    slur = next(filter(masking.is_masked, space.vocabulary.labels))
    term = next(
        each.label
        for each in space.neighbours(space.vocabulary.find(slur), 50)
        if not masking.is_masked(each.label)
        and slur in [near.label for near in space.neighbours(each.row, 5)]
    )
    visitor.open("lexicon", term=term, **{"lexicon-space": "CWM"})
    assert slur in [row[0] for row in visitor.table()]
    visitor.click("Present").sees("Words masked")
    expect(visitor.page.locator("canvas td").filter(has_text=masking.mask(slur))).not_to_have_count(
        0
    )
    assert slur not in [row[0] for row in visitor.table()]


def test_a_saved_tour_outlives_a_restart_and_keeps_its_list(visitor, registry):
    def save(caption):
        visitor.press("Add to a tour").field("Caption").fill(caption)
        visitor.press("Add this step")

    sheet = b"base,argument\neat bread,cake\n"
    with serving(registry) as visitor.address:
        visitor.open().type("New argument", "tea").tab("Exemplars")
        save("*Tea* for $2")
        visitor.menu("Idioms and stimuli").upload("mine.csv", sheet)
        save("My sheet")
        visitor.upload("mine.csv", sheet + b"open door,gate").sees("Showing mine (2).")
    with serving(registry) as visitor.address:
        visitor.open("tours").choose("Tour", "My talk").press("Up").press("Start")
        visitor.sees("Showing mine.").press("Next")
        visitor.reload().sees("What would drink tea mean").sees("2/2 *Tea* for $2")


def test_a_clicker_works_wherever_the_focus_is_and_each_step_starts_at_the_top(visitor):
    page, main = visitor.page, visitor.page.get_by_test_id("stMain")
    visitor.open(tour=shelf.shipped().name, step=2)
    # A page that shrinks while it is redrawn would go to the top by itself.
    page.add_style_tag(content=".stMainBlockContainer {min-height: 2000px}")
    clicks = [lambda: visitor.click("Present"), lambda: visitor.click("Controls")]
    for step, click in enumerate([lambda: visitor.click_row(0, 0), *clicks], 3):
        click()
        assert main.evaluate("x => { x.scrollTo(0, 200); return x.scrollTop }") == 200
        page.keyboard.press("PageDown")
        assert visitor.settle().query["step"] == str(step)
        assert main.evaluate("x => x.scrollTop") == 0


def test_a_caption_is_never_shown_under_another_query(visitor):
    tour = shelf.shipped()
    visitor.open(tour=tour.name, step=2).type("New argument", "tea").reload()
    visitor.sees("What would drink tea mean").sees("This is not the step's query.")
    visitor.press("Back to the step").sees("What would drink cider").sees(tour.steps[1].caption)


def test_a_double_click_changes_a_tour_once_and_can_be_undone(visitor, served_home, monkeypatch):
    def captions():
        return "".join(step.caption for step in shelf.own()["Four"].steps)

    monkeypatch.setenv("ANNE_HOME", str(served_home))
    shelf.change("Four", lambda new: new.adding(*(Step(page="lexicon", caption=x) for x in "abcd")))
    visitor.open("tours", **{"tours-name": "Four"})
    for label, expected in (("Down", "bacd"), ("Remove", "acd")):
        visitor.page.get_by_role("button", name=label, exact=True).first.hover()
        for count in (1, 2):  # slowly, so that the second click finds the page drawn again
            visitor.page.mouse.down(click_count=count)
            visitor.page.mouse.up(click_count=count)
            visitor.settle()
        assert captions() == expected
    visitor.press("Undo")
    assert captions() == "bacd"
    shelf.delete("Four")


def test_two_models_are_compared_as_the_command_does(visitor, served_home, anne, monkeypatch):
    monkeypatch.setenv("ANNE_HOME", str(served_home))
    expected = anne("compare", "drink water", "--with", "toy", "--json").json
    visitor.open("compare", term="drink water").choose("Against", "toy")
    visitor.sees(f"share {expected['overlap']} of their 10").sees("toy: RelEmbs")
    [table] = visitor.download("Download table", "CSV")
    assert list(pd.read_csv(io.BytesIO(table)).Neighbour) == [x["label"] for x in expected["items"]]
    visitor.sees("Do the two agree on drink water?")
