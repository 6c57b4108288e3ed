"""The wheel without its extras, in a new environment. It downloads, so it runs only when named."""

import json
import os
import re
import subprocess
import sys
import sysconfig
import threading
from pathlib import Path

import psutil
import pytest

from dashboard.widgets.layout import PAGES
from tests import toy
from tests.browser.conftest import ROOT, browser, visitor, window  # noqa: F401

DRINKS = r"\b(ale|beer|wine|juice|brandy|whisky|liquor|lemonade)\b"


def python(*arguments):
    subprocess.run([sys.executable, "-m", *map(str, arguments)], check=True)


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    wheels, pins = folder / "wheels", folder / "pins.txt"
    pins.write_text((ROOT / "requirements.txt").read_text().replace("-e .", ""))
    python("uv", "build", "--quiet", "--wheel", "--out-dir", wheels, ROOT)
    python("venv", "--without-pip", folder / "venv")
    into = ("--python", folder / "venv", "--constraints", pins)
    python("uv", "pip", "install", "--quiet", *into, *wheels.glob("*.whl"))
    return folder / "venv"


@pytest.fixture(autouse=True)
def elsewhere(environment, tmp_path, monkeypatch):
    """Work in a folder whose own modules must not be taken for ours, and leave the package be."""
    for name in ("anne_lab", "core", "jobs", "dashboard"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the wrong module')")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(environment.with_name("cache")))
    for name in ("PYTHONPATH", "NUMBA_CACHE_DIR", "PYTHONDONTWRITEBYTECODE"):
        monkeypatch.delenv(name, raising=False)
    before = package_files(environment)
    yield
    assert package_files(environment) == before


def package_files(environment):
    [site] = environment.glob("**/site-packages")
    files = (
        file
        for name in ("anne_lab", "core", "jobs", "dashboard")
        for file in (site / name).rglob("*")
    )
    kept = [file for file in files if file.is_file() and file.suffix != ".pyc"]
    assert site / "core" / "registry" / "english" / "model.json" in kept
    return {file: (file.stat().st_size, file.stat().st_mtime_ns) for file in kept}


@pytest.fixture
def program(environment):
    return environment / ("Scripts" if os.name == "nt" else "bin") / "anne"


@pytest.fixture
def server(program):
    command, quiet = [program, "serve"], os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=quiet) as process:
        (deadline := threading.Timer(120, process.kill)).start()
        address = next(line.split()[-1] for line in process.stdout if "URL: " in line)
        deadline.cancel()
        yield address
        process.terminate()
        process.communicate(timeout=60)  # it prints a line before it stops


def test_the_dashboard_opens_with_its_theme_on_this_computer_only(visitor):  # noqa: F811
    visitor.open().sees("What would drink cider mean")
    assert re.search(DRINKS, " ".join(row[0] for row in visitor.table()))
    app = visitor.page.get_by_test_id("stApp")
    assert app.evaluate("app => getComputedStyle(app).backgroundColor") == "rgb(255, 254, 251)"
    port = int(visitor.address.rpartition(":")[2])
    sockets = (each for child in psutil.Process().children() for each in child.net_connections())
    assert {each.laddr.ip for each in sockets if each.laddr.port == port} == {"127.0.0.1"}
    for page in list(PAGES)[1:]:
        visitor.open(page)
    visitor.open("build").sees("not installed: torch, spacy, numba")


def test_the_bundled_model_answers(program):
    answer = subprocess.check_output([program, "analogy", "drink water", "cider", "--json"])
    labels = [each["label"] for each in json.loads(answer)["neighbours"]]
    assert sum(bool(re.search(DRINKS, label)) for label in labels) >= 3


def test_vectors_can_be_imported_and_asked(program, cases):
    subprocess.run([program, "import", cases / "vectors/glove.txt", "--name", "few"], check=True)
    assert b"cider" in subprocess.check_output([program, "neighbours", "water", "--model", "few"])


@pytest.fixture
def add_the_extra(environment):
    """Return a way to lend the wheel the libraries of this environment that it lacks."""
    [site] = environment.glob("**/site-packages")
    yield lambda: (site / "extra.pth").write_text(sysconfig.get_path("purelib"))
    (site / "extra.pth").unlink(missing_ok=True)


def test_a_build_needs_the_extra_and_keeps_its_kernels_in_the_users_cache(
    program, environment, add_the_extra
):
    Path("toy.conllu").write_text(toy.treebank(), encoding="utf-8")
    build = [program, "build", "toy.conllu", "--name", "toy", "--preset", "quick"]
    refused = subprocess.run(build, capture_output=True, text=True)
    assert refused.returncode == 1
    assert refused.stderr.startswith("Building needs libraries that are not installed")
    add_the_extra()
    built = subprocess.run([*build, "--set", "threads=1"], capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    assert "nanobind" not in built.stderr  # torch's GPU build lists leaks if nothing is collected
    assert sys.platform != "linux" or any(environment.parent.glob("cache/anne-lab/**/*.nbi"))
