"""The `anne` command. Each module holds the commands of one activity."""

import gc
import io
import sys

from core.errors import UserError
lazy from anne_lab.cli.commands import app


def main() -> None:
    """Run a command. A user's mistake is one message on standard error."""
    # Imports make objects by the hundred thousand and no garbage. Looking for some after every
    # 700, as Python does by default, takes a fifth of a short command's time.
    gc.set_threshold(20_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # Windows would write files in a code page
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app()
    except (UserError, OSError) as error:
        sys.exit(str(error))
    finally:
        if "torch" not in sys.modules:  # its GPU build prints a list of all that is left
            gc.freeze()  # there is no point in collecting on the way out
