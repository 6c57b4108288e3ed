"""Running a job: here, or in a detached process (`python -m jobs.worker FOLDER`)."""

import subprocess
import sys
import time
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from core.errors import UserError
from jobs.folders import Job, Status, jobs_folder
from jobs.tracking import CancelledError, Tracker


def launch(job: Job) -> None:
    """Start or resume a job in a process that outlives this one."""
    if job.is_alive():
        raise UserError(f"Job {job.id} is at work already.")
    job.cancel_flag.unlink(missing_ok=True)
    job.save(job.status().model_copy(update={"state": "waiting", "launched": time.time()}))
    with job.log.open("ab") as log:
        subprocess.Popen(  # noqa: S603
            [sys.executable, "-m", "jobs.worker", str(job.folder)],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            cwd=Path(__file__).parents[1],
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0)
            | getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )


def run(job: Job, watcher: Callable[[Status], None] = lambda _: None) -> Status:
    """Wait for the job's turn, run it, and return how it ended."""
    try:
        lock = job.lock().acquire(timeout=5)
    except Timeout as error:
        raise UserError(f"Job {job.id} is at work already.") from error
    with lock:
        tracker = Tracker(job, watcher)
        try:
            _take_turn(job, tracker)
            tracker.status.state, tracker.status.done = "done", 1
        except (CancelledError, KeyboardInterrupt):
            tracker.status.state = "cancelled"
        except Exception as error:  # noqa: BLE001  (whatever it is, the user must hear of it)
            tracker.status.state, tracker.status.error = "failed", _explain(error, job)
            with suppress(OSError):
                tracker.log(traceback.format_exc())
        job.cancel_flag.unlink(missing_ok=True)
        with suppress(OSError):  # on a full disk the job shows as interrupted
            tracker.save()
        return tracker.status


def _take_turn(job: Job, tracker: Tracker) -> None:
    turn = FileLock(jobs_folder() / "turn.lock")
    while True:
        tracker.report(0)
        with suppress(Timeout), turn.acquire(timeout=0.5):
            from jobs.pipeline import build

            build(job, tracker)
            return


def _explain(error: Exception, job: Job) -> str:
    if isinstance(error, UserError):
        return str(error)
    if isinstance(error, OSError):
        return f"A file operation failed: {error.strerror or error}. Finished work is kept."
    if isinstance(error, MemoryError | BrokenExecutor):
        return "A process ran out of memory or was stopped. Finished work is kept."
    return f"The build failed unexpectedly ({error!r}). The details are in {job.log}."


if __name__ == "__main__":
    run(Job(Path(sys.argv[1])))
