"""The options and the kinds of output that commands share."""

import json
from collections.abc import Iterable, Sequence
from typing import Annotated, Any

import typer

ModelOption = Annotated[str, typer.Option("--model", help="The model to use.")]
SpaceOption = Annotated[str | None, typer.Option("--space", help="relemb, cwm, sgns or glove.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
CountOption = Annotated[int, typer.Option("-k", min=1, help="How many neighbours to list.")]


def print_json(value: Any) -> None:
    """Print one JSON value."""
    typer.echo(json.dumps(value, indent=1, allow_nan=False, default=str))


def print_table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Print rows in columns. Users' text is printed as it is."""
    cells = [list(header), *([_cell(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        typer.echo("  ".join(map(str.ljust, row, widths)).rstrip())


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.3f}"
    return "" if value is None else f"{value:,}" if isinstance(value, int) else str(value)
