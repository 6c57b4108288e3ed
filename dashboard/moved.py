"""Where old links and tours lead: the Lexicon's tab Slots is now on the Constructions page."""

import re

from core.registry.tours.tour import Step
from dashboard import address
from dashboard.address import Address

ALL_SLOTS = "All slots"

_OLD_PAGE, _OLD_TAB = "lexicon", ("lexicon-tab", "Slots")
_KEPT = ("model", "term", "term-as", "all-slots")


def all_slots(term: str, reading: str) -> address.Changes:
    """Return the inputs that show a word's slots, and nothing of an earlier query."""
    earlier = dict.fromkeys(address.on("constructions").query.keys() - address.EVERY_PAGE)
    return earlier | {"term": term, "term-as": reading, "slot-tab": ALL_SLOTS}


def step(saved: Step) -> Step:
    """Return a tour's step as this version shows it."""
    if isinstance(slot := saved.inputs.get("eval-slot"), str):  # it used to end in its size
        inputs = saved.inputs | {"eval-slot": re.sub(r", [\d,]+\)$", ")", slot)}
        saved = Step(page=saved.page, inputs=inputs, caption=saved.caption)
    if saved.page != _OLD_PAGE or _OLD_TAB not in saved.inputs.items():
        return saved
    kept = {key: value for key, value in saved.inputs.items() if key in _KEPT}
    return Step(page="constructions", inputs=kept | {"slot-tab": ALL_SLOTS}, caption=saved.caption)


def follow() -> None:
    """Leave an old address for its new one."""
    here, (tab, name) = address.current(), _OLD_TAB
    if (here.page, here.get(tab)) == (_OLD_PAGE, name):
        kept = {key: here.get(key) for key in (*address.EVERY_PAGE, *_KEPT)}
        address.change({tab: None, "all-slots": None})  # or the menu's Lexicon would lead here
        address.send_to(Address("constructions").having(kept | {"slot-tab": ALL_SLOTS}))
        address.arrive(here.page)
