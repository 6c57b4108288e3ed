"""A job's folder: its request, its progress, its log, and the lock that shows it is alive."""

import shutil
import time
import uuid
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout
from pydantic import BaseModel

from core.errors import UserError
from core.files import atomic
from core.registry.home import check_name, home
from core.settings import Settings

State = Literal["waiting", "running", "interrupted", "cancelled", "failed", "done"]

START_UP_SECONDS = 30


class Request(BaseModel, frozen=True):
    """What to build."""

    name: str
    paths: list[Path]
    settings: Settings = Settings()
    credits: str = ""
    overwrite: bool = False


class Status(BaseModel):
    """How far a job is."""

    state: State = "waiting"
    stage: str = ""
    stage_done: float = 0
    done: float = 0
    losses: dict[str, list[tuple[float, float]]] = {}  # by stage: (share done, loss)
    notes: list[str] = []
    error: str = ""
    launched: float = 0  # when its process was started, until that process takes the lock

    @property
    def is_active(self) -> bool:
        return self.state in {"waiting", "running"}


@dataclass(frozen=True)
class Job:
    """Anyone may read a job. Only the process that holds its lock writes its status."""

    folder: Path

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def log(self) -> Path:
        return self.folder / "log.txt"

    @property
    def draft(self) -> Path:
        """The model being built."""
        return self.folder / "model"

    @property
    def work(self) -> Path:
        """Shards in the making, token files and checkpoints."""
        return self.folder / "work"

    @property
    def cancel_flag(self) -> Path:
        return self.folder / "cancel"

    def lock(self) -> FileLock:
        return FileLock(self.folder / "alive.lock")

    def request(self) -> Request:
        return Request.model_validate_json((self.folder / "request.json").read_bytes())

    def status(self) -> Status:
        """Return the status. A job that claims to be at work with no process is interrupted."""
        alive = self.is_alive()
        status = Status.model_validate_json((self.folder / "progress.json").read_bytes())
        if status.is_active and not alive and time.time() - status.launched > START_UP_SECONDS:
            status.state = "interrupted"
        return status

    def save(self, status: Status) -> None:
        with atomic(self.folder / "progress.json") as draft:
            draft.write_text(status.model_dump_json(), encoding="utf-8")

    def is_alive(self) -> bool:
        try:
            with self.lock().acquire(timeout=0.05, poll_interval=0.01):
                return False
        except Timeout:
            return True

    def cancel(self) -> None:
        """Ask the job to stop. What it has finished is kept."""
        self.cancel_flag.touch()

    def discard(self) -> None:
        """Delete a job that is not at work, with its unfinished model."""
        if self.status().is_active:
            raise UserError(f"Job {self.id} is still at work. Cancel it first.")
        shutil.rmtree(self.folder.rename(self.folder.with_name(f".discarded-{self.id}")))


def jobs_folder() -> Path:
    """Return the folder of the jobs, inside the registry so that a rename can publish a model."""
    return home() / ".jobs"


def all_jobs() -> list[Job]:
    """List the jobs, newest first."""
    return [Job(folder) for folder in sorted(jobs_folder().glob("[!.]*/"), reverse=True)]


def find_job(wanted: str) -> Job:
    """Return the job with this id, or the newest one that builds a model of this name."""
    for job in all_jobs():
        if wanted in {job.id, job.request().name}:
            return job
    raise UserError(f"There is no job called {wanted}.")


def submit(request: Request) -> Job:
    """Return the unfinished job that has this very request, or else a new one."""
    check_name(request.name, request.overwrite)
    for path in request.paths:
        if not path.exists():
            raise UserError(f"There is no file or folder at {path}.")
    jobs_folder().mkdir(parents=True, exist_ok=True)
    with FileLock(jobs_folder() / "submit.lock"):
        namesakes = [
            job for job in all_jobs() if job.request().name.lower() == request.name.lower()
        ]
        if any(job.status().is_active for job in namesakes):
            raise UserError(f"A model called {request.name} is being built already.")
        for job in namesakes:
            if job.status().state != "done" and job.request() == request:
                return job
        return _create(request)


def _create(request: Request) -> Job:
    folder = jobs_folder() / f"{datetime.now().astimezone():%Y%m%d-%H%M%S}-{uuid.uuid4().hex[:4]}"
    with atomic(folder) as draft:
        draft.mkdir()
        (draft / "request.json").write_text(request.model_dump_json(indent=1), encoding="utf-8")
        Job(draft).save(Status(launched=time.time()))
    return Job(folder)
