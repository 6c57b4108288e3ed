"""Training the second pass, on bases that tell their target's sense and on bases that do not."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from core.embeddings.loop import Run
from core.io.arrays import Ints, unit
from core.networks import exemplar, pseudo_words
from core.networks.anne import Weights
from core.networks.batches import ExemplarBatch
from core.networks.descent import fit, layer, tensor
from core.networks.exemplar_training import Examples, loss
from core.networks.inventory import Inventory
from core.networks.splits import PairSet
from core.networks.steering import STEERING_FEATURES, steer
from core.settings.training import Descent, Exemplars

MAX_NEAREST, MAX_SAME_SENSE = 18_000, 14_000  # examples with each kind of base
SHARE, MIN_EXAMPLES = 1 / 8, 3000  # of the targets, since merged verbs are few in a small model
MERGINGS = 10
HEAD_SWAPS = 0.25  # of the examples with a base in the same sense
SPREAD = 0.04  # the noise on the cosines by which such a base is drawn
EASING = 0.7  # of the learnt move: users' bases are less apt than those of training
_UNITS, _BLOCK = 48, 24
_DESCENT = Descent(epochs=2, batch=4, rate=0.01, decay=0.01)  # its batch counts blocks


def train_steering(
    first_pass: Weights, inventory: Inventory, pairs: PairSet, settings: Exemplars, run: Run
) -> Weights:
    """Return the second pass's weights. The first pass's stay as they are."""
    random = np.random.default_rng(run.seed)
    blocks = [
        (examples, block)
        for examples in _examples(inventory, pairs, random)
        for block in np.array_split(
            random.permutation(len(examples.target)), len(examples.target) // _BLOCK + 1
        )
    ]
    settings = settings.model_copy(update={"contrast": 2 * settings.contrast})

    def loss_of(weights: Weights, chosen: Ints) -> Tensor:
        some = [blocks[at] for at in chosen]
        parts = zip(*(examples.batch(block) for examples, block in some), strict=True)
        arrays = ExemplarBatch(*map(np.concatenate, parts))
        first = tensor(unit(exemplar.forward(np, first_pass, arrays)))
        batch = ExemplarBatch(*map(tensor, arrays))
        made = functional.normalize(steer(torch, weights, batch, first))
        targets = tensor(inventory.phrases[np.hstack([each.target[at] for each, at in some])])
        rivals = np.hstack([each.rivals(at) for each, at in some])
        margins = (made * (tensor(inventory.phrases[rivals]) - targets)).sum(1)
        confusion = functional.softplus(margins / settings.temperature) * tensor(rivals >= 0)
        return loss(made, targets, batch, settings) + settings.steering * confusion.mean()

    return eased(fit(_start(random), loss_of, len(blocks), _DESCENT, run, min_steps=1))


def eased(weights: Weights) -> Weights:
    """Shorten the move that steering makes, which is linear in its last layers."""
    return weights | {name: EASING * weights[name] for name in ("steer_exemplars", "steer_singles")}


def _start(random: np.random.Generator) -> Weights:
    """Return weights under which the first answer is left as it is."""
    return {
        "steer_alone": np.stack([layer(random, STEERING_FEATURES, _UNITS, 1.5) for _ in range(2)]),
        "steer_alone_bias": np.zeros((2, 1, _UNITS)),
        "steer_summary": layer(random, 4 * _UNITS, _UNITS, 0.6),
        "steer_bias": np.zeros(_UNITS),
        "steer_context": layer(random, _UNITS, 2 * _UNITS, 0.6),
        "steer_again": np.stack([layer(random, _UNITS, _UNITS) for _ in range(2)]),
        "steer_exemplars": np.zeros((2, _UNITS, 2)),
        "steer_singles": np.zeros((_UNITS, 4)),
    }


def _examples(
    inventory: Inventory, pairs: PairSet, random: np.random.Generator
) -> Iterator[Examples]:
    """Yield targets with their nearest base, with one in their sense, and with merged verbs."""
    wanted = max(MIN_EXAMPLES, round(SHARE * len(pairs.base)))
    nearest = random.permutation(len(pairs.base))[: min(wanted, MAX_NEAREST)]
    yield Examples.of(inventory, pairs.only(nearest))
    targets = random.permutation(pairs.target)[: min(wanted, MAX_SAME_SENSE)]
    bases = np.array([_base_in_sense(inventory, target, random) for target in targets])
    yield Examples.of(inventory, PairSet(bases, targets))
    for test in pseudo_words.for_training(inventory, MERGINGS, random):
        examples = Examples.of(test.inventory, PairSet(test.base, test.target))
        yield replace(examples, rival=test.rival)


def _base_in_sense(inventory: Inventory, target: int, random: np.random.Generator) -> int:
    """Draw a base as one who knows the target's meaning would: a phrase that is much like it."""
    stored, swaps_head = inventory.stored, random.random() < HEAD_SWAPS
    kept = stored.dependent if swaps_head else stored.head
    slot = inventory.slot(kept[target], stored.role[target], is_head=not swaps_head)
    slot = slot[slot != target]
    cosines = inventory.phrases[slot] @ inventory.phrases[target]
    return int(slot[np.argmax(random.gumbel(cosines, SPREAD))]) if len(slot) else -1
