"""`anne build`, `anne jobs` and `anne bundle`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from core.errors import UserError
from core.files import open_text
from core.registry.home import open_model
from core.settings import PRESETS, Preset
from jobs.cli.common import JsonOption, print_json, print_table

if TYPE_CHECKING:
    from jobs.folders import Job

app = typer.Typer()


@app.command()
def build(
    paths: Annotated[list[Path], typer.Argument(help="Text or CoNLL-U files, or folders of them.")],
    name: Annotated[str, typer.Option(help="The new model's name.")],
    preset: Annotated[Preset, typer.Option(help="The settings to start from.")] = "standard",
    changes: Annotated[
        list[str] | None, typer.Option("--set", help="Change a setting: --set thresholds.phrase=5")
    ] = None,
    credits: Annotated[
        Path | None, typer.Option(help="A text file of the corpus's credits.")
    ] = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace a model of this name.")
    ] = False,
    json: JsonOption = False,
) -> None:
    """Build a model from a corpus. The same command resumes a build that was stopped."""
    from jobs.folders import Request, submit

    settings = PRESETS[preset].changed(dict(change.partition("=")[::2] for change in changes or []))
    request = Request(
        name=name,
        paths=[path.absolute() for path in paths],
        settings=settings,
        credits=_read(credits) if credits else "",
        overwrite=overwrite,
    )
    _run(submit(request), json)


@app.command()
def jobs(
    cancel: Annotated[str, typer.Option(metavar="JOB", help="Stop a job, by id or name.")] = "",
    resume: Annotated[
        str, typer.Option(metavar="JOB", help="Go on with it in the background.")
    ] = "",
    discard: Annotated[str, typer.Option(metavar="JOB", help="Delete its unfinished work.")] = "",
    json: JsonOption = False,
) -> None:
    """List the builds; or cancel, resume or discard one."""
    from jobs.folders import all_jobs, find_job
    from jobs.worker import launch

    if cancel:
        find_job(cancel).cancel()
    if resume:
        launch(find_job(resume))
    if discard:
        find_job(discard).discard()
    listed = [
        {"id": job.id, "name": job.request().name}
        | job.status().model_dump(include={"state", "stage", "done", "error"})
        for job in all_jobs()
    ]
    if json:
        print_json(listed)
    else:
        rows = ((each | {"done": f"{each['done']:.0%}"}).values() for each in listed)
        print_table(["id", "name", "state", "stage", "done", ""], map(list, rows))


@app.command()
def bundle(
    name: Annotated[str, typer.Argument(help="The model to copy.")],
    folder: Annotated[Path, typer.Argument(help="Where to put the copy.")],
) -> None:
    """Write a small copy of a model in the form of the bundled one, and score that copy."""
    from jobs.bundling import write_bundle

    for step in write_bundle(open_model(name), folder):
        typer.echo(step, err=True)


def _read(path: Path) -> str:
    with open_text(path) as stream:
        return stream.read().strip()


def _run(job: "Job", json: bool) -> None:
    from rich.console import Console
    from rich.progress import Progress, TimeElapsedColumn

    from jobs.folders import Status
    from jobs.worker import run

    console, told = Console(stderr=True, markup=False, highlight=False, soft_wrap=True), set[str]()
    with Progress(
        *Progress.get_default_columns()[:3], TimeElapsedColumn(), console=console, transient=True
    ) as bar:
        task = bar.add_task("", total=1)

        def watch(status: Status) -> None:
            stage = status.stage if status.state == "running" else "Waiting for another job"
            bar.update(task, description=stage, completed=status.done)
            for line in [*status.notes, *[status.stage] * (not console.is_terminal)]:
                if line and line not in told:
                    told.add(line)
                    console.print(line)

        job.cancel_flag.unlink(missing_ok=True)
        status = run(job, watch)
    if status.state != "done":
        raise UserError(status.error or "The build was stopped. The same command resumes it.")
    name = job.request().name
    if json:
        print_json({"name": name, "notes": status.notes})
    else:
        typer.echo(f"The model {name} is ready.")
