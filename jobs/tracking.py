"""Turning the progress of stages into a job's status."""

import time
from collections.abc import Callable

from core.progress import Progress
from jobs.folders import Job, Status

SECONDS_PER_SAVE = 0.5
LOSS_POINTS = 100


class CancelledError(Exception):
    """The user asked the job to stop."""


class Tracker(Progress):
    """Saves a job's status, shows it to a watcher, and notices a request to cancel."""

    def __init__(self, job: Job, watcher: Callable[[Status], None]) -> None:
        self.job, self.watcher = job, watcher
        self.status = job.status().model_copy(
            update={"state": "waiting", "error": "", "launched": 0}
        )
        self._span, self._saved_at = (0.0, 0.0), 0.0

    def begin(self, stage: str, start: float, end: float) -> None:
        """Start a stage that covers this part of the whole job."""
        self.status.state, self.status.stage, self._span = "running", stage, (start, end)
        self._saved_at = 0
        self.log(stage)
        self.report(0)

    def report(self, done: float, loss: float | None = None) -> None:
        start, end = self._span
        self.status.stage_done, self.status.done = done, start + done * (end - start)
        if loss is not None:
            curve = self.status.losses.setdefault(self.status.stage, [])
            if not curve or done - curve[-1][0] >= 1 / LOSS_POINTS:
                curve.append((round(done, 3), round(loss, 5)))
        if time.monotonic() - self._saved_at >= SECONDS_PER_SAVE:
            self.save()
            if self.job.cancel_flag.exists():
                raise CancelledError

    def note(self, text: str) -> None:
        """Tell the user something that they should know of their model."""
        if text not in self.status.notes:
            self.status.notes.append(text)
            self.log(text)

    def log(self, text: str) -> None:
        with self.job.log.open("a", encoding="utf-8") as log:
            log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')}  {text}\n")

    def save(self) -> None:
        self.job.save(self.status)
        self.watcher(self.status)
        self._saved_at = time.monotonic()
