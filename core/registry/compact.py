"""A small copy of a model, to ship: rounded vectors, trimmed counts, and no corpus text."""

import shutil
from pathlib import Path

import numpy as np

from core.io.arrays import Floats
from core.io.files import atomic
from core.lexicon.compacting import without_hapaxes
from core.lexicon.cooccurrences import Cooccurrences
from core.networks.anne import load_weights, save_weights
from core.registry.description import without_paths
from core.registry.manifest import ABOUT, MANIFEST, About, listing
from core.registry.model import PHRASE_SPACE, SPACES, TEXT_PARTS, Model

COMMONEST_CONTEXTS = {"windows": 750, "contexts": 100}
STRONGEST_CONTEXTS = 6  # of each word and phrase, kept even if they are not among the commonest
VECTOR_STEP = 0.62  # of the spread of a typical coordinate
CWM_STEP = 0.28  # finer, since its offsets are what is studied
WEIGHT_STEP = 0.12  # of the spread of a matrix's weights


def about_to_ship(model: Model) -> About:
    """Return what a model was made from, without the paths of its maker's computer."""
    return About.model_validate(without_paths(model.about.model_dump()))


def copy_compactly(model: Model, folder: Path) -> None:
    """Copy every part but the corpus and the scores, which rounding would make untrue."""
    about_to_ship(model).write(folder / ABOUT)
    for name, manifest in model.parts.items():
        if not (name in TEXT_PARTS or name.startswith("scores-") or (folder / name).exists()):
            with atomic(folder / name) as draft:
                draft.mkdir()
                _copy_part(model, name, draft)
                manifest.model_copy(update=listing(draft)).write(draft / MANIFEST)


def _copy_part(model: Model, name: str, folder: Path) -> None:
    if name == "lexicon":
        without_hapaxes(model.lexicon).save(folder, level=19)
    elif name in COMMONEST_CONTEXTS:
        strongest = STRONGEST_CONTEXTS if name == "contexts" else 0
        counts = Cooccurrences.load(model.part(name))
        counts.trimmed(COMMONEST_CONTEXTS[name], strongest).save(folder, compress=True)
    elif name in SPACES:
        space = model.space(name)
        typical = np.exp(np.log(space.vectors.std(axis=0)).mean()) * space.dimensions**0.5
        space.save(folder, (CWM_STEP if name == "cwm" else VECTOR_STEP) * float(typical))
        if name == PHRASE_SPACE:
            model.a_la_carte.save(folder)  # fitted before the counts are trimmed
        else:
            space.vocabulary.save(folder)
    elif name.startswith("network-"):
        weights = load_weights(model.part(name))
        save_weights(folder, {key: _rounded(array) for key, array in weights.items()})
    else:
        shutil.copytree(model.part(name), folder, dirs_exist_ok=True)


def _rounded(weights: Floats) -> Floats:
    """Round a large matrix to steps of a power of two: 16-bit floats then compress to half."""
    if weights.size < 100_000:
        return weights
    step = 2 ** np.floor(np.log2(WEIGHT_STEP * weights.std()))
    rounded: Floats = np.rint(weights / step) * step + 0.0  # adding 0 turns −0 into 0
    return rounded
