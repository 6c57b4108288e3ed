"""Runs the product and each peer in turn, and prints a Markdown table."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from benchmarks import building, commands, embedding, networks, pages, querying, reading
from benchmarks.timing import HEADER, Row


def main(
    corpus: Annotated[Path, typer.Option(help="A folder of English text.")],
    data: Annotated[Path, typer.Option(help="A folder with the public sets and the EWT treebank.")],
    only: Annotated[list[str] | None, typer.Argument(help="Some of the parts; else all.")] = None,
    model: Annotated[str, typer.Option(help="The corpus's model. `build` makes it.")] = "benchmark",
) -> None:
    """Time: build, sgns, cwm, relemb, networks, text, conllu, queries, pages, commands."""
    parts: dict[str, Callable[[Path], Iterator[Row]]] = {
        "build": lambda scratch: building.growth(corpus, model, scratch),
        "sgns": lambda scratch: embedding.sgns(model, data, scratch),
        "cwm": lambda scratch: embedding.cwm(model, data, scratch),
        "relemb": lambda scratch: embedding.relembs(model, scratch),
        "networks": lambda _: networks.variants(),
        "text": lambda _: reading.text(corpus),
        "conllu": lambda _: reading.treebank(data),
        "queries": lambda _: querying.comparisons(),
        "pages": pages.comparisons,
        "commands": lambda scratch: commands.comparisons(scratch, data),
    }
    print(HEADER)
    for name in only or parts:
        with tempfile.TemporaryDirectory() as scratch:
            for row in parts[name](Path(scratch)):
                print(row, flush=True)


if __name__ == "__main__":
    typer.run(main)
