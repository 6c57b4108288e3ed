"""Finding a query's exemplars: the stored phrases that share its head, or its dependent."""

from typing import NamedTuple

import numpy as np

from core.io.arrays import Bools, Floats, Ints, dots
from core.networks.inventory import Inventory, Queries

PER_WORD = 32
FEATURES = 9
SAME_SLOT_BONUS = 0.3  # added to a cosine when choosing exemplars


class Retrieved(NamedTuple):
    """Arrays of (query, shared word: head then dependent, exemplar)."""

    phrases: Ints  # -1 for no exemplar, and for a base that is not stored
    partners: Ints  # each exemplar's word that is not the shared one
    is_base: Bools
    features: Floats  # FEATURES numbers on each, from which the network judges its weight

    @property
    def present(self) -> Bools:
        return (self.phrases >= 0) | self.is_base

    def only(self, which: Ints) -> Retrieved:
        return Retrieved._make(array[which] for array in self)


def retrieve_exemplars(inventory: Inventory, queries: Queries) -> Retrieved:
    """Return each query's exemplars. Its base is always among them, and its target never."""
    shape = (len(queries.base), 2, PER_WORD)
    found = Retrieved(
        np.full(shape, -1, np.int32),
        np.zeros(shape, np.int32),
        np.zeros(shape, bool),
        np.zeros((*shape, FEATURES), np.float32),
    )
    for side, shared in enumerate((queries.head, queries.dependent)):
        order = np.argsort(shared, kind="stable")
        for group in np.split(order, np.flatnonzero(np.diff(shared[order])) + 1):
            if len(group):
                chosen = _retrieve_for_word(inventory, queries.only(group), side)
                for whole, part in zip(found, chosen, strict=True):
                    whole[group, side, : part.shape[1]] = part
        _add_bases(found, inventory, queries, side)
    return found


def rarity(words: Ints) -> Floats:
    """Return a number near zero that rises with a word's rarity: words are numbered by count."""
    return (np.log1p(words) / 4 - 1.5).astype(np.float32)


def _retrieve_for_word(inventory: Inventory, queries: Queries, side: int) -> Retrieved:
    """Retrieve for queries that have one and the same head (side 0) or dependent (side 1)."""
    words, stored = inventory.words, inventory.stored
    shared, wanted = (
        (queries.head, queries.dependent) if side == 0 else (queries.dependent, queries.head)
    )
    pool, is_head = inventory.holding(shared[0])
    partners = np.where(is_head, stored.dependent[pool], stored.head[pool])
    same_side = is_head == (side == 0)
    same_slot = same_side & (stored.role[pool] == queries.role[:, None])
    same_words = partners == wanted[:, None]
    is_base = same_slot & (pool == queries.base[:, None])
    wanted_vectors = queries.word_vectors[:, 1 - side]
    alike = wanted_vectors @ words[partners].T
    left_out = is_base | same_slot & same_words
    merit = np.where(left_out, -np.inf, alike + SAME_SLOT_BONUS * same_slot)
    best = np.argsort(-merit, axis=1, kind="stable")[:, :PER_WORD]
    rows = np.arange(len(wanted))[:, None]
    used, chosen = np.unique(best, return_inverse=True)
    vectors = inventory.phrases[pool[used]]
    features = (
        alike[rows, best],
        (wanted_vectors @ vectors.T)[rows, chosen],
        (vectors @ queries.word_vectors[0, side])[chosen],
        dots(vectors, words[partners[used]])[chosen],
        np.log(stored.frequency[pool[best]]) / 4 - 1,
        rarity(partners[best]),
        same_slot[rows, best],
        same_side[best],
        same_words[rows, best],
    )
    phrases = np.where(merit[rows, best] > -np.inf, pool[best], -1)
    return Retrieved(
        phrases, partners[best], np.zeros(best.shape, bool), np.stack(features, axis=-1)
    )


def _add_bases(found: Retrieved, inventory: Inventory, queries: Queries, side: int) -> None:
    """Put each base first among the exemplars of the word that it shares with its query."""
    words, base_words = queries.word_vectors, queries.base_word_vectors
    rows = np.flatnonzero((words[:, side] == base_words[:, side]).all(axis=1))
    base, position = queries.base_vector[rows], queries.base[rows]
    wanted, partner = words[rows, 1 - side], base_words[rows, 1 - side]
    frequencies = inventory.stored.frequency
    features = np.broadcast_arrays(
        dots(wanted, partner),
        dots(wanted, base),
        dots(base, words[rows, side]),
        dots(base, partner),
        np.log(np.where(position >= 0, frequencies[position], frequencies.min())) / 4 - 1,
        rarity(queries.base_words[rows, 1 - side]),
        *(True, True, False),
    )
    bases = Retrieved(position, np.zeros_like(rows), rows >= 0, np.stack(features, axis=-1))
    for whole, first in zip(found, bases, strict=True):
        whole[rows, side, 1:] = whole[rows, side, :-1]
        whole[rows, side, 0] = first
