"""What every benchmark shares."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

Result = TypeVar("Result")


@dataclass(frozen=True)
class Comparison:
    """The seconds that we and a peer took for the same work, and how well each did it."""

    work: str
    peer: str
    ours: float
    theirs: float
    quality: str = ""

    def __str__(self) -> str:
        times = f"{self.ours:.3g} s | {self.theirs:.3g} s | {self.theirs / self.ours:.2f}×"
        return f"| {self.work} | {self.peer} | {times} | {self.quality} |"


def timed(work: Callable[[], Result], repeats: int = 1) -> tuple[float, Result]:
    """Return the shortest time of some runs, and the last result."""
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
    return min(seconds), result
