"""Answering one analogy with the bundled model."""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks import peers
from benchmarks.timing import Row, Work, run_process, run_work
from core.analyses.analogy.answering import answers
from core.analyses.analogy.asking import ask
from core.io.arrays import Floats
from core.registry.home import DEFAULT_MODEL, open_model
from core.vectors.space import Space
from core.vectors.vocabulary import Vocabulary

VECTORS, K, REPEATS = 300_000, 10, 20


def comparisons(scratch: Path) -> Iterator[Row]:
    """Find the neighbours of each method's vector, and then run the whole command."""
    files = {name: scratch / f"{name}.npy" for name in ("queries", "vectors", "out")}
    queries, space = _given()
    np.save(files["queries"], queries)
    np.save(files["vectors"], space.vectors)
    ours = run_work(_ours, repeats=REPEATS)
    theirs = peers.run("most_similar", **files, k=K, repeats=REPEATS)
    same = np.allclose(ours.result, np.load(files["out"]), atol=1e-5)  # rows may swap in a tie
    work = f"neighbours for {len(queries)} methods among {VECTORS:,} vectors"
    yield Row(work, "gensim `most_similar`", ours, theirs, "the same" if same else "different")
    ours = run_process([sys.executable, "-m", "anne_lab.cli", "analogy", "play piano", "banjo"], 10)
    theirs = run_process([sys.executable, "-c", "import pandas"], 10)
    yield Row("`anne analogy`", "importing pandas", ours, theirs, is_yardstick=True)


def _given() -> tuple[Floats, Space]:
    """Return each method's answer, and RelEmbs filled up with blends of two of its vectors."""
    model = open_model(DEFAULT_MODEL)
    found = answers(ask(model, "play piano", "banjo"), model.methods)
    stored = model.space("relemb").vectors
    left, right = np.random.default_rng(0).integers(len(stored), size=(2, VECTORS - len(stored)))
    names = Vocabulary.of_forms(list(map(str, range(VECTORS))))
    space = Space.of(names, np.vstack([stored, stored[left] + stored[right]]))
    return np.array([answer.vector for answer in found]), space


def _ours() -> Work:
    queries, space = _given()
    return lambda: [[n.cosine for n in space.nearest(row, K)] for row in space.cosines(queries)]
