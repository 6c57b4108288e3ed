"""A build from start to end: its stages in order, each skipped if its part is there already."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate

from threadpoolctl import threadpool_limits

from core.analogy import methods
from core.corpus.sources import Corpus, survey
from core.registry import home, manifest
from core.registry.manifest import ABOUT, About
from core.registry.model import SPACES, Model
from core.settings import Settings
from jobs.executors import cores, local_pool
from jobs.folders import Job
from jobs.stages import corpus, networks, spaces
from jobs.stages.build import Build
from jobs.tracking import Tracker


@dataclass(frozen=True)
class Stage:
    """Makes the part of this name. `cost` is roughly its share of a standard build's time."""

    part: str
    title: str
    cost: float
    make: Callable[[Build, str], None]


def stages(settings: Settings) -> list[Stage]:
    """List what a build with these settings does."""
    return [
        Stage("corpus", "Parsing", 55, corpus.parse),
        Stage("lexicon", "Counting words and phrases", 2, corpus.lexicon),
        Stage("contexts", "Counting contexts", 3, corpus.contexts),
        Stage("relemb", "Training RelEmbs", 8, spaces.relemb),
        Stage("splits", "Drawing test sets", 0.2, networks.draw_splits),
        *(
            Stage(f"network-{name}", f"Training {methods.title(name)}", 0.7, networks.anne)
            for name in methods.VARIANTS
        ),
        Stage("network-exemplar", "Training the exemplar network", 5, networks.exemplar),
        *scoring_stages(),
        Stage("folds", "Cross-validating", 0.1, networks.folds),
        *([Stage("windows", "Counting windows", 1, corpus.windows)] if settings.spaces else []),
        *(
            Stage(name, f"Training {SPACES[name]}", 5, spaces.word_space)
            for name in settings.spaces
        ),
    ]


def scoring_stages() -> list[Stage]:
    """List a stage for each method, and the one that calibrates on their results."""
    return [
        *(
            Stage(f"scores-{name}", f"Scoring {methods.title(name)}", 0.5, networks.scores)
            for name in methods.METHODS
        ),
        Stage("scores-trust", "Calibrating", 0.3, networks.trust),
    ]


def build(job: Job, tracker: Tracker) -> None:
    """Build a job's model beside the registry's, and publish it once it is whole."""
    request = job.request()
    home.check_name(request.name, request.overwrite)
    tracker.begin("Reading the files", 0, 0)
    found = survey(request.paths)
    for note in found.skipped:
        tracker.note(f"Skipped: {note}")
    _start_draft(job, found)
    threads = request.settings.threads or cores()
    with local_pool(threads) as pool, threadpool_limits(threads):
        making = Build(Model(job.draft), request.settings, job.work, pool, tracker, found)
        make_parts(making, stages(request.settings), tracker)
    home.publish(job.draft, request.name, request.overwrite)
    shutil.rmtree(job.work, ignore_errors=True)


def make_parts(making: Build, wanted: list[Stage], tracker: Tracker) -> None:
    """Run the stages whose parts the model lacks."""
    ends = list(accumulate(stage.cost for stage in wanted))
    for stage, end in zip(wanted, ends, strict=True):
        if stage.part not in making.model.parts:
            tracker.begin(stage.title, (end - stage.cost) / ends[-1], end / ends[-1])
            stage.make(making, stage.part)
            making.model.refresh()
        if part := making.model.parts.get(stage.part):
            for note in part.facts.get("notes", []):
                tracker.note(note)


def _start_draft(job: Job, found: Corpus) -> None:
    """Go on with an earlier run's draft, unless the files have changed since."""
    request, sources = job.request(), list(found.sources.values())
    if (
        not (job.draft / ABOUT).exists()
        or manifest.read(About, job.draft / ABOUT).sources != sources
    ):
        for folder in (job.work, job.draft):
            shutil.rmtree(folder, ignore_errors=True)
        about = About(
            sources=sources, settings=request.settings.model_dump(), credits=request.credits
        )
        about.write(job.draft / ABOUT)
    for unfinished in job.draft.glob(".draft-*/"):
        shutil.rmtree(unfinished)
