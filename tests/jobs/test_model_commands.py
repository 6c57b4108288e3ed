import pytest

from core.errors import UserError
from core.registry import home
from jobs import upkeep
from jobs.additions import submit_parts


def test_import_query_export_rename_and_delete(anne, cases, tmp_path):
    added = anne("import", cases / "vectors/glove.txt", "--name", "mine", "--json").json
    assert (added["vectors"], added["dimensions"]) == (4, 3)
    [nearest] = anne("neighbours", "null", "--model", "mine", "-k", 1, "--json").json["neighbours"]
    assert (nearest["label"], nearest["frequency"]) == ("nan", None)
    anne("export", tmp_path / "out.txt", "--model", "mine")
    assert (tmp_path / "out.txt").read_text().startswith("4 3\nwater 0.9 0.1 0\n")
    anne("rename", "mine", "ours")
    assert "add --yes" in anne("delete", "ours", fails=True).stderr
    assert list(home.folders()) == ["english", "ours"]
    assert anne("delete", "ours", "--yes", "--json").json == {"deleted": "ours"}
    assert list(home.folders()) == ["english"]


def test_a_mistake_is_one_message(anne, cases, tmp_path):
    for file, cause in [
        (cases / "vectors/short-row.txt", "line 5"),
        (tmp_path / "absent.txt", "absent.txt cannot be read"),
    ]:
        result = anne("import", file, "--name", "mine", "--json", fails=True)
        [message] = result.stderr.splitlines()
        assert cause in message
        assert not result.stdout


def test_concordance_and_citation(anne, toy_model, monkeypatch):
    found = anne("concordance", "drink juice", "--model", "toy", "--json").json
    assert (found["role"], found["frequency"], len(found["lines"])) == ("obj", 2, 2)
    assert found["lines"][0]["source"] == "toy.conllu"
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert "⟨head, dependent, role⟩" in anne("cite", "--model", "toy").stdout


def test_a_model_is_left_alone_while_a_job_works_on_it(toy_model, cases):
    submit_parts(toy_model, ["index-cwm"])
    with (cases / "vectors/glove.txt").open("rb") as file:
        for change in (
            lambda: upkeep.delete("TOY"),
            lambda: upkeep.rename("toy", "other"),
            lambda: upkeep.add(file, "glove.txt", "toy", overwrite=True),
        ):
            with pytest.raises(UserError, match="A job is at work"):
                change()
    assert home.open_model("toy").parts == toy_model.parts
