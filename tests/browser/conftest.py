import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

ROOT = Path(__file__).parents[2]
PATIENCE = int(os.environ.get("PATIENCE", "90_000"))  # milliseconds
FOR_A_BUILD = 4 * PATIENCE  # which may have to compile the kernels first
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
MENU_LINKS = "[data-testid^=stTopNav][data-testid$=Link]:not([inert], [inert] *)"

TWO_FRAMES = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
IS_DRAWN = """() => document.querySelector("[data-test-script-state=notRunning]")
    && !document.querySelector("[data-testid=stSkeleton], [data-stale=true]")"""

expect.set_options(timeout=PATIENCE)


@contextmanager
def serving(registry, *flags, port=0, folder=ROOT):
    """Run the README's command on a free port, and yield its address."""
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind(("127.0.0.1", port))
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "streamlit", "run", str(ROOT / "dashboard/app.py")]
    command += [f"--server.port={port}", "--server.headless=true", *flags]
    server = subprocess.Popen(command, cwd=folder, env=os.environ | {"ANNE_HOME": str(registry)})
    try:
        for _ in range(600):
            with (
                suppress(OSError),
                urllib.request.urlopen(f"http://127.0.0.1:{port}/_stcore/health"),
            ):
                break
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.kill()
        server.wait()


@pytest.fixture(scope="session")
def served_home(toy_home, tmp_path_factory):
    """The registry of the shared server: `english`, `toy`, and whatever tests add."""
    folder = tmp_path_factory.mktemp("served")
    shutil.copytree(toy_home / "toy", folder / "toy")
    return folder


@pytest.fixture(scope="session")
def server(served_home):
    with serving(served_home) as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    names = (os.environ.get("CHROMIUM", ""), *BROWSERS)
    with sync_playwright() as playwright:
        # Without a browser on PATH, Playwright takes the one that it installed.
        path = next(filter(None, map(shutil.which, names)), None)
        yield playwright.chromium.launch(executable_path=path)


class Runs:
    """Follows a tab's messages to and from the server, to know when a run is asked for or going."""

    def __init__(self, page):
        self.state = "done"
        page.on("websocket", self._listen)

    def _listen(self, connection):
        self.state = "asked"
        connection.on("framesent", self._sent)
        connection.on("framereceived", self._received)

    def _sent(self, data):
        message = BackMsg.FromString(data)
        is_run = message.HasField("rerun_script") and not message.rerun_script.is_auto_rerun
        if is_run or message.HasField("file_urls_request"):
            self.state = "asked"

    def _received(self, data):
        message = ForwardMsg.FromString(data)
        kind = message.WhichOneof("type")
        if kind == "new_session":
            self.state = "going"
        elif kind == "script_finished" and self.state == "going":
            goes_on = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
            self.state = "asked" if goes_on else "done"


class Visitor:
    """One browser tab on the dashboard."""

    def __init__(self, page, address):
        self.page, self.address, self.runs = page, address, Runs(page)

    def open(self, path="", **query):
        self.page.goto(f"{self.address}/{path}?{urlencode(query, doseq=True)}")
        expect(self.page.get_by_role("heading", level=1)).to_be_visible()
        return self.settle()

    def settle(self):
        """Wait until the script has run, and check that it raised nothing."""
        # By the page's own clock, which is as late as a slider's 200 ms are on a busy machine.
        self.page.evaluate("new Promise(done => setTimeout(done, 220))")
        deadline = time.monotonic() + PATIENCE / 1000
        while self.runs.state != "done":
            assert time.monotonic() < deadline, f"The run is still {self.runs.state}."
            self.page.wait_for_timeout(20)
        self.page.wait_for_function(IS_DRAWN)
        assert not self.page.get_by_test_id("stException").all_inner_texts()
        return self

    def reload(self):
        self.page.reload()
        expect(self.page.get_by_role("heading", level=1)).to_be_visible()
        return self.settle()

    def back(self):
        self.page.go_back()
        return self.settle()

    def forward(self):
        self.page.go_forward()
        return self.settle()

    def menu(self, title):
        """Go to a page by the menu, which folds the pages that do not fit."""
        links = self.page.locator(MENU_LINKS)
        link = links.get_by_text(title, exact=True).filter(visible=True)
        if not link.count():
            self.page.get_by_test_id("stTopNavSection").filter(visible=True).last.click()
        link.last.click()
        return self.settle()

    def upload(self, name, data, number=0):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        self.page.locator("input[type=file]").nth(number).set_input_files(file)
        return self.settle()

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.page.url).query, keep_blank_values=True))

    def field(self, label):
        return self.page.get_by_role("textbox", name=label, exact=True)

    def type(self, label, text):
        self.field(label).fill(text)
        self.field(label).press("Enter")
        return self.settle()

    def unfold(self, box):
        """Open a select box. Scrolling to it must be over, or that closes it again."""
        box.hover()
        self.page.evaluate(TWO_FRAMES)
        box.click()

    def choose(self, label, option):
        self.unfold(self.page.get_by_role("combobox", name=label))
        self.page.get_by_role("option", name=option, exact=True).click()
        return self.settle()

    def click(self, text):
        self.page.get_by_text(text, exact=True).filter(visible=True).first.click()
        return self.settle()

    def tab(self, label):
        self.page.get_by_role("tab", name=label, exact=True).click()
        return self.settle()

    def press(self, label):
        self.page.get_by_role("button", name=label).filter(visible=True).last.click()
        return self.settle()

    def download(self, button, *kinds):
        """Return the bytes of these kinds of file from the first download menu of this name."""
        self.page.get_by_role("button", name=button).first.click()
        files = []
        for kind in kinds:
            with self.page.expect_download() as started:
                self.page.get_by_role("button", name=kind, exact=True).filter(visible=True).click()
            files.append(started.value.path().read_bytes())
        self.page.keyboard.press("Escape")
        return files

    def sees(self, text, patience=PATIENCE):
        expect(self.page.get_by_test_id("stMain")).to_contain_text(text, timeout=patience)
        return self

    def click_row(self, table, row):
        """Click a table's row. The table is a canvas, and takes clicks only once it is drawn."""
        grid, place = (
            self.page.get_by_test_id("stDataFrame").nth(table),
            {"x": 60, "y": 50 + 31 * row},
        )
        grid.hover(position=place)
        self.settle().page.wait_for_timeout(1000)
        grid.click(position=place, delay=50)
        return self.settle()

    def table(self, number=0):
        """Return the visible rows of a table, as screen readers get them."""
        grid = self.page.get_by_test_id("stDataFrame").nth(number)
        grid.scroll_into_view_if_needed()
        expect(grid.locator("tbody tr").first).to_be_attached()
        return [row.locator("td").all_text_contents() for row in grid.locator("tbody tr").all()]


@pytest.fixture(scope="session")
def window(browser):
    """The tests share one cache, since most of a page's cost is in loading Streamlit's scripts."""
    screen = {"width": 1280, "height": 720}
    context = browser.new_context(viewport=screen, reduced_motion="reduce")  # spinners cost CPU
    context.set_default_timeout(PATIENCE)
    return context


@pytest.fixture
def visitor(window, server):
    """A visitor at 1280×720, whose browser must ask nothing of any other host."""
    asked = []
    window.on("request", note := lambda request: asked.append(request.url))
    yield Visitor(window.new_page(), server)
    for page in window.pages:
        page.close()
    window.remove_listener("request", note)
    window.clear_cookies()
    assert [url for url in asked if url.startswith("http") and "//127.0.0.1:" not in url] == []
