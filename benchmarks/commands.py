"""Every other command as a whole process, on a small and a large input drawn at random."""

import os
import shlex
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks import peers
from benchmarks.timing import Measure, Row, run_process
from core.registry import home
from core.registry.model import Model
from core.vectors.files.exporting import write_word2vec
from core.vectors.space import Space
from core.vectors.vocabulary import Vocabulary

VECTOR_FILES = [(10_000, 300, "txt"), (10**6, 50, "txt"), (10_000, 300, "bin"), (10**6, 300, "bin")]
ON_ENGLISH = {
    "`models`": "models",
    "`jobs`": "jobs",
    "`cite`": "cite",
    "`zeta`": "zeta walk walked talk talked",
    "`regularity`, the built-in set": "regularity",
    "`regularity`, BATS": "regularity --set bats --data {data}",
    "`recovery`, the built-in set": "recovery",
    "`recovery`, BATS": "recovery --set bats --data {data}",
    "`evaluate`": "evaluate",
    "`evaluate`, scoring the public sets": "evaluate --data {data}",
    "`evaluate`, 50 rated pairs of phrases": "evaluate --pairs pairs-50.csv",
    "`evaluate`, 5,000 rated pairs of phrases": "evaluate --pairs pairs-5000.csv",
    "`compositionality`, 50 phrases": "compositionality --file phrases-50.csv",
    "`compositionality`, 5,000 phrases": "compositionality --file phrases-5000.csv",
    "`study`, 50 stimuli": "study stimuli-50.csv --out results.csv",
    "`study`, 5,000 stimuli": "study stimuli-5000.csv --out results.csv",
    "`slot`": "slot make --role obj",
    "`fit`, one phrase": "fit 'wear sandal'",
    "`fit`, 5,000 phrases": "fit --file phrases-5000.csv",
    "`export`, `english` as an archive": "export english.zip",
    "`import`, that archive": "import english.zip --name copy",
    "`rename`": "rename copy other",
    "`delete`": "delete other --yes",
}
ON_A_CORPUS = {
    "`export`, a model of {words:,} words with its text": "export a.zip --corpus --model {name}",
    "`import`, that archive": "import a.zip --name copy",
    "`concordance`, the commonest phrase": "concordance {common} --model copy",
    "`concordance`, a phrase seen once": "concordance {rare} --model copy",
    "`slot`, a pattern": "slot --pattern 'make PRON ADJ' --model copy",
}


@dataclass(frozen=True)
class Shell:
    """Runs commands in a folder that has a registry of its own."""

    folder: Path

    def run(self, *command: str | Path, repeats: int = 1) -> Measure:
        environment = os.environ | {"ANNE_HOME": str(self.folder / "registry")}
        return run_process(command, repeats, cwd=self.folder, env=environment)

    def anne(self, command: str, **values: object) -> Measure:
        words = (word.format(**values) for word in shlex.split(command))
        return self.run(sys.executable, "-m", "anne_lab.cli", *words)

    def gensim(self, call: str) -> Measure:
        code = f"from gensim.models import KeyedVectors; KeyedVectors.{call}"
        return self.run(peers.python(), "-c", code)


def comparisons(built: Model, scratch: Path, data: Path) -> Iterator[Row]:
    """Yield a row for each command. Those that need a model's text get the one that is given."""
    shell = Shell(scratch / "commands")
    (shell.folder / "registry").mkdir(parents=True)
    for rows in (50, 5000):
        write_tables(home.open_model(home.DEFAULT_MODEL), rows, shell.folder)
    yield from _beside_pandas(shell, ON_ENGLISH, data=data.absolute())
    (shell.folder / "registry" / "built").symlink_to(built.folder, target_is_directory=True)
    yield from _beside_pandas(shell, ON_A_CORPUS, name="built", **_of_corpus(built))
    for shape in VECTOR_FILES:
        yield from _beside_gensim(shell, *shape)


