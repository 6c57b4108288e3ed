"""Mixing addition into the exemplar network, for corpora too small for it to lead alone."""

import numpy as np

from core.io.arrays import Floats, dots, unit
from core.networks import held_out
from core.networks.anne import Weights
from core.networks.exemplar import ExemplarNetwork
from core.networks.hubs import MAX_TUNING_ITEMS, HubCorrection
from core.networks.inventory import Inventory, Method, Queries
from core.networks.methods import add
from core.networks.splits import Splits

CLEAR_LEAD = 0.05
MIN_ITEMS = 50
ADDITIONS = (0.5, 1, 2)


def balanced(weights: Weights, inventory: Inventory, splits: Splits) -> Weights:
    """Return the weights whose smaller lead over addition, on the validation share, is greatest."""
    if len(splits.sets["validation"].base) < MIN_ITEMS:
        return weights
    to_beat, network = _cosine_and_top(add, inventory, splits), _remembering(weights)

    def lead(addition: float) -> float:
        def mixture(given: Inventory, queries: Queries) -> Floats:
            return network(given, queries) + addition * unit(add(given, queries))

        return float(min(_cosine_and_top(mixture, inventory, splits) - to_beat))

    if (own_lead := lead(0)) >= CLEAR_LEAD:
        return weights
    mixtures = [weights | {"addition": np.float32(addition)} for addition in ADDITIONS]
    return [weights, *mixtures][np.argmax([own_lead, *map(lead, ADDITIONS)])]


def _remembering(weights: Weights) -> Method:
    """Return the network, which answers each batch once. All must be of one inventory."""
    network, known = ExemplarNetwork(weights), dict[bytes, Floats]()

    def answer(inventory: Inventory, queries: Queries) -> Floats:
        if (key := np.stack(queries[:4]).tobytes()) not in known:
            known[key] = network(inventory, queries)
        return known[key]

    return answer


def _cosine_and_top(method: Method, inventory: Inventory, splits: Splits) -> Floats:
    pairs = held_out.scored(splits.sets["validation"], MAX_TUNING_ITEMS)
    answers = held_out.generate(method, splits.for_scoring(inventory), pairs)
    penalty = HubCorrection.fit(method, inventory, splits).penalty
    ranks = held_out.ranks(answers, inventory, pairs, [penalty])
    cosine = dots(answers, inventory.phrases[pairs.target]).mean()
    return np.array([cosine, np.mean(ranks <= held_out.TOP)])
