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


@app.command()
def serve(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="By default 8501.")] = None,
) -> None:
    """Open the dashboard, from any folder."""
    # Streamlit finds .streamlit/ in the working folder (a clone) or beside the script (a wheel).
    command = [sys.executable, "-m", "streamlit", "run", str(DASHBOARD / "app.py")]
    command += [f"--server.port={port}"] if port else []
    environment = os.environ | {"ANNE_HOME": str(home())}
    with suppress(KeyboardInterrupt):
        raise typer.Exit(subprocess.call(command, cwd=DASHBOARD.parent, env=environment))  # noqa: S603
