"""`anne concordance`, `anne cite`, `anne rename` and `anne delete`."""

import sys
from typing import Annotated

import typer

from core.errors import UserError
from core.registry.home import DEFAULT_MODEL, open_model, own_folder
from jobs.cli.common import JsonOption, ModelOption, print_json

app = typer.Typer()

NameArgument = Annotated[str, typer.Argument(help="One of your models.")]


@app.command()
def concordance(
    term: Annotated[str, typer.Argument(help="A word or a phrase, however rare.")],
    role: Annotated[str, typer.Option(help="Choose a reading: obj, compound, NOUN, ...")] = "",
    form: Annotated[bool, typer.Option("--form", help="This very form, not its lemma.")] = False,
    k: Annotated[int, typer.Option("-k", min=1, help="How many lines to list.")] = 20,
    model: ModelOption = DEFAULT_MODEL,
    json: JsonOption = False,
) -> None:
    """List the corpus's sentences that hold a word, form or phrase."""
    from core.corpus import concordance as corpus

    opened = open_model(model)
    found = corpus.concordance(opened, term if form else corpus.read_item(opened, term, role), k)
    lines = [line.record() for line in found.lines]
    if json:
        about = {"term": found.label, "role": found.role, "frequency": found.frequency}
        print_json(about | {"lines": lines})
        return
    typer.echo(f"{found.label} ({found.role}): {len(lines):,} of {found.frequency:,} occurrences")
    for line in found.lines:
        typer.echo(f"{line.source}:{line.line}  {line}")


@app.command()
def cite(model: ModelOption = DEFAULT_MODEL, json: JsonOption = False) -> None:
    """Print a methods paragraph and BibTeX for a model."""
    from core.registry.citing import bibtex, methods_paragraph

    opened = open_model(model)
    texts = {"methods": methods_paragraph(opened), "bibtex": bibtex(opened)}
    if json:
        print_json(texts)
    else:
        typer.echo("\n\n".join(texts.values()), nl=False)


@app.command()
def rename(
    name: NameArgument,
    new_name: Annotated[str, typer.Argument(help="A name that is not in use.")],
    json: JsonOption = False,
) -> None:
    """Rename a model."""
    from jobs import upkeep

    upkeep.rename(name, new_name)
    if json:
        print_json({"name": new_name})
    else:
        typer.echo(f"{name} is now called {new_name}.")


@app.command()
def delete(
    name: NameArgument,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    json: JsonOption = False,
) -> None:
    """Delete a model for good."""
    from jobs import upkeep

    name = own_folder(name).name
    if not yes and not (sys.stdin.isatty() and typer.confirm(f"Delete {name} for good?", err=True)):
        raise UserError(f"{name} is kept. To delete it without being asked, add --yes.")
    upkeep.delete(name)
    if json:
        print_json({"deleted": name})
    else:
        typer.echo(f"{name} is deleted.")
