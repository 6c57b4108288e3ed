"""Having spaCy's parser models at hand."""

import importlib
import subprocess
import sys
from pathlib import Path

from spacy import util

from core.errors import UserError

DOWNLOAD_SECONDS = 900


def is_installed(model: str) -> bool:
    """Say whether a model is an installed package or a folder."""
    importlib.invalidate_caches()
    return util.is_package(model) or (Path(model) / "meta.json").is_file()


def ensure(model: str) -> str:
    """Download a model if it is missing, with spaCy's own command. Return its name and version."""
    if not is_installed(model):
        _download(model)
    meta = util.get_model_meta(util.get_package_path(model) if util.is_package(model) else model)
    return f"{meta['lang']}_{meta['name']} {meta['version']}"


def _download(model: str) -> None:
    if not model.isidentifier():
        raise UserError(f"There is no spaCy model in the folder {model}.")
    command = [sys.executable, "-m", "spacy", "download", model]
    try:
        subprocess.run(command, capture_output=True, check=True, timeout=DOWNLOAD_SECONDS)  # noqa: S603
    except subprocess.SubprocessError as error:
        raise UserError(
            f"The parser model {model} is not installed, and could not be downloaded. Check its"
            " name and the network, or give a model's folder as the setting parsing.model."
        ) from error
