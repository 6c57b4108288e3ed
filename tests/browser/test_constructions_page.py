import io

import pandas as pd
from playwright.sync_api import expect

from core.registry.model import Model
from tests.browser.conftest import FOR_A_BUILD
from tests.browser.test_build_page import set_number

YEARS = [1850, 1860, 1870, 1899, 1950, 1960, 1970, 1999]


def test_a_slot_is_followed_across_periods_of_a_corpus(visitor, shared, served_home):
    speeches = pd.read_csv(shared / "dated" / "state-of-the-union.csv.xz")
    part = speeches[speeches.year.isin(YEARS)].assign(text=lambda x: x.text.str[:14_000])
    visitor.open("build").upload("union.csv", part.to_csv(index=False).encode())
    visitor.click("Quick").click("Advanced")
    set_number(visitor, "General", "Cores to use", 1)
    visitor.type("Name of the new model", "union").press("Build").sees("Running")
    expect(visitor.page.get_by_text("Running")).to_have_count(0, timeout=FOR_A_BUILD)
    visitor.open("constructions", model="union").type("Word", "great").sees("What fills great …?")

    visitor.tab("Periods and groups").click("By year").sees("Per million words, its highest rate")
    periods = pd.read_csv(io.BytesIO(*visitor.download("Download table", "CSV")))
    lexicon = Model(served_home / "union").lexicon
    is_great = lexicon.seen.dependent == lexicon.spelled("great")[0]
    counted = lexicon.seen.frequency[is_great & (lexicon.seen.role == lexicon.roles.index("amod"))]
    assert periods.tokens.sum() == counted.sum() > 20
    assert periods.documents.sum() == len(part)
    figure, data = visitor.download("Download chart", "SVG", "Its data")
    assert all(period.encode() in figure for period in periods.of)
    assert pd.read_csv(io.BytesIO(data)).equals(periods)

    visitor.tab("Map").type("Place on the map", "war").reload().sees("war fills the slot")
    figure, data = visitor.download("Download chart", "SVG", "Its data")
    assert all(text.encode() in figure for text in [*periods.of, ">war<"])
    assert set(pd.read_csv(io.BytesIO(data)).of.dropna()) == set(periods.of)


def test_an_old_link_to_the_lexicons_slots_leads_here(visitor):
    visitor.open("lexicon", model="toy", term="tea", **{"lexicon-tab": "Slots", "k": 5})
    visitor.sees("These are the slots that tea is in").settle()
    assert visitor.query == {"model": "toy", "term": "tea", "slot-tab": "All slots"}
    visitor.press("verb + object").sees("The most attracted")
    visitor.menu("Lexicon").sees("What does the model know of tea?")
    visitor.type("Word or phrase", "wine").press("Its slots").sees("the slots that wine is in")
