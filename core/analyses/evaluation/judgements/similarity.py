"""Each method's cosine between two terms, whether they are words or phrases."""

from collections.abc import Sequence
from functools import cached_property
from itertools import zip_longest

import numpy as np
import pandas as pd

from core.analyses.analogy.phrase_vectors import Generated
from core.analyses.evaluation.judgements.spelling import spellings
from core.analyses.evaluation.judgements.terms import Term
from core.io.arrays import Floats, dots, lengths, unit
from core.lexicon.lexicon import Phrase
from core.networks import methods
from core.registry.model import PHRASE_SPACE, SPACES, Model
from core.vectors.encoders.encoder import PREFIX, Encoder
from core.vectors.space import Space

BASELINE = "sgns"
BEST = "best"
_WHITENING = 0.3  # each axis is divided by its spread to this power
_BLOCK = 5000
_DECIMALS = 6  # so that equal cosines tie, whatever their rounding errors


def phrase_methods(model: Model) -> list[str]:
    """Return the ways to a phrase's vector: stored, added up, generated, and the best."""
    made = [name for name in ("add", "exemplar") if name in model.methods]
    return [*model.spaces, *([*made, BEST] if model.has_phrases else [])]


def title(method: str, phrases: bool) -> str:
    """Name a method. Among phrases, a word space stands for the sum of the words' vectors."""
    if method.startswith(PREFIX):
        return method.removeprefix(PREFIX)
    if method in SPACES and not phrases:
        return SPACES[method]
    names = {name: f"{space} addition" for name, space in SPACES.items()}
    names |= {"relemb": "RelEmbs, stored", "add": "RelEmbs addition", BEST: "Best phrase vector"}
    return names.get(method) or methods.title(method)


def cosines(
    model: Model,
    left: Sequence[Term],
    right: Sequence[Term],
    names: Sequence[str],
    encoder: Encoder | None = None,
) -> pd.DataFrame:
    """Return a row for each pair and a column for each method: NaN where it lacks a vector."""
    blocks = [slice(start, start + _BLOCK) for start in range(0, len(left), _BLOCK)]
    pairs = (_Pairs(model, [*left[block], *right[block]]) for block in blocks)
    found = [np.column_stack([each.cosines(name) for name in names]) for each in pairs]
    values = pd.DataFrame(np.vstack(found), columns=list(names))
    if encoder:
        values[encoder.column] = encoder.cosines([x.text for x in left], [x.text for x in right])
    return values.round(_DECIMALS)


class _Pairs:
    """All the left terms, and then all the right ones. A term that recurs gets its vectors once."""

    def __init__(self, model: Model, terms: list[Term]) -> None:
        places = {term: at for at, term in enumerate(dict.fromkeys(terms))}
        self.model, self.terms = model, list(places)
        self.sides = np.array([places[term] for term in terms]).reshape(2, -1)
        self.phrases = {at: t.item for t, at in places.items() if isinstance(t.item, Phrase)}
        self.generated = Generated(model, list(self.phrases.values()))
        self._found: dict[str, Floats] = {}

    def cosines(self, method: str) -> Floats:
        if method not in self._found:
            self._found[method] = self._cosines(method)
        return self._found[method]

    def _cosines(self, method: str) -> Floats:
        vectors = self._vectors(method).astype(float)
        if method != BEST:
            return dots(*unit(vectors)[self.sides])
        # The best vector: RelEmbs with its strongest axes toned down, joined to the SGNS sum.
        spread = lengths(self.model.phrase_space.vectors.T) ** _WHITENING
        own = dots(*unit(vectors / np.maximum(spread, 1e-6))[self.sides])
        joined = self.cosines(BASELINE) if BASELINE in self.model.spaces else own
        return np.where(np.isnan(joined), own, (2 * own + joined) / 3)

    def _vectors(self, method: str) -> Floats:
        """Return a vector for each term, or a row of NaN. Only phrases are ever generated."""
        if method in SPACES and method != PHRASE_SPACE:
            return _added(self.model.space(method), self.terms)
        if self.phrases and method != PHRASE_SPACE:
            found, made = self._stored.copy(), self.generated
            found[list(self.phrases)] = made.best() if method == BEST else made.by(method)
            return found
        return self._stored

    @cached_property
    def _stored(self) -> Floats:
        rows = [None if t.item is None else self.model.lexicon.row(t.item) for t in self.terms]
        found = self.model.phrase_space.vectors[[row or 0 for row in rows]]
        found[[row is None for row in rows]] = np.nan
        return found


def rows_of(space: Space, term: Term) -> list[int]:
    """Return a term's own row in a word space, or else its words' rows; none, if one lacks it."""
    if len(term.forms) > 1 and (whole := space.vocabulary.find(" ".join(term.forms))) is not None:
        return [whole]  # imported vectors may hold phrases
    rows = [_row(space, *word) for word in zip_longest(term.forms, term.tags, fillvalue="")]
    return [] if None in rows else [row for row in rows if row is not None]


def _added(space: Space, terms: list[Term]) -> Floats:
    """Add each term's vectors at their trained lengths, as the paper's baseline does."""
    rows = [rows_of(space, term) for term in terms]
    sizes = np.array([len(each) for each in rows])
    vectors = space.raw(np.array([row for each in rows for row in each], int))
    sums = np.full((len(terms), space.dimensions), np.nan, np.float32)
    sums[sizes > 0] = np.add.reduceat(vectors, (np.cumsum(sizes) - sizes)[sizes > 0])
    return sums


def _row(space: Space, form: str, pos: str) -> int | None:
    """Find a form. Of tagged keys, such as water_NOUN, the one with this tag comes first."""
    for role in dict.fromkeys([pos, ""]):
        if (row := space.vocabulary.find(form, role)) is not None:
            return row
    rows = map(space.vocabulary.find, spellings(form.lower()))
    return next((row for row in rows if row is not None), None)
