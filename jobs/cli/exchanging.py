"""`anne import`, `anne export`, `anne rename` and `anne delete`."""

from pathlib import Path
from typing import Annotated

import typer

from jobs.cli.common import JsonOption, print_json

app = typer.Typer()


@app.command("import")
def import_(
    file: Annotated[Path, typer.Argument(help="A word2vec, GloVe or fastText .vec file.")],
    name: Annotated[str, typer.Option(help="The new model's name.")],
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace a model of this name.")
    ] = False,
    json: JsonOption = False,
) -> None:
    """Add a file of vectors to the registry."""
    from core.exchange.importing import import_vectors

    with file.open("rb") as stream:
        facts = import_vectors(stream, file.name, name, overwrite).parts["imported"].facts
    if json:
        print_json({"name": name, **facts})
    else:
        typer.echo(f"The model {name} is ready.")
