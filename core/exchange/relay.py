"""Progress for work that is done while the user waits, outside any job."""

from collections.abc import Callable
from dataclasses import dataclass

from core.progress import Progress


@dataclass(frozen=True)
class Relay(Progress):
    """Passes the share that is done to a function, such as one that draws a bar."""

    show: Callable[[float], object]

    def report(self, done: float, loss: float | None = None) -> None:
        self.show(min(done, 1.0))
