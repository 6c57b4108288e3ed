"""Training the paper's eight variants."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from core.analogy import anne
from core.analogy.anne import Weights
from core.analogy.descent import fit, layer, tensor
from core.analogy.inventory import Inventory
from core.analogy.splits import PairSet
from core.arrays import Ints, dots
from core.embeddings.loop import Run
from core.settings.training import Network

LEAST_PAIRS_OF_A_ROLE = 200

# What is added to the loss for δ, the generated phrase's cosine with a word less the base's.
# The paper prints AVG as +δ, which trains outputs away from the target; -δ behaves as it reports.
PENALTIES: dict[str, Callable[[Tensor], Tensor]] = {
    "simple": torch.zeros_like,
    "mse": torch.square,
    "avg": torch.neg,
    "hinge": torch.relu,
}


def loss(variant: str, generated: Tensor, inventory: Inventory, pairs: PairSet) -> Tensor:
    """Return the mean of 1 - cos(generated, target) + the penalties for head and dependent."""
    generated = normalize(generated)
    base = inventory.phrases[pairs.base]
    total = 1 - (generated * tensor(inventory.phrases[pairs.target])).sum(1)
    for side in (inventory.stored.head, inventory.stored.dependent):
        now = (generated * tensor(inventory.words[side[pairs.target]])).sum(1)
        before = tensor(dots(base, inventory.words[side[pairs.base]]))
        total = total + PENALTIES[variant.partition("-")[0]](now - before)
    return total.mean()


def train_anne(
    variant: str, inventory: Inventory, pairs: PairSet, settings: Network, run: Run
) -> Weights:
    """Train one variant on base–target pairs, and if asked one more for each well-filled role."""
    weights = _train(variant, inventory, pairs, settings, run)
    kinds = anne.role_kinds(inventory)[inventory.stored.role[pairs.base]]
    for kind in np.unique(kinds) if settings.per_role else ():
        if np.sum(kinds == kind) >= LEAST_PAIRS_OF_A_ROLE:
            own = _train(variant, inventory, pairs.only(kinds == kind), settings, run)
            weights |= {f"{kind}.{name}": array for name, array in own.items()}
    return weights


def _train(
    variant: str, inventory: Inventory, pairs: PairSet, settings: Network, run: Run
) -> Weights:
    random, size = np.random.default_rng(run.seed), inventory.words.shape[1]
    start = {
        "hidden": layer(random, 2 * size, settings.hidden),
        "hidden_bias": np.zeros(settings.hidden),
        "output": layer(random, settings.hidden, size),
        "output_bias": np.zeros(size),
    }

    def loss_of(weights: Weights, batch: Ints) -> Tensor:
        some = pairs.only(batch)
        given = tensor(anne.inputs(variant, inventory, inventory.queries(*some)))
        return loss(variant, anne.forward(weights, given), inventory, some)

    return fit(start, loss_of, len(pairs.base), settings, run)
