"""Compositionality: the cosine of a phrase's own vector with the one generated without it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import cast

import numpy as np
import pandas as pd

from core.analyses.analogy.phrase_vectors import Generated
from core.analyses.lexicon.concordance import has_corpus
from core.analyses.lexicon.induction import induce_all, induced
from core.errors import UserError
from core.io.arrays import Floats, dots, unit
from core.lexicon.lexicon import Phrase
from core.lexicon.suggestions import usable
from core.networks.methods import VARIANTS
from core.registry.model import Model
from core.vectors.encoders.encoder import Encoder

MAX_PHRASES = 5000
MIN_COUNT = 3
MAX_SEARCHED = 300  # rare phrases of one list, each of which is looked for in a model's text
EVEN_COUNT = 16  # occurrences at which a phrase's vector is taken to be half noise


def is_corrected(model: Model) -> bool:
    """Say whether the measure allows for counts. A model of format 1 keeps its plain cosines."""
    return model.about.format > 1


def methods(model: Model) -> list[str]:
    """Return the methods that are compared: those that need no base, and the best paper variant.

    The first is the default.
    """
    exemplar = [name for name in model.networks if name == "exemplar"]
    mean = ["mean"] if is_corrected(model) else []
    return [*mean, *exemplar, "add", *[name for name in model.networks if name in VARIANTS][:1]]


def scores(
    model: Model, items: Sequence[int | Phrase | None], names: Sequence[str]
) -> pd.DataFrame:
    """Return a row for each item and a column for each method; NaN without a vector of its own."""
    rare = (x for x in items if isinstance(x, Phrase) and model.lexicon.row(x) is None)
    induce_all(model, (phrase for phrase in rare if _is_inducible(model, phrase)))
    vectors = {at: _own_vector(model, x) for at, x in enumerate(items) if isinstance(x, Phrase)}
    own = {at: vector for at, vector in vectors.items() if vector is not None}
    phrases = [cast("Phrase", items[at]) for at in own]
    found = pd.DataFrame(np.nan, range(len(items)), list(names))
    generated, reliability = Generated(model, phrases), _reliability(model, phrases)
    for name in names if phrases else ():
        cosines = dots(np.array(list(own.values())), generated.by(name))
        found.loc[list(own), name] = cosines / reliability
    return found


def _own_vector(model: Model, phrase: Phrase) -> Floats | None:
    """Return a vector that comes from a phrase's contexts alone: stored, or else induced."""
    if (row := model.lexicon.row(phrase)) is not None:
        return model.phrase_space.vectors[row]  # type: ignore[no-any-return]
    return induced(model, phrase) if _is_inducible(model, phrase) else None


def _is_inducible(model: Model, phrase: Phrase) -> bool:
    has_words = max(phrase.head, phrase.dependent) < model.lexicon.stored_words
    return is_corrected(model) and has_words and model.lexicon.count(phrase) >= MIN_COUNT


def _reliability(model: Model, phrases: Sequence[Phrase]) -> Floats:
    """Return by how much noise shrinks each phrase's cosines, as in Spearman's attenuation."""
    counts = np.array(list(map(model.lexicon.count, phrases)), float)
    shares: Floats = counts / (counts + (EVEN_COUNT if is_corrected(model) else 0))
    return np.sqrt(shares)


def by_encoder(encoder: Encoder, texts: Sequence[tuple[str, ...]]) -> Floats:
    """Given phrases, each with its two words, return their cosines with the sums of the words."""
    vectors = encoder.vectors([text for each in texts for text in each])
    return dots(vectors[::3], unit(vectors[1::3] + vectors[2::3]))


def slots(model: Model, head: str, role: str = "") -> dict[tuple[int, str], int]:
    """Return a typed head's slots, with their numbers of stored phrases, fullest first."""
    stored, sizes = model.lexicon.stored, {}
    for reading in usable(model.reader, head, model.reader.words(head)):
        numbers, counts = np.unique(stored.role[stored.of_head(reading.word)], return_counts=True)
        for number, count in zip(numbers, counts, strict=True):
            sizes[reading.word, model.lexicon.roles[number]] = int(count)
    chosen = [slot for slot in sizes if role.lower() in ("", slot[1])]
    if not chosen:
        others = f" Its roles are: {', '.join(dict.fromkeys(slot[1] for slot in sizes))}."
        where = f" in the role {role}.{others}" if sizes else "."
        raise UserError(f"“{head.strip()}” heads no stored phrase{where}")
    return {slot: sizes[slot] for slot in sorted(chosen, key=lambda slot: -sizes[slot])}


