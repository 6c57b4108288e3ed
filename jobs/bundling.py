"""Making the bundled model from a built one."""

from collections.abc import Iterator
from concurrent.futures import Executor
from pathlib import Path

from core.errors import UserError
from core.registry import manifest
from core.registry.compact import copy_compactly
from core.registry.manifest import ABOUT, About
from core.registry.model import Model
from core.settings import Settings
from jobs.stages.build import Build
from jobs.stages.plan import scoring_stages


def write_bundle(model: Model, folder: Path) -> Iterator[str]:
    """Copy and score whatever parts the folder lacks. Yield the title of each step."""
    if any(folder.glob("*")) and not (
        (folder / ABOUT).exists() and manifest.read(About, folder / ABOUT) == model.about
    ):
        raise UserError(f"{folder} holds something else. Empty it, or name another folder.")
    yield "Copying"
    copy_compactly(model, folder)
    making = Build(Model(folder), Settings(seed=model.about.settings["seed"]), folder, Executor())
    for stage in scoring_stages():
        if stage.part not in making.model.parts:
            yield stage.title
            stage.make(making, stage.part)
            making.model.refresh()
    manifest.seal(folder)
