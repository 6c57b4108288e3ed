import re
import zipfile

import psutil
from filelock import FileLock
from playwright.sync_api import expect

from core.registry import home
from core.registry.model import Model
from jobs.folders import all_jobs, jobs_folder
from tests import toy
from tests.browser.conftest import FOR_A_BUILD, serving


def set_number(visitor, tab, label, value):
    visitor.page.get_by_role("tab", name=tab, exact=True).click()
    field = visitor.page.get_by_role("spinbutton", name=label).filter(visible=True)
    field.fill(str(value))
    field.press("Enter")
    visitor.settle()


def test_a_corpus_is_uploaded_cancelled_resumed_and_queried(visitor, served_home, tmp_path):
    with zipfile.ZipFile(tmp_path / "texts.zip", "w") as archive:
        archive.writestr("texts/menu.txt", toy.text(900))
        archive.writestr("texts/*empty*.txt", "")
        archive.writestr("texts/old.txt", "The café was closed.".encode("cp1252"))
        archive.writestr("about.csv", "file,year\nmenu,1990\nold,1890\n")
    page = visitor.open("build").sees("drink at market").page
    visitor.press("Preview").sees("Upload files, or name a folder.")
    page.locator("input[type=file]").set_input_files(tmp_path / "texts.zip")
    visitor.sees("texts.zip").settle().click("Quick").click("Advanced")
    set_number(visitor, "General", "Cores to use", 1)
    set_number(visitor, "RelEmbs", "Length of a vector", 24)
    visitor.click("Advanced")  # settings count even when they are folded away again
    visitor.sees("Set under Advanced: relemb.dimensions = 24; threads = 1.")
    visitor.press("Preview").sees("texts.zip/texts/old.txt, line 1: a character is not UTF-8")
    visitor.choose("Encoding", "Western (Windows)").type("Only documents with", "year=1900..")
    visitor.press("Preview").sees("The corpus has 7,200 words in 1 file").sees("Metadata: year")
    visitor.sees("texts.zip/texts/*empty*.txt is empty")

    visitor.type("Name of the new model", "menus").press("Build").sees("Running")
    visitor.press("Cancel").sees("Cancelled")
    assert not (served_home / "menus").exists()
    visitor.press("Resume").sees("Done", FOR_A_BUILD)
    visitor.click("Loss curve and log").sees("Training RelEmbs")
    assert not list(served_home.rglob("texts.zip"))
    assert Model(served_home / "menus").space("relemb").dimensions == 24

    visitor.press("Explore")
    expect(page).to_have_url(re.compile("model=menus"))
    visitor.sees("What would").settle().choose("Model", "toy").choose("Model", "menus")
    expect(page).to_have_url(re.compile("model=menus"))
    assert len(visitor.table()) >= 5
    visitor.open("lexicon", model="menus", term="drink water")
    assert {"drink", "water"} & set(" ".join(row[0] for row in visitor.table()).split())
    visitor.tab("In the corpus").sees("texts.zip/texts/menu.txt")


def test_jobs_outlive_the_server_and_a_killed_one_is_resumed(visitor, toy_model, registry):
    with FileLock(jobs_folder() / "turn.lock"):
        with serving(registry) as visitor.address:
            visitor.open("build").click("Add to a model")
            more = visitor.page.get_by_role("spinbutton", name="More seeds")
            more.fill("1")
            more.press("Enter")
            visitor.settle().press("Add").sees("Waiting for its turn")
        (job,) = all_jobs()
        while job.status().launched:
            visitor.page.wait_for_timeout(100)
        (worker,) = [
            each
            for each in psutil.process_iter(["cmdline"])
            if str(job.folder) in (each.info["cmdline"] or [])
        ]
        assert job.status().state == "waiting"
        worker.kill()
    with serving(registry) as visitor.address:
        visitor.open("build").sees("Interrupted").press("Resume").sees("Done", FOR_A_BUILD)
        visitor.open("lexicon", model="toy", term="drink water").tab("Stability")
        visitor.sees("trained 2 times")
    assert "seed2-glove" in home.open_model("toy").parts
