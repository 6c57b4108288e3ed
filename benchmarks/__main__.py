"""Runs the product and each peer in turn, and prints a Markdown table."""

from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from benchmarks import querying, reading, training
from core.registry.home import open_model


def main(
    text: Annotated[Path, typer.Option(help="An English text file of 2 MB or more.")],
    model: Annotated[str, typer.Option(help="A model built here, which holds its corpus.")],
    data: Annotated[Path, typer.Option(help="A folder with MEN and the EWT treebank.")],
) -> None:
    """Compare speeds. A ratio above 1 means that we are faster."""
    print("| work | peer | ours | theirs | ratio | quality |\n" + "| --- " * 6 + "|")
    trained = training.sgns(open_model(model), data)
    queried = chain(querying.neighbours(), querying.command())
    for comparison in chain(trained, reading.text(text), reading.treebank(data), queried):
        print(comparison, flush=True)


typer.run(main)
