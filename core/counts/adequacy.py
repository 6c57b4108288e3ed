"""What a corpus is too small for, told from its counts before any training."""

import numpy as np

from core.counts.lexicon import Lexicon
from core.settings.training import Thresholds

LEAST_FORMS = 50
LEAST_PAIRS = 20


def no_phrases(lexicon: Lexicon, words: int, least: Thresholds) -> str:
    """Say why no phrase gets a vector, and what to change."""
    return (
        f"This corpus is too small for phrase vectors: it has {words:,} words and"
        f" {len(lexicon.seen.head):,} different phrases, the commonest seen"
        f" {np.max(lexicon.seen.frequency, initial=0):,}×. A phrase needs {least.phrase:,}"
        f" occurrences and each of its words {max(least.word, least.phrase_word):,}."
        " Add text, or lower the settings thresholds.phrase, thresholds.phrase_word and"
        " thresholds.word."
    )


def few_forms(forms: int, least: Thresholds) -> str:
    """Say why no word space is trained."""
    return (
        f"No word space is trained: {forms:,} word forms occur {least.form:,} times or more, and"
        f" {LEAST_FORMS} are needed. Add text, or lower the setting thresholds.form."
    )


def possible_pairs(lexicon: Lexicon) -> int:
    """Return how many ordered pairs of stored phrases share their head and role."""
    slots = lexicon.stored.head.astype(np.int64) * len(lexicon.roles) + lexicon.stored.role
    sizes = np.unique(slots, return_counts=True)[1]
    return int(np.sum(sizes * (sizes - 1)))


def few_pairs(lexicon: Lexicon) -> str:
    """Say why no network will be trained."""
    return (
        f"This corpus is too small for the networks: its {len(lexicon.stored.head):,} phrases make"
        f" {possible_pairs(lexicon)} pairs to learn from, and {LEAST_PAIRS} are needed. The"
        " vectors are trained all the same."
    )
