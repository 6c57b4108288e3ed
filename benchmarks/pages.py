"""The dashboard in a real browser, beside the smallest Streamlit apps."""

import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median
from subprocess import DEVNULL

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.timing import Measure, Row, watched
from dashboard.widgets.layout import PAGES
from tests.browser.conftest import BROWSERS, MENU_LINKS

APP = Path(__file__).parents[1] / "dashboard" / "app.py"
ONE_LINE = "import streamlit as st; st.title('Hello')"
ONE_CHART = "import streamlit as st; st.bar_chart(list(st.text_input('Word', 'ale').encode()))"
CHART = "[data-testid=stVegaLiteChart] :is(canvas, svg.marks)"
ANSWER = "[role=tabpanel] p em"
IDLE = "[data-test-script-state=notRunning]"
LAUNCHES, VISITORS = 5, 10
WORDS = ["banjo", "lantern", "rumour", "harbour", "cabbage", "treaty", "whistle"]
# A page's title: the label of one of its inputs, and new things to type into it or choose in it
QUERIES = {
    "Analogy": ("New argument", WORDS),
    "Lexicon": ("Word or phrase", WORDS),
    "Constructions": ("Word", ["carry", "wear", "cook", "solve", "borrow", "plant", "throw"]),
    "Parallel lines": ("is to d", WORDS),
    "Regularity": ("Relations", [3, 4, 1]),
    "Idioms and stimuli": ("Method", [1, 2, 3]),
    "Evaluation": ("Test set", [1, 2]),
    "Compare": ("Word or phrase", WORDS),
}
# Notes when the last key or click came, and when the page was last drawn anew. What lies in
# a canvas is a copy for screen readers, which a timer fills in after the table is drawn.
STOPWATCH = """
for (const kind of ["keydown", "pointerdown"])
  addEventListener(kind, () => { window.asked = window.drawn = performance.now() }, true);
const shows = place => place.closest?.(".stMain") && !place.closest("canvas");
new MutationObserver(changes => {
  if (changes.some(change => change.attributeName || shows(change.target)))
    requestAnimationFrame(() => { window.drawn = performance.now() });
}).observe(document, {subtree: true, childList: true, attributeFilter: ["data-test-script-state"]});
"""


@dataclass(frozen=True)
class Served:
    """An app that was just launched, open in a tab."""

    page: Page
    started: float
    peak: Callable[[], float]

    def first(self, selector: str) -> Measure:
        self.page.wait_for_function("it => document.querySelector(it)", arg=selector)
        return Measure(time.perf_counter() - self.started, self.peak())

    def query(self, label: str, values: list) -> Measure:
        return Measure(median(ask(self.page, label, each) for each in values), self.peak())

    def turn_to(self, title: str) -> Measure:
        link = self.page.locator(MENU_LINKS).get_by_text(title, exact=True).filter(visible=True)
        if not link.count():  # the menu folds the pages that do not fit
            self.page.get_by_test_id("stTopNavSection").filter(visible=True).last.click()
        link.last.click()
        return Measure(settled(self.page), self.peak())


def comparisons(scratch: Path) -> Iterator[Row]:
    """Launch, visit each page and ask it something new, then let ten visitors ask at once."""
    (scratch / "line.py").write_text(ONE_LINE)
    (scratch / "chart.py").write_text(ONE_CHART)
    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, BROWSERS)), None)
        browser = playwright.chromium.launch(executable_path=path)
        ours, theirs = _launches(browser, scratch / "line.py")
        drawn = f"with its table and map {ours.result:.2f} s"
        yield Row("first answer after launch", "a one-line app", ours, theirs, drawn, True)
        with serve(browser, scratch / "chart.py") as small:
            small.first(CHART)
            rerun = small.query("Word", WORDS)
        with serve(browser, APP) as ours:
            ours.first(CHART)
            for work, measure, note in _walk(ours):
                yield Row(work, "a one-chart app's rerun", measure, rerun, note, True)
            yield _crowd(browser, ours, rerun)


