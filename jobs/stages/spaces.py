"""Training the four spaces."""

import numpy as np

from core.counts.stream import Stream
from core.embeddings import words
from core.embeddings.relemb import train_relemb
from core.space.space import Space, principal_axes
from jobs.stages.build import Build


def relemb(build: Build, part: str) -> None:
    """Train the vectors of lemmas and phrases."""
    model, settings = build.model, build.settings.relemb
    with build.new_part(part, settings) as draft:
        stream, least = Stream(build.tokens), build.thresholds.pair
        vectors = train_relemb(
            stream, model.lexicon, model.contexts, least, settings, build.run(part)
        )
        Space.of(model.lexicon.vocabulary, principal_axes(vectors)).save(draft.folder)
        draft.facts.update(vectors=len(vectors), dimensions=settings.dimensions)


def word_space(build: Build, part: str) -> None:
    """Train CWM, SGNS or GloVe."""
    settings, run = getattr(build.settings, part), build.run(part)
    with build.new_part(part, settings) as draft:
        if part == "glove":
            vectors = words.train_glove(build.model.windows, settings, run)
        else:
            train = words.train_cwm if part == "cwm" else words.train_sgns
            vectors = train(Stream(build.tokens), np.asarray(build.forms.counts), settings, run)
        Space.of(build.forms, principal_axes(vectors)).save(draft.folder)
        build.forms.save(draft.folder)
        draft.facts.update(
            vectors=len(vectors), dimensions=settings.dimensions, threads=run.threads
        )
