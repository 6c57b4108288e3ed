"""Answering one analogy with the bundled model."""

import subprocess
import sys
from collections.abc import Iterator

import numpy as np
from gensim.models import KeyedVectors

from benchmarks.timing import Comparison, timed
from core.analogy.question import answers, ask
from core.registry.home import DEFAULT_MODEL, open_model


def neighbours() -> Iterator[Comparison]:
    """Find the ten neighbours of each method's vector."""
    model = open_model(DEFAULT_MODEL)
    space, question = model.space("relemb"), ask(model, "drink water", "cider")
    vectors = np.array([answer.vector for answer in answers(question, model.methods)])
    keyed = KeyedVectors(space.dimensions)
    keyed.add_vectors(list(map(str, range(len(space)))), space.vectors)
    ours, found = timed(lambda: [space.nearest(row, 10) for row in space.cosines(vectors)], 10)
    theirs, expected = timed(lambda: [keyed.most_similar([vector]) for vector in vectors], 10)
    cosines = [[each.cosine for each in row] for row in found]  # rows may swap places in a tie
    same = np.allclose(cosines, [[cosine for _, cosine in row] for row in expected], atol=1e-5)
    work = f"neighbours of {len(vectors)} methods among {len(space):,}"
    yield Comparison(work, "gensim most_similar", ours, theirs, "the same" if same else "different")


def command() -> Iterator[Comparison]:
    """Run the whole process."""

    def run(*arguments: str) -> float:
        call = [sys.executable, *arguments]
        return timed(lambda: subprocess.run(call, check=True, capture_output=True), 5)[0]

    ours = run("-m", "jobs.cli", "analogy", "drink water", "cider")
    yield Comparison("`anne analogy`", "importing pandas", ours, run("-c", "import pandas"))
