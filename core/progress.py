"""How long computations report to whoever runs them."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future
from typing import Any, TypeVar

Result = TypeVar("Result")


class Progress:
    """Hears how far a computation is. This one ignores it; a job's may raise to cancel."""

    def report(self, done: float, loss: float | None = None) -> None:
        """Take the share of the work that is done, from 0 to 1."""


def in_order(
    executor: Executor, work: Callable[..., Result], calls: Iterable[tuple[Any, ...]], ahead: int
) -> Iterator[Result]:
    """Yield `work(*call)` for each call, with at most `ahead` of them held in memory."""
    running: deque[Future[Result]] = deque()
    try:
        for call in calls:
            running.append(executor.submit(work, *call))
            if len(running) >= ahead:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        for future in running:
            future.cancel()
