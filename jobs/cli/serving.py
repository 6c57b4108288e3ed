"""`anne serve`."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from core.registry.home import home

app = typer.Typer()

DASHBOARD = Path(__file__).parents[2] / "dashboard"
LOCAL_NAMES = ("localhost", "127.0.0.1")


@app.command()
def serve(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="By default 8501.")] = None,
    share: Annotated[
        bool, typer.Option("--share", help="Let others on your network in, read-only.")
    ] = False,
    read_only: Annotated[
        bool,
        typer.Option(
            "--read-only", help="Read-only on this computer: to rehearse, or behind a proxy."
        ),
    ] = False,
) -> None:
    """Open the dashboard, from any folder."""
    # Streamlit finds .streamlit/ in the working folder (a clone) or beside the script (a wheel).
    command = [sys.executable, "-m", "streamlit", "run", str(DASHBOARD / "app.py")]
    command += flags(port, share, read_only)
    environment = os.environ | {"ANNE_HOME": str(home())}
    if share or read_only:
        environment["ANNE_READ_ONLY"] = "1"
        typer.echo("The dashboard is read-only. Visitors can query all of your models.", err=True)
    if share:
        typer.echo("Give the room the Network URL below. Ctrl+C stops sharing.", err=True)
    with suppress(KeyboardInterrupt):
        raise typer.Exit(subprocess.call(command, cwd=DASHBOARD.parent, env=environment))  # noqa: S603


def flags(port: int | None, share: bool, read_only: bool) -> list[str]:
    """Return what Streamlit is told, over and above .streamlit/config.toml."""
    chosen = [f"--server.port={port}"] if port else []
    if share or read_only:
        # Uploads are held in memory, and a table is the most that a visitor can use.
        chosen += ["--server.maxUploadSize=50", "--client.showErrorDetails=none"]
    else:
        # A web page cannot then reach the dashboard by pointing its own name at this computer.
        chosen += [f"--server.allowedHosts={name}" for name in LOCAL_NAMES]
    return [*chosen, f"--server.address={'0.0.0.0' if share else '127.0.0.1'}"]  # noqa: S104
