"""Roughly how long the stages take. A running job corrects this by its own pace."""

import math
from dataclasses import dataclass

from core.corpus.sources import Corpus
from core.lexicon.lexicon import Lexicon
from core.settings import Settings

CHARACTERS_PER_WORD = {"text": 6.1, "conllu": 70}
PHRASES_PER_WORD = 0.2
LEEWAY = 1.8  # narrow corpora repeat their phrases more than broad ones

# Seconds of one core for a million words; in training, for one pass at 300 dimensions.
PARSING, PARSING_WITH_NAMES, READING = 37, 70, 2
COUNTING = {"lexicon": 2.1, "contexts": 1.3, "windows": 0.7, "wordings": 2.1, "sequence": 1.2}
TRAINING = {"relemb": 0.6, "cwm": 1.0, "sgns": 0.6, "glove": 0.2}
# Seconds of one core for a thousand stored phrases.
EXEMPLAR, SCORING = 1.5, 0.2
ANNE = 0.3  # for the square root of that: few pairs get more passes, and many are sampled
MIN_SECONDS = 0.7


@dataclass(frozen=True)
class Size:
    """A corpus's words, and how many of them have yet to be parsed."""

    words: int
    unparsed: int = 0

    @classmethod
    def of(cls, corpus: Corpus) -> Size:
        text = corpus.characters("text") / CHARACTERS_PER_WORD["text"]
        parsed = corpus.characters("conllu") / CHARACTERS_PER_WORD["conllu"]
        return cls(round(text + parsed), round(text))


def usual_phrases(words: float, min_count: int) -> float:
    """Return how many phrases reach `min_count` in so many words, as fitted on four genres."""
    return float(0.005 * (words / min_count) ** 1.12)


def phrases(sample: Lexicon, sample_words: int, words: int, min_count: int) -> tuple[int, int]:
    """Return the range in which a corpus's yield should lie, given the lexicon of its sample."""
    certain = len(sample.stored.head)
    if sample_words >= words:
        return certain, certain
    density = sample.seen.frequency.sum() / max(sample_words, 1) / PHRASES_PER_WORD
    expected = usual_phrases(words * density, min_count)
    return max(certain, round(expected / LEEWAY)), max(certain, round(expected * LEEWAY))


def seconds(part: str, settings: Settings, size: Size, cores: int) -> float:
    """Return how long a part should take."""
    return MIN_SECONDS + _core_seconds(part, settings, size) / cores


def duration(time: float | None) -> str:
    """Say a number of seconds no more exactly than an estimate deserves."""
    if time is None:
        return ""
    if time < 90:
        return "under a minute" if time < 50 else "about a minute"
    unit, name = (60, "minutes") if time < 5400 else (3600, "hours")
    return f"about {time / unit:,.0f} {name}"


def _core_seconds(part: str, settings: Settings, size: Size) -> float:
    last, millions = part.split("-")[-1], size.words / 1e6
    if part == "corpus":
        rate = PARSING_WITH_NAMES if settings.parsing.entities else PARSING
        return rate * size.unparsed / 1e6 + READING * millions
    if last in TRAINING:
        space = getattr(settings, last)
        return float(TRAINING[last] * millions * space.passes(size.words) * space.dimensions / 300)
    phrases = usual_phrases(size.words, settings.thresholds.for_corpus(size.words).phrase)
    return COUNTING.get(part, 0) * millions + _on_phrases(part, settings, phrases / 1000)


def _on_phrases(part: str, settings: Settings, thousands: float) -> float:
    network, scoring = ANNE * math.sqrt(thousands), SCORING * thousands
    costs = {
        "network-exemplar": EXEMPLAR * thousands,
        "network": network * len(settings.variants),
        "scores": scoring,
        "folds": (network + scoring) * settings.network.folds * len(settings.variants),
    }
    return costs.get(part, costs.get(part.partition("-")[0], 0))
