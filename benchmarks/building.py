"""Whole builds: of six million words beside version 0.1.0, and of all the corpus."""

import json
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path

from benchmarks.peers import Version
from benchmarks.timing import Measure, Row
from core.corpus.surveying import survey
from core.registry.model import Model

NAME = "sample"
CHARACTERS_PER_WORD = 5.7


@dataclass(frozen=True)
class CorpusSample:
    """About so many words from all through a corpus, and their model. Each is made when needed."""

    corpus: Path
    words: int
    folder: Path

    @cached_property
    def text(self) -> Path:
        found, path = survey([self.corpus]), self.folder / "sample.txt"
        every = max(1, round(found.characters() / CHARACTERS_PER_WORD / self.words))
        with path.open("w", encoding="utf-8") as text:
            for _, batch in islice(found.batches(), 0, None, every):
                text.writelines(f"{passage.text}\n\n" for passage in batch)
        return path

    @cached_property
    def builds(self) -> tuple[Measure, Measure]:
        """What it took until the model was listed, and until it was whole."""
        _warm_up(Version.today(), self.text, self.folder / "warm-up")
        return _build(self.text, self.folder)

    @property
    def model(self) -> Model:
        _ = self.builds
        return Model(self.folder / NAME)


def beside_release(sample: CorpusSample, data: Path, scratch: Path) -> Iterator[Row]:
    """Build the sample with both versions."""
    first, whole = sample.builds
    today, released, registry = Version.today(), Version.released(), sample.folder
    _warm_up(released, sample.text, scratch / "warm-up")
    theirs = released.anne(scratch, "build", sample.text, "--name", NAME)
    words = _words(registry)
    found, before = _scores(today, registry, data), _scores(released, scratch, data)
    quality = ", ".join(f"{name} {found[name]:.3f} / {before[name]:.3f}" for name in before)
    peer = "0.1.0's whole build"
    yield Row(f"{words:,} words, until the first analogy", peer, first, theirs, is_yardstick=True)
    yield Row("that whole build", peer, whole, theirs, quality, is_yardstick=True)


def growth(sample: CorpusSample, scratch: Path) -> Iterator[Row]:
    """Build all of the corpus, beside its sample."""
    theirs, ours = sample.builds[1], _build(sample.corpus, scratch)[1]
    work = f"a standard build of {_words(scratch):,} words"
    yield Row(work, f"the same of {_words(sample.folder):,}", ours, theirs, is_yardstick=True)


def _warm_up(version: Version, text: Path, registry: Path) -> None:
    """Build from the start of a text, so that the kernels are compiled, as they are only once."""
    start = text.with_name("start.txt")
    start.write_text(text.read_text("utf-8")[:300_000], "utf-8")
    version.anne(registry, "build", start, "--name", NAME)


def _build(text: Path, registry: Path) -> tuple[Measure, Measure]:
    """Return what it took until the model was listed, and until it was whole."""
    with ThreadPoolExecutor(1) as pool:
        start = time.perf_counter()
        build = pool.submit(Version.today().anne, registry, "build", text, "--name", NAME)
        while not (build.done() or (registry / NAME).exists()):
            time.sleep(0.1)
        listed = time.perf_counter() - start
        return replace(build.result(), seconds=listed), build.result()


def _words(registry: Path) -> int:
    return Model(registry / NAME).parts["lexicon"].facts["corpus_words"]


def _scores(version: Version, registry: Path, data: Path) -> dict[str, float]:
    """Return each space's MEN, and the exemplar network's lead over addition."""
    run = version.anne(registry, "evaluate", "--model", NAME, "--data", data, "--json")
    found = json.loads(run.result)
    exemplar, addition = (found["blind"][method] for method in ("exemplar", "add"))
    leads = {f"lead in {name}": exemplar[name] - addition[name] for name in ("cosine", "rsa")}
    return {f"MEN of {name}": row["score"] for name, row in found["words"]["men"].items()} | leads