def example_head(model: Model) -> str:
    """Return a head to open on: one known for its idioms, or else the one with most phrases."""
    lexicon = model.lexicon
    sizes = np.bincount(lexicon.stored.head, minlength=len(lexicon.words))
    return "break" if sizes[lexicon.spelled("break")].any() else lexicon.label(int(sizes.argmax()))


def of_slot(
    model: Model,
    head: int,
    role: str,
    method: str,
    min_count: int = 0,
    encoder: Encoder | None = None,
) -> pd.DataFrame:
    """Rank a slot's stored phrases that were seen at least so often, least compositional first."""
    lexicon, stored = model.lexicon, model.lexicon.stored
    positions = stored.of_slot(head, lexicon.role_numbers[role])
    positions = positions[stored.frequency[positions] >= min_count]
    if not len(positions):
        raise UserError(f"No phrase of that slot was seen {min_count:,} times.")
    phrases = [lexicon.phrase(stored, at) for at in positions]
    return ranked(_scored(model, phrases, method, encoder))


def of_list(
    model: Model, texts: Sequence[str], method: str, encoder: Encoder | None = None
) -> pd.DataFrame:
    """Score typed phrases. Each has its row, in order, with the reason if it is `left_out`."""
    distinct = list(dict.fromkeys(texts))
    if not 0 < len(distinct) <= MAX_PHRASES:
        raise UserError(f"Give from 1 to {MAX_PHRASES:,} phrases, not {len(distinct):,}.")
    if has_corpus(model):
        induce_all(model, _rare_phrases(model, distinct)[:MAX_SEARCHED])
    phrases, reasons, searched = {}, {}, set[Phrase]()
    for text in distinct:
        try:
            phrases[text] = _read(model, text, searched)
        except UserError as error:
            reasons[text] = str(getattr(error, "reason", error))
    scored = _scored(model, list(phrases.values()), method, encoder).set_axis(list(phrases))
    return scored.reindex(texts).assign(left_out=[reasons.get(text, "") for text in texts])


def _rare_phrases(model: Model, texts: Sequence[str]) -> list[Phrase]:
    """List those of some typed phrases whose vectors have to be induced."""
    rare = []
    for text in texts:
        with suppress(UserError):  # `_read` gives the reason
            rare += [x.phrase for x in model.reader.phrases(text)[:1] if x.row is None]
    return [phrase for phrase in dict.fromkeys(rare) if _is_inducible(model, phrase)]


def _read(model: Model, text: str, searched: set[Phrase]) -> Phrase:
    """Return a typed phrase that has a vector of its own, or raise why it has none."""
    readings = model.reader.phrases(text)
    if readings and readings[0].row is None and _is_inducible(model, rare := readings[0].phrase):
        if has_corpus(model) and len(searched | {rare}) > MAX_SEARCHED:
            raise UserError(f"Only {MAX_SEARCHED} rare phrases are looked up in one list.")
        searched.add(rare)
        if _own_vector(model, rare) is not None:
            return rare
    return usable(model.reader, text, readings)[0].phrase


def ranked(scored: pd.DataFrame) -> pd.DataFrame:
    """List each phrase once, the least compositional first."""
    kept = scored.drop(columns="left_out", errors="ignore").dropna(subset="phrase")
    kept = kept.drop_duplicates(["phrase", "role", "frequency"])
    return kept.sort_values("compositionality", kind="stable", ignore_index=True)


def _scored(
    model: Model, phrases: list[Phrase], method: str, encoder: Encoder | None
) -> pd.DataFrame:
    model.method(method)  # refuses an unknown one, even when there are no phrases
    values = scores(model, phrases, list(dict.fromkeys([method, "add"])))
    columns = {
        "phrase": list(map(model.lexicon.label, phrases)),
        "role": [phrase.role for phrase in phrases],
        "frequency": pd.array(list(map(model.lexicon.count, phrases)), "Int64"),
        "source": ["induced" if model.lexicon.row(x) is None else "stored" for x in phrases],
        "compositionality": values[method],
        "cosine": values[method] * _reliability(model, phrases),
        "by_addition": values["add"],
    }
    if encoder:
        texts = [(model.lexicon.surface(x), *map(model.lexicon.label, x[:2])) for x in phrases]
        columns[encoder.column] = by_encoder(encoder, texts)
    return pd.DataFrame(columns)
