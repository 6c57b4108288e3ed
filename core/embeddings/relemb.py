"""RelEmbs: one space of lemmas and phrases (Rambelli et al. 2022)."""

import numpy as np
from scipy.sparse import csr_array

from core.embeddings import loop
from core.embeddings.a_la_carte import ALaCarte
from core.embeddings.sampling import Sampler
from core.embeddings.words import train_skip_gram
from core.io.arrays import Floats, unit
from core.lexicon.bags import Bags, phrase_bags
from core.lexicon.cooccurrences import Cooccurrences
from core.lexicon.lexicon import Lexicon
from core.lexicon.stream import Stream, Tokens
from core.settings.training import RelEmbs

START = 5  # times word2vec's first vectors


def train_relemb(
    stream: Stream,
    lexicon: Lexicon,
    counts: Cooccurrences,
    min_pair_count: int,
    settings: RelEmbs,
    run: loop.Run,
) -> Floats:
    """Train on the target–context pairs seen `min_pair_count` times or more, for unit vectors."""
    vectors = raw_vectors(stream, lexicon, counts, min_pair_count, settings, run)
    return refine(vectors, counts, settings) if settings.refine else unit(vectors)


def raw_vectors(
    stream: Stream,
    lexicon: Lexicon,
    counts: Cooccurrences,
    min_pair_count: int,
    settings: RelEmbs,
    run: loop.Run,
) -> Floats:
    """Return the vectors as skip-gram leaves them."""
    words = lexicon.word_counts[: lexicon.stored_words]
    contexts = words * lexicon.is_context
    as_target, as_context = Sampler(words, settings), Sampler(contexts, settings)
    allowed = counts.matrix() >= min_pair_count if min_pair_count > 1 else None

    def make_bags(tokens: Tokens, random: np.random.Generator) -> Bags:
        kept = (sampler.kept(tokens["word"], random) for sampler in (as_target, as_context))
        bags = phrase_bags(tokens, *kept)
        return bags if allowed is None else _only(bags, allowed)

    targets = len(counts.frequencies)
    return train_skip_gram(stream, make_bags, targets, contexts, settings, run, START)


def refine(vectors: Floats, counts: Cooccurrences, settings: RelEmbs) -> Floats:
    """Centre words and phrases, and blend each phrase with what `induce` makes of its contexts."""
    words = len(counts.context_totals)
    vectors = unit(vectors - vectors[:words].mean(axis=0))
    induced = induce(vectors[:words], counts, settings)[words:]
    phrases = unit(vectors[words:] + induced)
    vectors[words:] = unit(phrases - phrases.sum(axis=0) / (len(phrases) + 1))
    return vectors


def induce(word_vectors: Floats, counts: Cooccurrences, settings: RelEmbs) -> Floats:
    """Return every target's à la carte unit vector."""
    return ALaCarte.fit(word_vectors, counts, settings.subsampling)(counts.matrix())


def _only(bags: Bags, allowed: csr_array) -> Bags:
    if not len(bags.contexts):
        return bags
    kept = allowed[np.repeat(bags.targets, np.diff(bags.bounds)), bags.contexts]
    bounds = np.concatenate([[0], np.cumsum(kept)])[bags.bounds]
    return Bags(bags.targets, bounds, bags.contexts[kept])
