"""Two answers compared by ranks and overlap. Their cosines share no scale."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.analyses.comparison.rankings import Ranking
from core.errors import UserError
from core.io.arrays import Floats, Ints, top
from core.vectors.vocabulary import Vocabulary


@dataclass(frozen=True)
class Ranked:
    """An item's rank in each answer, or None where that side has no vector for it."""

    label: str
    role: str
    first: int | None
    second: int | None


@dataclass(frozen=True)
class Agreement:
    """The items among either side's k nearest, of which `overlap` are among both.

    A side cannot name what it has no vector for. So `overlap_in_common` counts again among the
    `in_common` items that both have, where random answers would share `chance`.
    """

    titles: tuple[str, str]
    queries: tuple[str, str]
    k: int
    overlap: int
    in_common: int
    overlap_in_common: int
    chance: float
    items: list[Ranked]
    notes: list[str]

    def summary(self) -> str:
        """Say how far the two sides agree."""
        said = f"The two sides share {self.overlap} of their {self.k} nearest neighbours."
        return (
            f"{said} Among the {self.in_common:,} items that both have a vector for, they share"
            f" {self.overlap_in_common}; random lists would share {self.chance:.3f}."
        )


def compare(first: Ranking, second: Ranking, k: int = 10) -> Agreement:
    """Set two answers side by side. Items match by spelling, and by role if both spaces know it."""
    if first.title == second.title:
        raise UserError(f"Both sides are {first.title}. Choose another model, space or method.")
    by_role = all(each.space.vocabulary.table["role"][0].as_py() for each in (first, second))
    names, numbers = _numbered(first.space.vocabulary, second.space.vocabulary, by_role)
    scores = np.full((2, len(names)), -np.inf, np.float32)
    for side, each in enumerate((first, second)):
        np.maximum.at(scores[side], numbers[side], each.scores)
    known = np.isfinite(scores)
    common = known[0] & known[1]
    nearest, fair = (_nearest(np.where(among, scores, -np.inf), k) for among in (known, common))
    items = [
        Ranked(*names[at].as_py().split("\t"), *(_rank(row, at) for row in scores))
        for at in dict.fromkeys(nearest[0] + nearest[1])
    ]
    in_common = int(common.sum())
    return Agreement(
        (first.title, second.title),
        (first.query, second.query),
        k,
        len(set(nearest[0]) & set(nearest[1])),
        in_common,
        len(set(fair[0]) & set(fair[1])),
        len(fair[0]) ** 2 / max(in_common, 1),
        items,
        list(dict.fromkeys(first.notes + second.notes)),
    )


@lru_cache(1)
def _numbered(first: Vocabulary, second: Vocabulary, by_role: bool) -> tuple[pa.Array, list[Ints]]:
    """Return the items of both spaces as label, tab and role, and each row's place among them."""
    keys = []
    for table in (first.table, second.table):
        labels = pc.utf8_lower(pc.replace_substring(table["label"].cast(pa.string()), "\t", " "))
        roles = table["role"].cast(pa.string()) if by_role else ""
        keys += pc.binary_join_element_wise(labels, roles, "\t").chunks
    encoded = pa.concat_arrays(keys).dictionary_encode()
    return encoded.dictionary, np.split(encoded.indices.to_numpy(), [len(first)])


def _nearest(scores: Floats, k: int) -> list[list[int]]:
    return [top(row, k).tolist() for row in scores]


def _rank(scores: Floats, at: int) -> int | None:
    return int((scores > scores[at]).sum()) + 1 if np.isfinite(scores[at]) else None
