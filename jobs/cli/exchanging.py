"""`anne import`, `anne export` and `anne index`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from core.errors import UserError
from core.exchange.relay import Relay
from core.files import reading
from core.progress import Progress
from core.registry import description
from core.registry.home import DEFAULT_MODEL, open_model
from core.space.index import INDEX
from jobs.cli.common import JsonOption, ModelOption, SpaceOption, print_json

app = typer.Typer()


@app.command("import")
def import_(
    file: Annotated[Path, typer.Argument(help="word2vec, GloVe or .vec vectors, or an archive.")],
    name: Annotated[str, typer.Option(help="The new model's name.")],
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace a model of this name.")
    ] = False,
    json: JsonOption = False,
) -> None:
    """Add a file of vectors, or a colleague's archive, to the registry."""
    from jobs import upkeep

    with reading(str(file)), file.open("rb") as stream, _bar("Importing") as progress:
        model = upkeep.add(stream, file.name, name, overwrite, progress)
    notes = description.notes(model) + description.limits(model)
    if description.unindexed(model):
        notes.append(f'To search so many vectors faster: anne index --model "{name}"')
    if json:
        known = description.facts(model, "imported")
        print_json({"name": model.name, "spaces": model.spaces, **known, "notes": notes})
    else:
        typer.echo("\n".join([f"The model {model.name} is ready.", *notes]))


@app.command()
def export(
    file: Annotated[
        Path,
        typer.Argument(
            help="Its ending sets the format: .txt or .vec (word2vec text), .bin (word2vec binary),"
            " .tsv (Embedding Projector), .zip (the whole model). Add .gz to compress vectors."
        ),
    ],
    space: SpaceOption = None,
    most: Annotated[int | None, typer.Option(min=1, help="Only so many, the commonest.")] = None,
    corpus: Annotated[bool, typer.Option("--corpus", help="Put the text in an archive.")] = False,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the file.")] = False,
    model: ModelOption = DEFAULT_MODEL,
    json: JsonOption = False,
) -> None:
    """Write a space for other programs, or a whole model for a colleague."""
    from core.exchange.formats import Export, format_of

    wanted = Export(open_model(model), format_of(file), space, most, corpus)
    with _bar("Exporting") as progress:
        files = wanted.save(file, overwrite, progress)
    if json:
        print_json({"format": wanted.format, "files": files})
    else:
        typer.echo(f"Wrote {' and '.join(map(str, files))}.")


@app.command()
def index(
    space: SpaceOption = None,
    remove: Annotated[bool, typer.Option("--remove", help="Go back to exact search.")] = False,
    model: ModelOption = DEFAULT_MODEL,
    json: JsonOption = False,
) -> None:
    """Index a very large space with Annoy, and measure the index's recall."""
    from jobs import upkeep
    from jobs.cli.building import run_in_front

    opened = open_model(model)
    name = opened.space_name(space)
    if remove and INDEX + name not in opened.parts:
        raise UserError(f"The space {name} of {opened.name} has no index.")
    if remove:
        upkeep.remove_index(opened, name)
    elif INDEX + name not in opened.parts:
        run_in_front(upkeep.submit_index(opened, name))
    opened.refresh()
    if json:
        print_json({"space": name, **description.facts(opened, INDEX + name)})
    else:
        typer.echo(description.search_report(opened, name) or "Search is exact.")


@contextmanager
def _bar(title: str) -> Iterator[Progress]:
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    with progress.Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(title, total=1)
        yield Relay(lambda done: bar.update(task, completed=done))
