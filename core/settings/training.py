"""The settings of counting and training."""

from typing import Any, ClassVar

from pydantic import Field

from core.settings.group import Group, setting


def _rate(default: float) -> Any:
    return setting(default, "First learning rate, which falls to zero", 1e-5, 1)


class Thresholds(Group, frozen=True):
    """How often something must occur to get a vector. 0 follows the size of the corpus."""

    word: int = setting(0, "Occurrences of a lemma", 0, 10**6)
    name: int = setting(0, "Occurrences of a proper noun", 0, 10**6)
    phrase: int = setting(0, "Occurrences of a phrase", 0, 10**6)
    compound: int = setting(0, "Occurrences of a noun compound (0: 60% of a phrase's)", 0, 10**6)
    phrase_word: int = setting(0, "Occurrences of each lemma in a phrase", 0, 10**6)
    form: int = setting(0, "Occurrences of a word form", 0, 10**6)
    pair: int = setting(1, "Occurrences of a target with a context", 1, 10**6)

    def for_corpus(self, words: int) -> Thresholds:
        """Fill in the thresholds left at 0: they rise with the corpus, but far more slowly."""
        word = max(3, round(words**0.5 / 270))
        phrase = self.phrase or max(3, round(words ** (1 / 3) / 27))
        scaled = {
            "word": word,
            "name": 6 * word,
            "phrase": phrase,
            "compound": max(min(3, phrase), round(0.6 * phrase)),  # the rarest of the main roles
            "phrase_word": word,
            "form": max(3, round(words**0.5 / 80)),
        }
        return self.model_copy(update={key: getattr(self, key) or scaled[key] for key in scaled})


class Embedding(Group, frozen=True):
    """What every trainer of vectors needs."""

    dimensions: int = setting(300, "Length of a vector", 2, 1024)
    epochs: int = setting(0, "Passes over the corpus (0: from 5 to 20, by its size)", 0, 1000)

    AMPLE_WORDS: ClassVar[float] = 20e6  # a smaller corpus gets more than five passes

    def passes(self, words: int) -> int:
        """Return the epochs for a corpus of this size."""
        scaled = round(5 * (self.AMPLE_WORDS / max(words, 1)) ** 0.5)
        return self.epochs or min(20, max(5, scaled))


class SkipGram(Embedding, frozen=True):
    """Skip-gram with negative sampling."""

    rate: float = _rate(0.05)
    negatives: int = setting(15, "Negative samples", 1, 64)
    power: float = setting(0.75, "Negatives are drawn by count to this power (0: uniform)", 0, 1)
    subsampling: float = setting(1e-4, "Subsample words commoner than this (0: none)", 0, 1)


class RelEmbs(SkipGram, frozen=True):
    """Vectors of lemmas and phrases."""

    rate: float = _rate(0.03)
    refine: bool = Field(default=True, description="Centre the vectors, and steady rare phrases")

    AMPLE_WORDS: ClassVar[float] = 50e6


class Cwm(SkipGram, frozen=True):
    """The contrastive word model."""

    negatives: int = setting(12, "Negative samples", 1, 64)
    subsampling: float = setting(3e-3, "Subsample words commoner than this (0: none)", 0, 1)
    rate: float = _rate(0.011)
    margin: float = setting(0.2, "Margin between a window word and a negative", 0, 2)


class Glove(Embedding, frozen=True):
    """GloVe."""

    epochs: int = setting(15, "Passes over the counts", 1, 1000)
    rate: float = setting(0.05, "AdaGrad's learning rate", 1e-5, 1)
    saturation: float = setting(100, "Count from which a pair has full weight", 1, 10**4)


class Pairs(Group, frozen=True):
    """Which stored phrases make a training pair."""

    dependent_cosine: float = setting(0.4, "Least cosine of the two dependents", -1, 1)
    phrase_cosine: float = setting(0.6, "Least cosine of the two phrases", -1, 1)
    least: int = setting(2000, "Both cosines are lowered until this many pairs pass", 0, 10**6)
    most: int = setting(400_000, "Past this many pairs, a random sample is kept", 100, 10**8)


class Descent(Group, frozen=True):
    """What every trainer of networks needs."""

    epochs: int = setting(3, "Passes over the training items (more when they are few)", 1, 1000)
    batch: int = setting(512, "Items in a step", 1, 65536)
    rate: float = setting(0.002, "Adam's highest learning rate", 1e-6, 1)
    decay: float = setting(0, "Weight decay", 0, 1)


class Network(Descent, frozen=True):
    """The paper's eight networks."""

    hidden: int = setting(600, "Hidden units", 1, 8192)
    folds: int = setting(0, "Folds of cross-validation (0: none)", 0, 10)
    per_role: bool = Field(default=False, description="Train a network for each role")


class Exemplars(Descent, frozen=True):
    """The exemplar network."""

    epochs: int = setting(3, "Passes over the phrases (more when they are few)", 1, 1000)
    batch: int = setting(256, "Items in a step", 1, 65536)
    rate: float = setting(0.004, "Adam's highest learning rate", 1e-6, 1)
    decay: float = setting(0.1, "Weight decay", 0, 1)
    dropout: float = setting(0.2, "Share of the units left out at each step", 0, 0.9)
    contrast: float = setting(0.05, "Weight of ranking the target first, beside its cosine", 0, 10)
    push: float = setting(0, "How far an answer is moved from the nearest stored phrases", 0, 1)
    steering: float = setting(1.5, "Weight of following the base's sense (0: no steering)", 0, 10)
    temperature: float = setting(0.05, "Softness of that ranking", 0.001, 1)
    hidden: int = setting(600, "Hidden units", 1, 8192)
