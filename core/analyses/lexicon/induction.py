"""Vectors for rare words and phrases, from the words around their occurrences."""

from collections import defaultdict
from collections.abc import Iterable
from weakref import WeakKeyDictionary

import numpy as np

from core.analyses.lexicon.concordance import Item, has_corpus, search_all
from core.corpus.occurrences import Occurrences
from core.io.arrays import Floats, Ints
from core.lexicon.lexicon import OPEN_CLASSES, Lexicon, Phrase
from core.lexicon.reading import Reader, Reading
from core.lexicon.tally import ids, word_keys
from core.registry.model import Model

WINDOW = 10  # tokens on each side, as in training

_INDUCED: WeakKeyDictionary[Model, dict[int | Phrase, Floats | None]] = WeakKeyDictionary()


def can_induce(model: Model, word: int) -> bool:
    """Say, without searching its text, whether a model has contexts for a rare word."""
    is_content = model.lexicon.pos(word) in OPEN_CLASSES
    return is_content and (has_corpus(model) or induced(model, word) is not None)


def induced(model: Model, item: int | Phrase) -> Floats | None:
    """Return an item's à la carte vector, if it has contexts. They are looked up only once."""
    induce_all(model, [item])
    return _INDUCED[model][item]


def induce_all(model: Model, items: Iterable[int | Phrase]) -> None:
    """Prepare `induced` for many items, with one pass over a model's text."""
    known = _INDUCED.setdefault(model, {})
    if new := [item for item in dict.fromkeys(items) if item not in known]:
        for item, words in zip(new, _all_contexts(model, new), strict=True):
            known[item] = model.a_la_carte.induce(words) if len(words) else None


def _all_contexts(model: Model, items: list[int | Phrase]) -> list[Ints]:
    if not has_corpus(model) and "rare" in model.parts:
        return [model.rare.of(model.lexicon, item) for item in items]
    words = defaultdict[Item, list[int]](list)
    seen = filter(model.lexicon.count, items)
    for item, found in search_all(model, seen) if has_corpus(model) else ():
        words[item].extend(contexts(model.lexicon, found)[1])
    return [np.array(words[item], int) for item in items]


def typed_contexts(reader: Reader, sentence: str, item: Reading) -> list[int]:
    """List the likeliest word of each form near an item in an unparsed sentence.

    If the sentence lacks the item, as a definition may, all of it counts.
    """
    forms, lemmas = reader.forms.split(sentence), set(item.label.lower().split())
    words = [reader.look_up(form) for form in forms]
    places = [at for at, each in enumerate(words) if lemmas & set(map(reader.lexicon.lemma, each))]
    if places:
        words = words[max(places[0] - WINDOW, 0) : places[-1] + WINDOW + 1]
    return [each[0] for each in words if each]


def contexts(lexicon: Lexicon, found: Occurrences) -> tuple[Ints, Ints]:
    """Return the stored words near each occurrence's head in its sentence, less the item's own.

    The first array says which occurrence each word belongs to.
    """
    sentence, heads = np.cumsum(found.sentences["starts_sentence"]), found.rows[:, :1]
    window = heads + np.arange(-WINDOW, WINDOW + 1)
    inside = window.clip(0, len(sentence) - 1)
    is_near = (window == inside) & (sentence[inside] == sentence[heads])
    is_near &= (window != heads) & (window != found.rows[:, -1:])
    tokens = found.analysis.tokens.select(["word", "pos"]).take(window[is_near])
    stored = word_keys(lexicon.words[: lexicon.stored_words], "lemma").combine_chunks()
    words = ids(word_keys(tokens, "word"), stored)
    return np.nonzero(is_near)[0][words >= 0], words[words >= 0]