def _launches(browser: Browser, peer: Path) -> list[Measure]:
    """Return the median launch of each. Our answer is the sentence that names the neighbours."""
    ours, theirs = [], []
    for _ in range(LAUNCHES):
        with serve(browser, APP) as served:
            ours.append(replace(served.first(ANSWER), result=served.first(CHART).seconds))
        with serve(browser, peer) as served:
            theirs.append(served.first("h1"))
    return [sorted(runs, key=lambda run: run.seconds)[LAUNCHES // 2] for runs in (ours, theirs)]


def _walk(ours: Served) -> Iterator[tuple[str, Measure, str]]:
    settled(ours.page)
    titles = [*list(PAGES.values())[1:], PAGES["analogy"]]
    rounds = [{title: ours.turn_to(title) for title in titles} for _ in range(4)]
    for title in PAGES.values():
        first, *later = (each[title] for each in rounds)
        typical = sorted(later, key=lambda measure: measure.seconds)[1]
        yield f"turning to {title}", typical, f"the first time {first.seconds:.2f} s"
    for title, (label, values) in QUERIES.items():
        ours.turn_to(title)
        yield f"a new query on {title}", ours.query(label, values), ""


def _crowd(browser: Browser, ours: Served, rerun: Measure) -> Row:
    pages = [new_tab(browser) for _ in range(VISITORS)]
    address = ours.page.url.rpartition("/")[0]
    for page in pages:
        page.goto(address)
    for page in pages:
        page.wait_for_selector(CHART)
    for page, word in zip(pages, WORDS * 2, strict=False):
        _type(page, "New argument", word)
    slowest = Measure(max(map(settled, pages)), ours.peak())
    errors = sum(page.get_by_test_id("stException").count() for page in pages)
    work = f"{VISITORS} visitors asking at once, the slowest"
    return Row(work, "a one-chart app's rerun", slowest, rerun, f"{errors} errors", True)


def ask(page: Page, label: str, value: str | int) -> float:
    """Type a text, or choose an option by its place. Return the seconds until all is drawn."""
    if isinstance(value, str):
        _type(page, label, value)
    elif (buttons := page.get_by_role("radiogroup", name=label)).count():
        buttons.locator("label").nth(value).click()
    else:
        page.get_by_role("combobox", name=label).first.click()
        page.get_by_role("option").nth(value).click()
    return settled(page)


def _type(page: Page, label: str, text: str) -> None:
    field = page.get_by_role("textbox", name=label, exact=True)
    field.fill(text)
    field.press("Enter")


def settled(page: Page) -> float:
    """Wait for a while in which nothing changes, and return how long the last action took."""
    quiet = f"document.querySelector('{IDLE}') && performance.now() - window.drawn > 600"
    page.wait_for_function(quiet, polling=100)
    return page.evaluate("(window.drawn - window.asked) / 1000")


def new_tab(browser: Browser) -> Page:
    """Open a tab with an empty cache, wide enough for the whole menu."""
    page = browser.new_page(viewport={"width": 1600, "height": 900})
    page.add_init_script(STOPWATCH)
    page.set_default_timeout(30_000)
    return page


@contextmanager
def serve(browser: Browser, script: Path) -> Iterator[Served]:
    """Launch an app with the product's Streamlit settings, and open it as soon as it listens."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    flags = [f"--server.port={port}", "--server.headless=true"]
    command = [sys.executable, "-m", "streamlit", "run", script, *flags]
    with new_tab(browser) as page:
        started = time.perf_counter()
        server = subprocess.Popen(command, cwd=APP.parent, stdout=DEVNULL, stderr=DEVNULL)
        try:
            with watched(server.pid) as peak:
                _wait_for(port)
                page.goto(f"http://127.0.0.1:{port}", wait_until="commit")
                yield Served(page, started, peak)
        finally:
            server.kill()
            server.wait()


def _wait_for(port: int) -> None:
    for _ in range(6000):
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.01)
