"""Drawing the splits, training the networks, and scoring every method."""

from core.analogy import splits
from core.analogy.anne import save_weights
from core.evaluation import held_out
from jobs.stages.build import Build

LEAST_PAIRS = 20


def draw_splits(build: Build, part: str) -> None:
    """Draw the training pairs, the test sets and the validation share."""
    lexicon, settings = build.model.lexicon, build.settings
    with build.new_part(part, settings.pairs) as draft:
        classes = lexicon.words["pos"][: lexicon.stored_words].to_pylist()
        drawn, passed = splits.draw(build.model.inventory, classes, settings.pairs, settings.seed)
        drawn.save(draft.folder)
        sizes = {name: len(pairs.base) for name, pairs in drawn.sets.items()}
        draft.facts.update(
            pairs=sizes,
            dependent_cosine=passed.dependent_cosine,
            phrase_cosine=passed.phrase_cosine,
        )
        if sizes["training"] < LEAST_PAIRS:
            draft.facts["notes"] = [
                f"No network is trained: the corpus gives {sizes['training']} training pairs, and"
                f" {LEAST_PAIRS} are needed. Offset, addition and copy work. For networks, add text"
                " or lower the phrase threshold."
            ]


def anne(build: Build, part: str) -> None:
    """Train one of the paper's variants."""
    from core.analogy.anne_training import train_anne

    model, settings = build.model, build.settings.network
    pairs = model.splits.sets["training"]
    if len(pairs.base) >= LEAST_PAIRS:
        with build.new_part(part, settings) as draft:
            variant = part.removeprefix("network-")
            save_weights(
                draft.folder, train_anne(variant, model.inventory, pairs, settings, build.run(part))
            )


def exemplar(build: Build, part: str) -> None:
    """Train the exemplar network."""


def scores(build: Build, part: str) -> None:
    """Score one method on the validation share and the three test sets."""
    model, method = build.model, part.removeprefix("scores-")
    if method not in model.methods:
        return
    with build.new_part(part) as draft:
        for done, name in enumerate(splits.SCORED_SETS, 1):
            pairs = held_out.scored(model.splits.sets[name])
            if len(pairs.base):
                given = (model.inventory, model.space("relemb"), pairs, build.settings.seed)
                results = held_out.score(model.method(method), *given)
                results.save(draft.folder, name)
                draft.facts[name] = results.summary()
            build.progress.report(done / len(splits.SCORED_SETS))
