"""How many of a test set's targets the networks were trained to generate."""

from collections.abc import Iterable

import numpy as np

from core.analyses.evaluation.generation import SETS, targets
from core.io.arrays import Ints
from core.networks.methods import VARIANTS
from core.registry.model import Model


def shares(model: Model, test_sets: Iterable[str]) -> dict[str, dict[str, float]]:
    """Return, by set and network, the share of scored pairs whose target was one in training."""
    trained = _trained_targets(model)
    return {
        name: {x: float(np.isin(targets(model, name), trained[x]).mean()) for x in trained}
        for name in test_sets
    }


def sentence(model: Model, test_sets: Iterable[str]) -> str:
    """Say how much these sets leak; nothing, if they do not. Blind is drawn so that it cannot."""
    said, papers = [], [name for name in test_sets if name != "blind"]
    for test_set, found in (shares(model, papers) if papers else {}).items():
        if leaks := [f"{x} was trained on {share:.0%}" for x, share in found.items() if share]:
            said.append(f"Of {SETS[test_set]}'s targets, {' and '.join(leaks)}.")
    return " ".join([*said, "That flatters the networks."]) if said else ""


def _trained_targets(model: Model) -> dict[str, Ints]:
    trained = {}
    if set(VARIANTS) & set(model.networks):
        trained["ANNE"] = model.splits.sets["training"].target
    if "exemplar" in model.networks:
        learnt = model.splits.learnt_by_exemplars(model.inventory)
        trained["the exemplar network"] = np.flatnonzero(learnt)
    return trained
