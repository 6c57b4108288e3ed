"""What version 0.1.0 stored opens whole, with the answers that it gave."""

import json
import shlex
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from anne_lab.cli.commands import app
from anne_lab.upgrade import upgrade
from core.analyses.terms import find_row
from core.lexicon import sequence
from core.lexicon.reading import State
from core.lexicon.suggestions import NoVectorError
from core.registry import description
from core.registry.home import open_model
from core.registry.model import Model
from core.registry.tours import shelf
from jobs.upgrading import lacking, submit_rebuild
from tests.jobs.test_folders import cancel_in

FOLDER = Path(__file__).parents[1] / "cases" / "format-1"
ANSWERS = json.loads((FOLDER / "answers.json").read_text(encoding="utf-8"))
LISTED = ANSWERS.pop("models")
# That version called "girl man" never seen, though it counts no noun in an adjective's place.
ANSWERS["analogy 'old man' girl --method exemplar -k 5 --model novels"].update(
    target_state=State.UNCOUNTED, target_frequency=None
)


@pytest.fixture(scope="session")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("format-1")
    shutil.unpack_archive(FOLDER / "stored.tar.xz", folder, filter="data")
    return folder


@pytest.fixture
def old_registry(stored, registry):
    shutil.copytree(stored / "registry", registry)


def run(*arguments):
    if arguments[0] == "analogy":  # with that version's defaults
        arguments = ("analogy", "--own-words", "--swap", "dependent", *arguments[1:])
    result = CliRunner().invoke(app, [*map(str, arguments), "--json"], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def assert_holds(now, then, place="answer"):
    """Keys may have been added, and the last digits may differ between processors."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_holds(now[key], value, f"{place}.{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), place
        for at, value in enumerate(then):
            assert_holds(now[at], value, f"{place}[{at}]")
    else:
        assert now == (pytest.approx(then, abs=1e-4) if isinstance(then, float) else then), place


def assert_answers(*commands):
    for line in ANSWERS:
        if line.startswith(commands) and line.endswith("novels"):
            assert_holds(run(*shlex.split(line)), ANSWERS[line], line)


@pytest.mark.parametrize("line", ANSWERS)
def test_a_command_gives_the_same_answer(line, stored, monkeypatch):
    monkeypatch.setenv("ANNE_HOME", str(stored / "registry"))
    assert_holds(run(*shlex.split(line)), ANSWERS[line])


@pytest.mark.parametrize(
    ("typed", "kind"),
    [
        ("see Holmes", "phrases with names"),
        ("look hard", "adverbs"),
        ("men and women", "coordinated"),
    ],
)
def test_a_kind_of_phrase_that_it_did_not_count_is_not_called_unseen(old_registry, typed, kind):
    with pytest.raises(NoVectorError, match=f"leaves out .*{kind}") as raised:
        find_row(open_model("novels"), "relemb", typed)
    assert raised.value.state is State.UNCOUNTED


def test_an_answer_says_that_its_kind_was_not_counted(old_registry):
    found = run("analogy", "look hard", "slowly", "--model", "novels")
    assert "no phrases of this kind (advmod)" in " ".join(found["cautions"])


def test_the_models_are_listed_as_before(old_registry):
    assert_holds(run("models")[1:], LISTED)


def test_the_export_is_the_same(old_registry, stored, tmp_path):
    run("export", tmp_path / "relemb.txt", "--most", 300, "--model", "novels")
    assert (tmp_path / "relemb.txt").read_bytes() == (stored / "relemb.txt").read_bytes()


def test_an_old_archive_imports_and_so_does_a_new_one_of_its_model(stored, tmp_path):
    run("import", stored / "novels.zip", "--name", "novels")
    run("export", tmp_path / "again.zip", "--corpus", "--model", "novels")
    run("import", tmp_path / "again.zip", "--name", "novels", "--overwrite")
    assert_answers("analogy 'old man'", "concordance 'make up", "evaluate", "cite")


def test_parts_are_added_from_the_stored_text(old_registry):
    run("add", "novels", "--space", "sgns", "--seeds", 2, "--set", "threads=1")
    model = open_model("novels")
    assert model.space("sgns").vocabulary.keys == model.space("cwm").vocabulary.keys
    assert model.parts["seed2-relemb"].facts["vectors"] == len(model.phrase_space)
    assert_answers("analogy 'old man'", "neighbours door", "concordance 'sum of", "evaluate")


def test_the_tours_are_kept(old_registry):
    first, second = shelf.find("My talk").steps
    assert (first.page, first.caption) == ("analogy", "A door, then a window.")
    assert first.inputs == {"model": "novels", "base": "open the door", "argument": "window"}
    assert (second.inputs["term"], second.caption) == ("old man", "Sé «old man»")


def test_what_it_lacks_is_added_and_no_answer_changes(old_registry):
    model = open_model("novels")
    phrase = model.reader.terms("open door")[0].item
    assert model.lexicon.surface(phrase) == "open door"
    upgrade(model)
    assert model.lexicon.surface(phrase) != "open door" and not lacking(model)
    assert sequence.fits(model.part("sequence"), model.part("corpus"), model.lexicon)
    assert_answers("analogy 'old man'", "neighbours door", "concordance 'sum of", "cite")


def test_a_current_model_is_built_from_its_text_and_the_old_one_kept(old_registry):
    job = submit_rebuild(old := open_model("novels"), "anew")
    assert cancel_in(job, "Finding wordings").state == "cancelled"  # the rest is as in any build
    new = Model(job.draft)
    assert description.is_outdated(old) and not description.is_outdated(new)
    assert "advmod" in new.lexicon.roles and new.about.credits == old.about.credits
    words = [model.parts["lexicon"].facts["corpus_words"] for model in (old, new)]
    assert words[1] == pytest.approx(words[0], rel=0.02)
    assert_answers("analogy 'old man'", "cite")
