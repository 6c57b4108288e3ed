"""`anne analogy`, `anne neighbours` and `anne models`."""

from dataclasses import asdict
from typing import Annotated, Any

import typer

from core.analogy import methods
from core.analogy.question import answers, ask, exposure
from core.registry.home import DEFAULT_MODEL, entries, open_model
from core.space.space import Neighbour
from core.space.terms import find_row
from jobs.cli.common import (
    CountOption,
    JsonOption,
    ModelOption,
    SpaceOption,
    print_json,
    print_table,
)

app = typer.Typer()

RoleOption = Annotated[str, typer.Option(help="Choose a reading: obj, compound, NOUN, ...")]


@app.command()
def analogy(
    base: Annotated[str, typer.Argument(help="A stored phrase, such as 'drink water'.")],
    argument: Annotated[str, typer.Argument(help="The word to put in it, such as cider.")],
    method: Annotated[str | None, typer.Option(help="By default the model's best network.")] = None,
    role: RoleOption = "",
    k: CountOption = 10,
    model: ModelOption = DEFAULT_MODEL,
    json: JsonOption = False,
) -> None:
    """Generate a phrase by analogy with a stored one, and list its neighbours."""
    opened = open_model(model)
    question = ask(opened, base, argument, role)
    [answer] = answers(question, [method.lower() if method else opened.methods[0]])
    found = opened.space("relemb").nearest(answer.cosines, k)
    source, target = opened.reader.reading(question.base), opened.reader.reading(question.target)
    if json:
        sim_head, sim_dep = question.similarities(answer.vector, question.target)
        print_json(
            {
                "base": source.label,
                "role": source.role,
                "target": target.label,
                "target_state": target.state,
                "target_frequency": target.frequency,
                "target_rank": answer.rank,
                "target_cosine": answer.cosine,
                "target_in_training": exposure(question),
                "method": answer.method,
                "sim_head": sim_head,
                "sim_dep": sim_dep,
                "neighbours": _records(found),
            }
        )
        return
    typer.echo(f"{target.label} ({target.state}), from {source}, by {methods.title(answer.method)}")
    if answer.rank:
        typer.echo(f"The stored phrase ranks {answer.rank:,}. {exposure(question)}")
    _print_neighbours(found)


@app.command()
def neighbours(
    term: Annotated[str, typer.Argument(help="A word or a stored phrase.")],
    space: SpaceOption = None,
    role: RoleOption = "",
    k: CountOption = 10,
    model: ModelOption = DEFAULT_MODEL,
    json: JsonOption = False,
) -> None:
    """List the stored items nearest to a word or phrase."""
    opened = open_model(model)
    name = opened.space_name(space)
    row, vectors = find_row(opened, name, term, role), opened.space(name)
    [item] = vectors.vocabulary.table[row : row + 1].to_pylist()
    found = vectors.neighbours(row, k)
    if json:
        print_json(
            {
                "term": item["label"],
                "role": item["role"],
                "space": name,
                "neighbours": _records(found),
            }
        )
    else:
        typer.echo(f"{item['label']} ({item['role'] or name})")
        _print_neighbours(found)


@app.command()
def models(json: JsonOption = False) -> None:
    """List the registry."""
    listed = []
    for entry in entries():
        lexicon = entry.model.parts.get("lexicon") if entry.model else None
        facts = {
            key: lexicon.facts[key] if lexicon else None
            for key in ("corpus_words", "words", "phrases")
        }
        spaces = entry.model.spaces if entry.model else []
        listed.append(
            {"name": entry.name, **facts, "spaces": spaces, "problem": entry.problem or None}
        )
    if json:
        print_json(listed)
    else:
        rows = ((each | {"spaces": " ".join(each["spaces"])}).values() for each in listed)
        print_table(["name", "corpus words", "words", "phrases", "spaces", ""], map(list, rows))


def _records(found: list[Neighbour]) -> list[dict[str, Any]]:
    return [{key: value for key, value in asdict(each).items() if key != "row"} for each in found]


def _print_neighbours(found: list[Neighbour]) -> None:
    rows = [(each.cosine, each.label, each.role, each.frequency) for each in found]
    print_table(["cosine", "neighbour", "role", "frequency"], rows)
