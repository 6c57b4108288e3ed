"""Each method's cosine between two terms, whether they are words or phrases."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from core.analogy import methods, phrase_vectors
from core.arrays import Floats, dots, unit
from core.counts.lexicon import Phrase
from core.evaluation.judgements.spelling import spellings
from core.evaluation.judgements.terms import Term
from core.registry.model import SPACES, Model
from core.space.space import Space

BASELINE = "sgns"
BEST = "best"
_EVENING = 0.3  # each axis is divided by its spread to this power
_BLOCK = 2000
_DECIMALS = 6  # so that equal cosines tie, whatever their rounding errors


def phrase_methods(model: Model) -> list[str]:
    """Return the ways to a phrase's vector: stored, added up, generated, and the best."""
    made = [name for name in ("add", "exemplar") if name in model.methods]
    return [*model.spaces, *([*made, BEST] if "relemb" in model.spaces else [])]


def title(method: str, phrases: bool) -> str:
    """Name a method. Among phrases, a word space stands for the sum of the words' vectors."""
    if method in SPACES and not phrases:
        return SPACES[method]
    names = {name: f"{space} addition" for name, space in SPACES.items()}
    names |= {"relemb": "RelEmbs, stored", "add": "RelEmbs addition", BEST: "Best phrase vector"}
    return names.get(method) or methods.title(method)


def cosines(
    model: Model, left: Sequence[Term], right: Sequence[Term], names: Sequence[str]
) -> pd.DataFrame:
    """Return a row for each pair and a column for each method: NaN where it lacks a vector."""
    blocks = [slice(start, start + _BLOCK) for start in range(0, len(left), _BLOCK)]
    columns = {
        name: np.hstack([_cosines(model, left[block], right[block], name) for block in blocks])
        for name in names
    }
    return pd.DataFrame(columns, dtype=float).round(_DECIMALS)


def vectors(model: Model, terms: Sequence[Term], method: str) -> Floats:
    """Return a unit vector for each term, or a row of NaN. Only phrases are ever generated."""
    if method in SPACES and method != "relemb":
        return np.array([_added(model.space(method), term.forms) for term in terms])
    rows = [None if term.item is None else model.lexicon.row(term.item) for term in terms]
    found = model.space("relemb").vectors[[row or 0 for row in rows]]
    found[[row is None for row in rows]] = np.nan
    phrases = {at: term.item for at, term in enumerate(terms) if isinstance(term.item, Phrase)}
    if phrases and method != "relemb":
        found[list(phrases)] = _generated(model, list(phrases.values()), method)
    return found


def _cosines(model: Model, left: Sequence[Term], right: Sequence[Term], method: str) -> Floats:
    sides = [vectors(model, side, method).astype(float) for side in (left, right)]
    if method != BEST:
        return dots(*map(unit, sides))
    # The best vector: RelEmbs with its strongest axes toned down, joined to the SGNS sum.
    spread = np.sqrt(np.einsum("rd,rd->d", *[model.space("relemb").vectors] * 2)) ** _EVENING
    own = dots(*(unit(side / np.maximum(spread, 1e-6)) for side in sides))
    joined = _cosines(model, left, right, BASELINE) if BASELINE in model.spaces else own
    return np.where(np.isnan(joined), own, (2 * own + joined) / 3)


def _generated(model: Model, phrases: list[Phrase], method: str) -> Floats:
    if method == BEST:
        return phrase_vectors.best(model, phrases)
    return phrase_vectors.generated(model, phrases, method)


def _added(space: Space, forms: tuple[str, ...]) -> Floats:
    """Add the forms' vectors at their trained lengths, as the paper's baseline does."""
    whole = space.vocabulary.find(" ".join(forms))  # imported vectors may hold phrases
    rows = [_row(space, form) for form in forms] if whole is None else [whole]
    if not rows or None in rows:
        return np.full(space.dimensions, np.nan, np.float32)
    return unit(space.raw(np.array(rows)).sum(axis=0))


def _row(space: Space, form: str) -> int | None:
    if (row := space.vocabulary.find(form)) is not None:
        return row
    rows = map(space.vocabulary.find, spellings(form.lower()))
    return next((row for row in rows if row is not None), None)
