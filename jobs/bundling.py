"""Making the bundled model from a built one."""

from collections.abc import Iterator
from pathlib import Path

from core.corpus import shards
from core.errors import UserError
from core.lexicon import counting, example_choosing, examples
from core.lexicon.rare_counting import RareCounter
from core.lexicon.stream import Encoder
from core.registry import manifest
from core.registry.compact import about_to_ship, copy_compactly
from core.registry.manifest import ABOUT, About
from core.registry.model import Model
from core.settings import Settings
from jobs.executors import cores, open_executor
from jobs.stages.build import Build
from jobs.stages.plan import Stage, scoring_stages


def write_bundle(model: Model, folder: Path, quote: str = "") -> Iterator[str]:
    """Copy and score whatever parts the folder lacks. Yield the title of each step.

    `quote` is a field of the documents. Those with a value in it give example sentences, and the
    value is shown as their source.
    """
    if any(folder.glob("*")) and not (
        (folder / ABOUT).exists() and manifest.read(About, folder / ABOUT) == about_to_ship(model)
    ):
        raise UserError(f"{folder} holds something else. Empty it, or name another folder.")
    stages = _from_text(model, quote and model.documents.field(quote)) + scoring_stages()
    yield "Copying"
    copy_compactly(model, folder)
    with open_executor("", cores(), folder) as (executor, _):
        making = Build(Model(folder), Settings(seed=model.about.settings["seed"]), folder, executor)
        for stage in stages:
            if stage.part not in making.model.parts:
                yield stage.title
                stage.make(making, stage.part)
                making.model.refresh()
    manifest.seal(folder)


def _from_text(model: Model, field: str) -> list[Stage]:
    """List the stages that draw from a model's text what the copy will need in its place."""
    if not (model.has_phrases and "corpus" in model.parts):
        return []
    paths = shards.paths(model.part("corpus"))

    def count_rare(build: Build, part: str) -> None:
        with build.new_part(part) as draft:
            counter = RareCounter(build.model.lexicon)
            counts = counting.total(build.over(paths, counter.count_files))
            counter.most_telling(counts, build.model.lexicon).save(draft.folder, compress=True)
            words = int(counter.items.searchsorted(len(build.model.lexicon.words)))
            draft.facts.update(words=words, phrases=len(counter.items) - words)

    def choose_examples(build: Build, part: str) -> None:
        given = (Encoder(model.lexicon), model.documents, field)
        with build.new_part(part) as draft:
            best = example_choosing.merge(
                build.over(paths, example_choosing.choose_in_files, *given)
            )
            phrases = len(model.lexicon.stored.head)
            examples.write(example_choosing.in_order(best, phrases), draft.folder)
            draft.facts["phrases"] = len(best)

    quoting = [Stage("examples", "Choosing examples", choose_examples)] if field else []
    return [Stage("rare", "Counting the contexts of rare items", count_rare), *quoting]
