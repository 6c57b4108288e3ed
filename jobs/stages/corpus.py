"""From text to shards, the lexicon and the counts."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from core.corpus import conllu, shards
from core.corpus.passages import Passage
from core.corpus.sources import Corpus, Kind
from core.counts import counting, tally
from core.counts.cooccurrences import Cooccurrences
from core.errors import UserError
from core.settings import Parsing
from jobs.stages.build import Build

MOST_NOTES = 20


def parse(build: Build, part: str) -> None:
    """Parse the corpus into shards. Those of an earlier run are kept."""
    corpus, folder, settings = build.corpus, build.work / "shards", build.settings.parsing
    if corpus is None:
        raise UserError(f"The model {build.model.name} does not hold its corpus.")
    with build.new_part(part, settings) as draft:
        if any(source.kind == "text" for source in corpus.sources.values()):
            from core.corpus.parser_models import ensure

            draft.facts["parser"] = ensure(settings.model)
        problems, read = [], 0
        for size, path in build.spread(_make_shard, _calls(corpus, folder, settings)):
            problems += shards.problems_in(path)
            shutil.copyfile(path, draft.folder / path.name)
            read += size
            build.progress.report(min(1, read / corpus.characters))
        draft.facts["skipped_sentences"] = len(problems)
        more = [f"{len(problems):,} sentences were skipped in all."] * (len(problems) > MOST_NOTES)
        draft.facts["notes"] = problems[:MOST_NOTES] + more
    shutil.rmtree(folder)


def _calls(
    corpus: Corpus, folder: Path, settings: Parsing
) -> Iterator[tuple[Kind, list[Passage], Parsing, Path]]:
    for number, (kind, batch) in enumerate(corpus.batches()):
        yield kind, batch, settings, folder / f"{number:06}.parquet"


def _make_shard(
    kind: Kind, batch: list[Passage], settings: Parsing, path: Path
) -> tuple[int, Path]:
    if not path.exists() and kind == "conllu":
        shards.write(conllu.read(batch), path)
    elif not path.exists():
        from core.corpus import parsing

        shards.write(parsing.parse(batch, settings.model, settings.entities), path)
    return sum(len(passage.text) for passage in batch), path


def lexicon(build: Build, part: str) -> None:
    """Count words and phrases. A corpus that yields no phrase vector is refused here."""
    with build.new_part(part, build.settings.thresholds) as draft:
        counts = tally.merge(build.over(build.shards, tally.tally_files))
        least = build.settings.thresholds.for_corpus(counts.words)
        made = tally.make_lexicon(counts, least)
        if not len(made.stored.head):
            raise UserError(
                f"This corpus is too small: it has {counts.words:,} words and"
                f" {len(made.seen.head):,} different phrases, the commonest seen"
                f" {np.max(made.seen.frequency, initial=0):,}×. A phrase needs {least.phrase:,}"
                f" occurrences and each of its words {max(least.word, least.phrase_word):,}."
                " Add text, or lower the thresholds."
            )
        made.save(draft.folder)
        draft.facts.update(
            corpus_words=counts.words,
            words=made.stored_words,
            phrases=len(made.stored.head),
            thresholds=least.model_dump(),
        )


def contexts(build: Build, part: str) -> None:
    """Count RelEmbs' targets with their contexts."""
    known = build.model.lexicon
    with build.new_part(part) as draft:
        frequencies = known.frequencies
        sums = build.over(build.tokens, counting.count_contexts, len(frequencies), known.is_context)
        Cooccurrences.of(counting.total(sums), frequencies).save(draft.folder)


def windows(build: Build, part: str) -> None:
    """Count word forms with the forms around them."""
    with build.new_part(part) as draft:
        sums = build.over(build.tokens, counting.count_windows, len(build.forms))
        frequencies = np.asarray(build.forms.counts)
        Cooccurrences.of(counting.total(sums), frequencies).save(draft.folder)
