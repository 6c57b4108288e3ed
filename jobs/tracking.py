"""Turning the progress of stages into a job's status."""

import time
from collections.abc import Callable

from core.progress import Progress
from jobs.folders import Job
from jobs.records import Status

SECONDS_PER_SAVE = 0.5
LOSS_POINTS = 100
PRIOR_SECONDS = 20  # the estimates count as much as this long a measurement of the pace


class CancelledError(Exception):
    """The user asked the job to stop."""


class Tracker(Progress):
    """Saves a job's status, shows it to a watcher, and notices a request to cancel."""

    def __init__(self, job: Job, watcher: Callable[[Status], None]) -> None:
        self.job, self.watcher = job, watcher
        fresh = {"state": "waiting", "error": "", "launched": 0, "seconds_left": None}
        self.status = job.status().model_copy(update=fresh)
        self._expected = (0.0, 0.0, 0.0)
        self._spent = self._gained = float(PRIOR_SECONDS)
        self._saved_at = self._reported_at = 0.0

    def begin(self, stage: str, before: float = 0, during: float = 0, after: float = 0) -> None:
        """Start a stage, given the seconds expected of the work before, during and after it."""
        self.status.state, self.status.stage, self.status.stage_done = "running", stage, 0
        self._expected, self._saved_at = (before, during, after), 0
        self.log(stage)
        self.report(0)

    def report(self, done: float, loss: float | None = None) -> None:
        before, during, after = self._expected
        # A stage's first report may hold the work of an earlier run, so it says nothing of pace.
        if 0 < self.status.stage_done <= done:
            self._spent += time.monotonic() - self._reported_at
            self._gained += (done - self.status.stage_done) * during
        self.status.stage_done, self._reported_at = done, time.monotonic()
        if during:
            self.status.done = (before + done * during) / (before + during + after)
            self.status.seconds_left = ((1 - done) * during + after) * self._spent / self._gained
        if loss is not None:
            self._plot(done, loss)
        self.pulse()

    def _plot(self, done: float, loss: float) -> None:
        curve = self.status.losses.setdefault(self.status.stage, [])
        while curve and curve[-1][0] > round(done, 3):  # resumed from an earlier point
            curve.pop()
        if not curve or done - curve[-1][0] >= 1 / LOSS_POINTS:
            curve.append((round(done, 3), round(loss, 5) if abs(loss) < 1e15 else 1e15))

    def pulse(self) -> None:
        if time.monotonic() - self._saved_at >= SECONDS_PER_SAVE:
            self.save()
            if self.job.cancel_flag.exists():
                raise CancelledError

    def note(self, text: str) -> None:
        if text not in self.status.notes:
            self.status.notes.append(text)
            self.log(text)
            self.save()

    def log(self, text: str) -> None:
        with self.job.log.open("a", encoding="utf-8") as log:
            log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')}  {text}\n")

    def save(self) -> None:
        self.job.save(self.status)
        self.watcher(self.status)
        self._saved_at = time.monotonic()
