"""Training the paper's eight variants: side by side, so that they share each batch."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from core.embeddings.loop import Run
from core.io.arrays import Ints, dots
from core.networks import anne
from core.networks.anne import Weights
from core.networks.descent import DEVICE, MIN_STEPS, fit, layer, tensor
from core.networks.inventory import Inventory
from core.networks.splits import PairSet
from core.settings.training import Network

MIN_PAIRS_OF_A_ROLE = 200
SMALL_BATCH = 128  # for few pairs, which would be learnt by heart in enough steps of a large one
# With so few steps, small starting weights and a short memory in Adam get much further.
START, BETAS = 0.15, (0.5, 0.95)
# Products of 16-bit floats are four times as fast on such a processor, and slow on any other.
_HAS_BFLOAT16 = any(map(torch.cpu.get_capabilities().get, ("avx512_bf16", "amx_bf16")))
_MAY_USE_IT = DEVICE.type == "cpu" and torch.backends.cpu.get_cpu_capability() == "AVX512"
PRECISION = torch.bfloat16 if _HAS_BFLOAT16 and _MAY_USE_IT else torch.float32

# What is added to the loss for δ, the generated phrase's cosine with a word less the base's.
# The paper prints AVG as +δ, which trains outputs away from the target; -δ behaves as it reports.
PENALTIES: dict[str, Callable[[Tensor], Tensor]] = {
    "simple": torch.zeros_like,
    "mse": torch.square,
    "avg": torch.neg,
    "hinge": torch.relu,
}


def loss(variant: str, generated: Tensor, goals: Tensor, before: Tensor) -> Tensor:
    """Return the mean of 1 - cos(generated, target) + the penalties for head and dependent."""
    cosines = (normalize(generated)[:, None] * goals).sum(2)
    penalties = PENALTIES[variant.partition("-")[0]](cosines[:, 1:] - before)
    return (1 - cosines[:, 0] + penalties.sum(1)).mean()


def goals_of(inventory: Inventory, pairs: PairSet) -> tuple[Tensor, Tensor]:
    """Return each target with its head and dependent, and the base's cosines with its own two."""
    sides, words, base = inventory.stored[:2], inventory.words, inventory.phrases[pairs.base]
    goals = [inventory.phrases[pairs.target], *(words[side[pairs.target]] for side in sides)]
    before = [dots(base, words[side[pairs.base]]) for side in sides]
    return tensor(np.stack(goals, axis=1)), tensor(np.stack(before, axis=1))


def train_anne(
    variants: Sequence[str], inventory: Inventory, pairs: PairSet, settings: Network, run: Run
) -> dict[str, Weights]:
    """Train on base–target pairs, and if asked once more for each well-filled role."""
    trained = _train(variants, inventory, pairs, settings, run)
    kinds = anne.role_kinds(inventory)[inventory.stored.role[pairs.base]]
    for kind in np.unique(kinds) if settings.per_role else ():
        if np.sum(kinds == kind) >= MIN_PAIRS_OF_A_ROLE:
            own = _train(variants, inventory, pairs.only(kinds == kind), settings, run)
            for variant in variants:
                trained[variant] |= {f"{kind}.{name}": x for name, x in own[variant].items()}
    return trained


def _train(
    variants: Sequence[str], inventory: Inventory, pairs: PairSet, settings: Network, run: Run
) -> dict[str, Weights]:
    random, size = np.random.default_rng(run.seed), inventory.words.shape[1]
    start = {
        "hidden": layer(random, 2 * size, settings.hidden, START),
        "hidden_bias": np.zeros(settings.hidden),
        "output": layer(random, settings.hidden, size, START),
        "output_bias": np.zeros(size),
    }
    forms = {variant: variant.partition("-")[2] for variant in variants}

    def loss_of(weights: Weights, batch: Ints) -> Tensor:
        some = pairs.only(batch)
        queries, goals = inventory.queries(*some), goals_of(inventory, some)
        given = {
            x: tensor(anne.inputs(x, inventory, queries)).to(PRECISION) for x in {*forms.values()}
        }
        losses = []
        for variant, form in forms.items():
            own = {name: weights[variant + name].to(PRECISION) for name in start}
            losses.append(loss(variant, anne.forward(own, given[form]).float(), *goals))
        return torch.stack(losses).sum()

    every = {variant + name: start[name] for variant in variants for name in start}
    batch = max(SMALL_BATCH, settings.epochs * len(pairs.base) // MIN_STEPS)
    settings = settings.model_copy(update={"batch": min(batch, settings.batch)})
    fitted = fit(every, loss_of, len(pairs.base), settings, run, BETAS)
    return {variant: {name: fitted[variant + name] for name in start} for variant in variants}
