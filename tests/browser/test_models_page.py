import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import Visitor


@pytest.fixture
def spare(served_home):
    """A copy of `toy` on the shared server. Whatever is called spare… goes afterwards."""
    yield shutil.copytree(served_home / "toy", served_home / "spare")
    for folder in served_home.glob("spare*"):
        shutil.rmtree(folder)


def upload(visitor, path):
    visitor.page.get_by_role("dialog").locator("input[type=file]").set_input_files(path)
    expect(visitor.page.get_by_test_id("stFileChipDeleteBtn")).to_be_visible()
    visitor.page.wait_for_load_state("networkidle")
    visitor.settle()


def test_a_model_is_described_exported_and_imported_again(visitor, spare, cases, tmp_path):
    (spare / "cwm" / "norms.npy").unlink()
    visitor.open("models", model="toy").sees("spare is unusable: cwm/norms.npy is missing")
    visitor.sees("kept out of training").click("Cite").sees("@inproceedings{rambelli2022")
    assert "toy" in [row[0] for row in visitor.table()]
    with visitor.click("Export").page.expect_download() as download:
        visitor.press("Download toy.zip")
    download.value.save_as(tmp_path / "toy.zip")
    assert "relemb/vectors.npy" in zipfile.ZipFile(tmp_path / "toy.zip").namelist()

    dialog = visitor.press("Import vectors or a model").page.get_by_role("dialog")
    upload(visitor, tmp_path / "toy.zip")
    visitor.field("Name of the new model").fill("spare")
    visitor.press("Import")
    expect(dialog).to_contain_text("There is already a model called spare")
    visitor.click("Replace a model of this name")
    visitor.press("Import").tab("Scores and size").sees("It holds no corpus text")
    assert (spare / "cwm" / "norms.npy").exists()

    visitor.press("Import vectors or a model")
    visitor.field("Name of the new model").fill("spare vectors")
    path = visitor.page.get_by_role("textbox", name="its path")
    path.fill(str(cases / "vectors" / "short-row.txt"))
    visitor.press("Import")
    expect(dialog).to_contain_text("line 5 should have 3 numbers")
    path.fill(f'"{cases / "vectors" / "glove.txt"}"')
    visitor.press("Import").sees("they give no phrase analogies")


def test_renaming_and_deleting_under_another_visitor(visitor, spare, served_home):
    visitor.open("models", model="english")
    expect(visitor.page.get_by_role("button", name="Delete").first).to_be_disabled()
    visitor.choose("Model", "spare").press("Rename")
    visitor.type("New name", "spare two")
    expect(visitor.page.get_by_role("dialog")).to_be_hidden()
    assert [folder.name for folder in served_home.glob("spare*")] == ["spare two"]

    other = Visitor(visitor.page.context.new_page(), visitor.address)
    other.open("lexicon", model="spare two", term="cider").sees("of cider?")
    visitor.press("Delete")
    assert (served_home / "spare two").exists()
    visitor.press("Delete for good")
    expect(visitor.page.get_by_role("dialog")).to_be_hidden()
    assert not list(served_home.glob("spare*"))
    other.type("Word or phrase", "water").sees("no model called “spare two”").sees("of water?")


def test_the_lexicon_shows_concordance_lines(visitor):
    visitor.open("lexicon", model="toy", term="drink water").tab("In the corpus")
    visitor.sees("toy.conllu, line")
    expect(visitor.page.locator(".kwic > p").first.locator("mark")).to_have_text(["drink", "water"])
