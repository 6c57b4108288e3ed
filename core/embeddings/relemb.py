"""RelEmbs: one space of lemmas and phrases (Rambelli et al. 2022)."""

import numpy as np
from scipy.sparse import csr_array

from core.arrays import Floats, unit
from core.counts.bags import Bags, phrase_bags
from core.counts.cooccurrences import Cooccurrences
from core.counts.lexicon import Lexicon
from core.counts.stream import Stream, Tokens
from core.embeddings import loop
from core.embeddings.sampling import Sampler
from core.embeddings.words import skip_gram
from core.settings.training import RelEmbs


def train_relemb(
    stream: Stream,
    lexicon: Lexicon,
    counts: Cooccurrences,
    least_pair: int,
    settings: RelEmbs,
    run: loop.Run,
) -> Floats:
    """Train on the target–context pairs seen at least `least_pair` times. Return unit vectors."""
    vectors = raw_vectors(stream, lexicon, counts, least_pair, settings, run)
    return refine(vectors, counts, settings) if settings.refine else unit(vectors)


def raw_vectors(
    stream: Stream,
    lexicon: Lexicon,
    counts: Cooccurrences,
    least_pair: int,
    settings: RelEmbs,
    run: loop.Run,
) -> Floats:
    words = lexicon.word_counts[: lexicon.stored_words]
    contexts = words * lexicon.is_context
    as_target, as_context = Sampler(words, settings), Sampler(contexts, settings)
    allowed = counts.matrix() >= least_pair if least_pair > 1 else None

    def make_bags(tokens: Tokens, random: np.random.Generator) -> Bags:
        kept = (sampler.kept(tokens["word"], random) for sampler in (as_target, as_context))
        bags = phrase_bags(tokens, *kept)
        return bags if allowed is None else _only(bags, allowed)

    return skip_gram(stream, make_bags, len(counts.frequencies), contexts, settings, run)[0]


def refine(vectors: Floats, counts: Cooccurrences, settings: RelEmbs) -> Floats:
    """Centre the space, and average each phrase with its à la carte vector (Khodak et al. 2018).

    That vector is a linear map, fitted on words, of the mean of the phrase's own contexts.
    """
    words = len(counts.context_totals)
    vectors = unit(vectors - vectors[:words].mean(axis=0))
    return vectors


def _only(bags: Bags, allowed: csr_array) -> Bags:
    if not len(bags.contexts):
        return bags
    kept = allowed[np.repeat(bags.targets, np.diff(bags.bounds)), bags.contexts]
    bounds = np.concatenate([[0], np.cumsum(kept)])[bags.bounds]
    return Bags(bags.targets, bounds, bags.contexts[kept])
