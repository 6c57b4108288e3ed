"""A small copy of a model, to ship: rounded vectors, trimmed counts, and no corpus text."""

import shutil
from pathlib import Path

from core.counts.cooccurrences import Cooccurrences
from core.files import atomic
from core.registry.manifest import ABOUT, MANIFEST, sizes
from core.registry.model import SPACES, Model
from core.space.space import ROUNDING

COMMONEST_CONTEXTS = 1000
STRONGEST_CONTEXTS = 8


def copy_compactly(model: Model, folder: Path) -> None:
    """Copy every part but the corpus and the scores, which rounding would make untrue."""
    model.about.write(folder / ABOUT)
    for name, manifest in model.parts.items():
        if name != "corpus" and not name.startswith("scores-") and not (folder / name).exists():
            with atomic(folder / name) as draft:
                draft.mkdir()
                _copy_part(model, name, draft)
                manifest.model_copy(update={"files": sizes(draft)}).write(draft / MANIFEST)


def _copy_part(model: Model, name: str, folder: Path) -> None:
    if name == "lexicon":
        model.lexicon.without_hapaxes().save(folder, level=19)
    elif name in {"contexts", "windows"}:
        strongest = STRONGEST_CONTEXTS if name == "contexts" else 0
        counts = Cooccurrences.load(model.part(name))
        counts.trimmed(COMMONEST_CONTEXTS, strongest).save(folder, compress=True)
    elif name in SPACES:
        model.space(name).save(folder, ROUNDING)
        if name != "relemb":
            model.space(name).vocabulary.save(folder)
    else:
        shutil.copytree(model.part(name), folder, dirs_exist_ok=True)
