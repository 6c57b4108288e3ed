"""A model's corpus as both we and the peers can train on it, and the scores of word vectors."""

import json
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.stats import spearmanr

from core.analyses import public
from core.analyses.evaluation.judgements.sets import men
from core.analyses.relations.sets import from_public
from core.corpus import shards
from core.io.arrays import Floats, Ints, dots, unit
from core.lexicon import stream
from core.metrics.regularity import MIN_PAIRS, regularity
from core.registry.model import Model
from core.vectors.space import Space
from core.vectors.vocabulary import Vocabulary

LEAST_COUNT = 5  # of a word that is scored
PCS_TOLERANCE = 0.01


class Quality(NamedTuple):
    """MEN's ρ and BATS's PCS and MSM."""

    men: float
    pcs: float
    msm: float

    def reaches(self, other: Quality) -> bool:
        return self.men >= other.men and self.pcs >= other.pcs - PCS_TOLERANCE

    def beside(self, other: Quality) -> str:
        each = zip(self._fields, self, other, strict=True)
        return ", ".join(f"{name.upper()} {a:.3f} / {b:.3f}" for name, a, b in each)


@dataclass(frozen=True)
class Sample:
    """Token files, with the count of each word form in them."""

    files: list[Path]
    forms: Vocabulary
    counts: Ints

    @classmethod
    def of(cls, model: Model, folder: Path) -> Sample:
        forms = model.lexicon.frequent_forms(model.parts["lexicon"].facts["thresholds"]["form"])
        paths = shards.paths(model.part("corpus"))
        stream.Encoder(model.lexicon, forms.keys).encode_files(paths, folder)
        files = [folder / path.stem for path in paths]
        each = (np.bincount(stream.read(f)["form"] + 1, minlength=len(forms) + 1) for f in files)
        return cls(files, forms, sum(each)[1:])

    def write_for_peers(self, folder: Path) -> dict[str, Path]:
        """Write the same tokens as text, a passage a line, and the vocabulary as a list."""
        files = {"lines": folder / "lines.txt", "keys": folder / "keys.json"}
        files["keys"].write_text(json.dumps(list(self.forms.keys)))
        keys = np.array(self.forms.keys, object)
        with files["lines"].open("w", encoding="utf-8") as lines:
            for tokens in map(stream.read, self.files):
                starts = np.flatnonzero(tokens["start"] == stream.PASSAGE)
                for passage in np.split(tokens["form"], starts):
                    lines.write(" ".join(keys[passage[passage >= 0]]) + "\n")
        return files

    def accuracy(self, vectors: Floats, data: Path) -> float:
        """Return 3CosAdd's accuracy on the Google set, by which rates are chosen."""
        units, right = unit(vectors), []
        for pairs in self._relations("google", data):
            a, b, c, d = np.reshape(list(permutations(pairs, 2)), (-1, 4)).T
            cosines = (units[b] - units[a] + units[c]) @ units.T
            cosines[np.arange(len(a)), [a, b, c]] = -np.inf
            right.extend(cosines.argmax(axis=1) == d)
        return float(np.mean(right))

    def scores(self, vectors: Floats, data: Path) -> Quality:
        space = Space.of(self.forms, vectors)
        rated = [(self._rows(a.form, b.form), x) for a, b, x in men(*public.require("men", data))]
        rows, ratings = zip(*(each for each in rated if each[0]), strict=True)
        rho = spearmanr(dots(*space.vectors[np.transpose(rows)]), ratings).statistic
        found = [regularity(space, *np.transpose(each)) for each in self._relations("bats", data)]
        pcs = np.mean([each.pcs for each in found if each.pcs is not None])
        msm = np.average([each.msm for each in found], weights=[len(x.offsets) for x in found])
        return Quality(float(rho), float(pcs), float(msm))

    def _relations(self, name: str, data: Path) -> list[list[tuple[int, ...]]]:
        relations = from_public(name, public.require(name, data)).relations
        known = (sorted({self._rows(*pair[:2]) for pair in r.pairs} - {None}) for r in relations)
        return [pairs for pairs in known if len(pairs) >= MIN_PAIRS]

    def _rows(self, *words: str) -> tuple[int, ...] | None:
        rows = tuple(map(self.forms.find, words))
        usable = None not in rows and self.counts[list(rows)].min() >= LEAST_COUNT
        return rows if usable and rows[0] != rows[1] else None
