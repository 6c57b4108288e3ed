"""Measuring seconds and peak memory. Whatever is measured gets a process of its own."""

import multiprocessing
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

HEADER = "| work | peer | ours | theirs | ratio | peak memory | quality |\n" + "| --- " * 7 + "|"
SECONDS_PER_LOOK = 0.02
LOOKS_PER_CENSUS = 25  # finding a process's children is slow

Work = Callable[[], Any]


@dataclass(frozen=True)
class Measure:
    """What one side of a comparison took, and what it gave."""

    seconds: float
    megabytes: float
    result: Any = None


@dataclass(frozen=True)
class Row:
    """Our measure beside a peer's. A yardstick is a peer that does less, to be kept up with."""

    work: str
    peer: str
    ours: Measure
    theirs: Measure
    quality: str = ""
    is_yardstick: bool = False

    def __str__(self) -> str:
        ratio = self.theirs.seconds / self.ours.seconds
        cells = (
            self.work,
            self.peer,
            f"{self.ours.seconds:.3g} s",
            f"{self.theirs.seconds:.3g} s",
            f"{1 / ratio:.2g}× as long" if self.is_yardstick else f"{ratio:.1f}× as fast",
            f"{self.ours.megabytes:,.0f} / {self.theirs.megabytes:,.0f} MB",
            self.quality,
        )
        return f"| {' | '.join(cells)} |"


def run_process(arguments: Sequence[str | Path], repeats: int = 1, **options: Any) -> Measure:
    """Return the fastest of some runs of a command, with its output. `options` go to Popen."""
    runs = []
    for _ in range(repeats):
        start = time.perf_counter()
        process = subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, **options)
        with watched(process.pid) as peak:
            output = process.communicate()[0]
            runs.append(Measure(time.perf_counter() - start, peak(), output))
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, arguments)
    return min(runs, key=lambda run: run.seconds)


def run_work(prepare: Callable[..., Work], *arguments: Any, repeats: int = 1) -> Measure:
    """In a new process, prepare some work, and return the fastest of some runs of it."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        with watched(pool.submit(_pid).result()) as peak:
            seconds, result = pool.submit(_fastest, prepare, arguments, repeats).result()
        return Measure(seconds, peak(), result)


@contextmanager
def watched(pid: int) -> Iterator[Callable[[], float]]:
    """Yield a function for the most megabytes that a process and its children have held."""
    peak, done = 0, threading.Event()

    def watch() -> None:
        nonlocal peak
        while not done.wait(SECONDS_PER_LOOK):
            with suppress(psutil.Error):
                family = [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]
                for _ in range(LOOKS_PER_CENSUS):
                    peak = max(peak, sum(each.memory_info().rss for each in family))
                    done.wait(SECONDS_PER_LOOK)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield lambda: peak / 1e6
    finally:
        done.set()


def _pid() -> int:
    return psutil.Process().pid


def _fastest(prepare: Callable[..., Work], arguments: tuple, repeats: int) -> tuple[float, Any]:
    work, seconds = prepare(*arguments), []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
    return min(seconds), result