def sheets(scratch: Path) -> Iterator[Row]:
    """Run the same large sheets in both versions, each on its own bundled model."""
    write_tables(home.open_model(home.DEFAULT_MODEL), 5000, scratch)
    commands = {
        "5,000 stimuli": ["study", scratch / "stimuli-5000.csv", "--out", scratch / "out.csv"],
        "5,000 rated pairs": ["evaluate", "--pairs", scratch / "pairs-5000.csv"],
    }
    for work, command in commands.items():
        measures = []
        for version in (peers.Version.today(), peers.Version.released()):
            version.anne(scratch, "analogy", "play piano", "banjo")  # unpacks the bundled model
            (scratch / "out.csv").unlink(missing_ok=True)
            measures.append(version.anne(scratch, *command))
        yield Row(work, "0.1.0", *measures, is_yardstick=True)


def write_tables(model: Model, rows: int, folder: Path) -> None:
    """Write stimuli, rated pairs and phrases. One argument in twenty is misspelt."""
    random, lexicon = np.random.default_rng(rows), model.lexicon
    positions = random.integers(len(lexicon.stored.head), size=(3, rows))
    first, second, third = ([lexicon.phrase(lexicon.stored, at) for at in row] for row in positions)
    labels = list(map(lexicon.label, first))
    words = [lexicon.label(p.dependent) + ("" if n % 20 else "zq") for n, p in enumerate(third)]
    tables = {
        "stimuli": {"base": labels, "argument": words, "condition": np.resize(["a", "b"], rows)},
        "pairs": {"first": labels, "second": map(lexicon.label, second), "rating": range(rows)},
        "phrases": {"phrase": labels},
    }
    for name, columns in tables.items():
        pd.DataFrame(columns).to_csv(folder / f"{name}-{rows}.csv", index=False)


def write_vectors(path: Path, rows: int, dimensions: int) -> None:
    """Write random vectors as a word2vec file, and beside it in gensim's own format."""
    vectors = np.random.default_rng(0).random((rows, dimensions), np.float32) - 0.5
    np.save(path.with_suffix(".npy"), vectors)
    peers.run("keep", vectors=path.with_suffix(".npy"), out=path.with_suffix(".kv"))
    space = Space.of(Vocabulary.of_forms([f"word{row}" for row in range(rows)]), vectors)
    with path.open("wb") as out:
        write_word2vec(space, np.arange(rows), out, binary=path.suffix == ".bin")


def _beside_pandas(shell: Shell, commands: dict[str, str], **values: object) -> Iterator[Row]:
    yardstick = shell.run(sys.executable, "-c", "import pandas", repeats=3)
    for work, command in commands.items():
        ours = shell.anne(command, **values)
        yield Row(work.format(**values), "importing pandas", ours, yardstick, is_yardstick=True)


def _beside_gensim(shell: Shell, rows: int, dimensions: int, ending: str) -> Iterator[Row]:
    write_vectors(shell.folder / f"in.{ending}", rows, dimensions)
    binary = ending == "bin"
    what = f"{rows:,} × {dimensions} as {'binary' if binary else 'text'}"
    ours = shell.anne(f"import in.{ending} --name vectors")
    theirs = shell.gensim(f"load_word2vec_format('in.{ending}', binary={binary})")
    yield Row(f"`import`, {what}", "gensim, reading only", ours, theirs)
    ours = shell.anne(f"export ours.{ending} --model vectors --overwrite")
    theirs = shell.gensim(f"load('in.kv', 'r').save_word2vec_format('theirs', binary={binary})")
    yield Row(f"`export`, {what}", "gensim", ours, theirs)
    shell.anne("delete vectors --yes")


def _of_corpus(model: Model) -> dict[str, object]:
    lexicon, counts = model.lexicon, model.lexicon.seen.frequency
    common, rare = (lexicon.phrase(lexicon.seen, at) for at in (counts.argmax(), counts.argmin()))
    words = model.parts["lexicon"].facts["corpus_words"]
    return {"words": words, "common": lexicon.label(common), "rare": lexicon.label(rare)}
