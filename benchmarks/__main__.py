"""Runs the product and each peer in turn, and prints a Markdown table."""

import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from benchmarks import building, commands, embedding, networks, pages, processor, querying, reading
from benchmarks.timing import HEADER, Row


def main(
    corpus: Annotated[Path, typer.Option(help="A folder of English text.")],
    data: Annotated[Path, typer.Option(help="A folder with the public sets and the EWT treebank.")],
    only: Annotated[list[str] | None, typer.Argument(help="Some of the parts; else all.")] = None,
    avx2: Annotated[bool, typer.Option(help="Hold a better processor to AVX2.")] = True,
    words: Annotated[int, typer.Option(help="The size of the corpus's sample.")] = 6_000_000,
) -> None:
    """Time: build sgns relemb networks text conllu queries sheets pages commands corpus."""
    if avx2:
        processor.hold_to_avx2()
    data = data.resolve()
    with tempfile.TemporaryDirectory() as kept:
        sample = building.CorpusSample(corpus.resolve(), words, Path(kept))
        parts: dict[str, Callable[[Path], Iterator[Row]]] = {
            "build": lambda scratch: building.beside_release(sample, data, scratch),
            "sgns": lambda scratch: embedding.sgns(sample.model, data, scratch),
            "relemb": lambda scratch: embedding.relembs(sample.model, scratch),
            "networks": lambda _: networks.variants(),
            "text": lambda _: reading.text(sample.text),
            "conllu": lambda _: reading.treebank(data),
            "queries": querying.comparisons,
            "sheets": commands.sheets,
            "pages": pages.comparisons,
            "commands": lambda scratch: commands.comparisons(sample.model, scratch, data),
            "corpus": lambda scratch: building.growth(sample, scratch),
        }
        if unknown := set(only or []) - parts.keys():
            raise typer.BadParameter(f"There is no part {', '.join(sorted(unknown))}.")
        print(f"On {processor.describe()}.\n\n{HEADER}")
        for name in only or parts:
            with tempfile.TemporaryDirectory() as scratch:
                for row in parts[name](Path(scratch)):
                    print(row, flush=True)


if __name__ == "__main__":
    typer.run(main)
