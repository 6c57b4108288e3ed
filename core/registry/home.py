"""The registry: the folder of the user's models, beside the bundled one."""

import os
import re
import shutil
import unicodedata
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from core.errors import UserError
from core.registry.model import Model

BUNDLED = Path(__file__).parent / "english"
DEFAULT_MODEL = BUNDLED.name

_NAME = re.compile(r"\w([\w .-]{0,58}\w)?")
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def home() -> Path:
    """Return the registry's folder: ANNE_HOME, or else the user's data folder."""
    chosen = os.environ.get("ANNE_HOME")
    return (
        Path(chosen).expanduser().absolute()
        if chosen
        else platformdirs.user_data_path("anne-lab", False)
    )


def folders() -> dict[str, Path]:
    """Return each model's folder by its name, the bundled one first."""
    own = {folder.name: folder for folder in sorted(home().glob("[!.]*/"))}
    return {DEFAULT_MODEL: BUNDLED} | {name: own[name] for name in own if name != DEFAULT_MODEL}


def find(name: str) -> Path | None:
    """Return the folder of the model of this name, whatever its case."""
    return next((folder for known, folder in folders().items() if _same(known, name)), None)


def locate(name: str) -> Path:
    """Return the same, or say that there is no such model."""
    if folder := find(name):
        return folder
    raise UserError(f"There is no model called {name}. There are: {', '.join(folders())}.")


def open_model(name: str) -> Model:
    """Open a model by its name."""
    return Model(locate(name))


@dataclass(frozen=True)
class Entry:
    """A model, or why it cannot be used."""

    name: str
    model: Model | None
    problem: str = ""


def entries() -> list[Entry]:
    """List the registry. A damaged model does not stop the others from working."""
    found = []
    for name, folder in folders().items():
        try:
            found.append(Entry(name, Model(folder)))
        except UserError as error:
            found.append(Entry(name, None, str(error)))
    return found


def check_name(name: str, overwrite: bool = False) -> None:
    """Refuse a name that is no safe folder name on every system, or that is in use."""
    if not _NAME.fullmatch(name) or _RESERVED_ON_WINDOWS.fullmatch(name):
        raise UserError(
            f"“{name}” cannot be a model's name. Use up to 60 letters, digits, spaces, hyphens and"
            " full stops, with a letter or digit at each end."
        )
    if _same(name, DEFAULT_MODEL):
        raise UserError(f"{DEFAULT_MODEL} is the bundled model. Choose another name.")
    if find(name) and not overwrite:
        raise UserError(f"There is already a model called {name}. Choose another name.")


def publish(draft: Path, name: str, overwrite: bool = False) -> None:
    """Rename a finished model, which must lie inside the registry's folder, into its place."""
    with _scratch() as scratch, _names_lock():
        check_name(name, overwrite)
        if old := find(name):
            old.rename(scratch / "replaced")
        try:
            draft.rename(home() / name)
        except OSError:
            if old:
                (scratch / "replaced").rename(old)
            raise


@contextmanager
def drafting(name: str, overwrite: bool = False) -> Iterator[Path]:
    """Yield a folder to write a model in. It is published if all goes well, else deleted."""
    check_name(name, overwrite)
    with _scratch() as scratch:
        (scratch / name).mkdir()
        yield scratch / name
        publish(scratch / name, name, overwrite)


def rename(name: str, new_name: str) -> None:
    """Give one of the user's models a name that no other has."""
    with _names_lock():
        folder = _own(name)
        check_name(new_name, overwrite=_same(name, new_name))
        folder.rename(home() / new_name)


def delete(name: str) -> None:
    """Delete one of the user's models. It leaves the list at once and whole."""
    with _scratch() as scratch, _names_lock():
        _own(name).rename(scratch / "deleted")


def _own(name: str) -> Path:
    if _same(name, DEFAULT_MODEL):
        raise UserError(f"{DEFAULT_MODEL} is the bundled model, which cannot be changed.")
    return locate(name)


def _names_lock() -> FileLock:
    return FileLock(home() / ".names.lock")


@contextmanager
def _scratch() -> Iterator[Path]:
    """Yield a hidden folder that is deleted afterwards, or by the next call after a crash."""
    folder = home() / ".scratch" / uuid.uuid4().hex[:12]
    for left in folder.parent.glob("*/"):
        with suppress(Timeout), FileLock(left.with_suffix(".lock"), timeout=0):
            shutil.rmtree(left, ignore_errors=True)
    try:
        with FileLock(folder.with_suffix(".lock")):
            folder.mkdir()
            yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        folder.with_suffix(".lock").unlink(missing_ok=True)


def _same(left: str, right: str) -> bool:
    return len({unicodedata.normalize("NFC", name).casefold() for name in (left, right)}) == 1
