"""Training the four spaces, with the build's seed or a further one."""

from dataclasses import replace
from typing import Any

import numpy as np

from core.embeddings import words
from core.embeddings.a_la_carte import ALaCarte
from core.embeddings.borrowing import on_borrowed_words
from core.embeddings.loop import Run
from core.embeddings.relemb import train_relemb
from core.io.arrays import Floats
from core.lexicon.stream import Stream
from core.registry import home
from core.registry.lending import borrowed_words
from core.registry.manifest import Draft, new_part
from core.registry.model import PHRASE_SPACE
from core.settings.training import RelEmbs
from core.vectors.space import Space, principal_axes
from jobs.stages.build import Build


def train(build: Build, part: str) -> None:
    """Train a space. The part is named like `cwm`, or `seed2-cwm` for its second training."""
    number, _, name = part.removeprefix("seed").rpartition("-")
    settings, run = getattr(build.settings, name), build.run(part)
    epochs = settings.passes(build.model.parts["lexicon"].facts["corpus_words"])
    settings = settings.model_copy(update={"epochs": epochs})
    run = replace(run, seed=run.seed + int(number or 1) - 1)
    with new_part(build.model.folder / part, settings, run.seed) as draft:
        if name == PHRASE_SPACE:
            vocabulary = build.model.lexicon.vocabulary
            vectors = _relemb(build, settings, run, draft)
        else:
            vocabulary, vectors = build.forms, _word_space(build, name, settings, run)
        (space := Space.of(vocabulary, principal_axes(vectors))).save(draft.folder)
        if part == PHRASE_SPACE:  # or each process would fit it, at its first rare word
            stored = space.vectors[: build.model.lexicon.stored_words]
            ALaCarte.fit(stored, build.model.contexts, settings.subsampling).save(draft.folder)
        if part in build.settings.spaces:
            vocabulary.save(draft.folder)
        draft.facts.update(vectors=len(vectors), dimensions=vectors.shape[1], threads=run.threads)


def _relemb(build: Build, settings: RelEmbs, run: Run, draft: Draft) -> Floats:
    model, stream, min_pair_count = build.model, Stream(build.tokens), build.thresholds.pair
    own = train_relemb(stream, model.lexicon, model.contexts, min_pair_count, settings, run)
    if not build.settings.borrow:
        return own
    lender = home.open_model(build.settings.borrow)
    given = borrowed_words(model.lexicon, lender)
    draft.facts["borrowed"] = {
        "model": lender.name,
        "created": lender.about.created.isoformat(),
        "words": int(given.any(axis=1).sum()),
        "credits": lender.about.credits,
    }
    return on_borrowed_words(given, own, model.contexts, settings)


def _word_space(build: Build, name: str, settings: Any, run: Run) -> Floats:
    if name == "glove":
        return words.train_glove(build.model.windows, settings, run)
    trainer = words.train_cwm if name == "cwm" else words.train_sgns
    return trainer(Stream(build.tokens), np.asarray(build.forms.counts), settings, run)
