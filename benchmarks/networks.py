"""Training the paper's eight networks on the bundled model's pairs."""

from collections.abc import Iterator

import numpy as np

from benchmarks.timing import Row, Work, run_work
from core.embeddings.loop import Run
from core.networks import anne, held_out
from core.networks.methods import VARIANTS
from core.registry.home import DEFAULT_MODEL, open_model
from core.settings import PRESETS
from jobs.executors import cores, limit_spinning


def variants() -> Iterator[Row]:
    """Compare the time for all eight, and each one's RSA on the paper's test set and on ours."""
    ours, theirs = run_work(_ours), run_work(_plain)
    quality = "; ".join(_beside(ours.result, theirs.result, name) for name in ("test", "blind"))
    yield Row("eight ANNE variants", "a plain torch loop", ours, theirs, quality)


def _beside(ours: dict, theirs: dict, test_set: str) -> str:
    model = open_model(DEFAULT_MODEL)
    given = (
        model.inventory,
        model.space("relemb"),
        held_out.scored(model.splits.sets[test_set]),
        1,
    )
    first, second = (
        np.array([held_out.score(anne.Anne(x, each[x]), *given).summary()["rsa"] for x in VARIANTS])
        for each in (ours, theirs)
    )
    worst = min(first - second)
    return f"{test_set} RSA {first.mean():.3f} / {second.mean():.3f}, at worst {worst:+.3f}"


def _ours() -> Work:
    limit_spinning()
    from core.networks.anne_training import train_anne

    model, settings = open_model(DEFAULT_MODEL), PRESETS["standard"].network
    given = (model.inventory, model.splits.sets["training"], settings, Run(threads=cores()))
    return lambda: train_anne(VARIANTS, *given)


def _plain() -> Work:
    """Return the paper's training, with all tensors made beforehand and torch's fastest Adam."""
    import torch
    from torch.nn.functional import normalize

    from core.networks.anne_training import PENALTIES

    model, paper = open_model(DEFAULT_MODEL), PRESETS["paper"].network
    inventory, pairs = model.inventory, model.splits.sets["training"]
    base, target = (
        torch.tensor(
            np.stack(
                [
                    inventory.phrases[side],
                    *(inventory.words[words[side]] for words in inventory.stored[:2]),
                ],
                1,
            )
        )
        for side in pairs
    )
    before = (base[:, :1] * base[:, 1:]).sum(2)

    def train(variant: str) -> anne.Weights:
        torch.manual_seed(1)
        given = torch.tensor(anne.inputs(variant, inventory, inventory.queries(*pairs)))
        hidden = torch.nn.Linear(given.shape[1], paper.hidden)
        output = torch.nn.Linear(paper.hidden, target.shape[2])
        network = torch.nn.Sequential(hidden, torch.nn.ReLU(), output)
        adam = torch.optim.Adam(network.parameters(), paper.rate, fused=True)
        for _ in range(paper.epochs):
            for batch in torch.randperm(len(given)).split(paper.batch):
                cosines = (normalize(network(given[batch]))[:, None] * target[batch]).sum(2)
                penalties = PENALTIES[variant.partition("-")[0]](cosines[:, 1:] - before[batch])
                adam.zero_grad()
                (1 - cosines[:, 0] + penalties.sum(1)).mean().backward()
                adam.step()
        names = ("hidden", "hidden_bias", "output", "output_bias")
        return dict(zip(names, (p.detach().numpy().T for p in network.parameters()), strict=True))

    torch.set_flush_denormal(True)
    return lambda: {name: train(name) for name in VARIANTS}
