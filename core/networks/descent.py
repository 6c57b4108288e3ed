"""Fitting a network's weights with Adam, on a GPU where torch finds one."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from core.embeddings.loop import Run
from core.io.arrays import Floats, Ints
from core.networks.anne import Weights
from core.settings.training import Descent

MIN_STEPS = 200
STEPS_PER_REPORT = 20
WARM_UP = 0.05

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def tensor(array: NDArray[Any]) -> Tensor:
    """Put an array where training runs."""
    return torch.as_tensor(array if array.flags.writeable else array.copy(), device=DEVICE)


def layer(random: np.random.Generator, inputs: int, outputs: int, scale: float = 1) -> Floats:
    """Return a matrix of starting weights."""
    return random.standard_normal((inputs, outputs), np.float32) * np.float32(scale / inputs**0.5)


def fit(
    start: Weights,
    loss_of: Callable[[Weights, Ints], Tensor],
    items: int,
    settings: Descent,
    run: Run,
    betas: tuple[float, float] = (0.9, 0.999),
    min_steps: int = MIN_STEPS,
) -> Weights:
    """Descend `loss_of(weights, batch of item numbers)`. The rate warms up, then falls to zero."""
    torch.set_num_threads(run.threads)
    random = np.random.default_rng(run.seed)
    weights = {
        name: tensor(array.astype(np.float32)).requires_grad_() for name, array in start.items()
    }
    optimiser = torch.optim.AdamW(
        weights.values(), betas=betas, weight_decay=settings.decay, fused=True
    )
    per_epoch = -(-items // settings.batch)
    epochs = max(settings.epochs, -(-min_steps // per_epoch))
    batches = (
        batch
        for _ in range(epochs)
        for batch in np.array_split(random.permutation(items), per_epoch)
    )
    for step, batch in enumerate(batches):
        done = (step + 0.5) / (epochs * per_epoch)
        optimiser.param_groups[0]["lr"] = settings.rate * min(
            done / WARM_UP, (1 - done) / (1 - WARM_UP)
        )
        loss = loss_of(weights, batch)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        if step % STEPS_PER_REPORT == 0:
            run.progress.report(done, loss.item())
    return {name: values.detach().cpu().numpy() for name, values in weights.items()}
