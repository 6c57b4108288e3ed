"""The programs that ours is timed against: gensim, fastText and our own version 0.1.0."""

import io
import json
import os
import subprocess
import sys
import tarfile
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from benchmarks.timing import Measure, run_process

HERE = Path(__file__).parent
PROJECT = HERE.parents[1]
CACHE = user_cache_path("anne-lab-benchmarks")
OLDER_PYTHON = ">=3.11,<3.14"
RELEASE = "26e18f6"  # the commit of version 0.1.0


@cache
def python() -> Path:
    """Return an interpreter that has gensim and fastText. They are installed on first use."""
    uv, folder = [sys.executable, "-m", "uv", "--quiet"], CACHE / "peers"
    create = ["venv", "--no-project", "--allow-existing", "--python", OLDER_PYTHON, folder]
    subprocess.run([*uv, *create], cwd=CACHE.parent, check=True)
    install = ["pip", "install", "--python", folder, "-r", HERE / "requirements.txt"]
    subprocess.run([*uv, *install], cwd=folder, check=True)
    return folder / "bin" / "python"


def run(task: str, **arguments: object) -> Measure:
    """Run one of `tasks`, which times its own work. Its files are given as paths."""
    whole = run_process([python(), HERE / "tasks.py", task, json.dumps(arguments, default=str)])
    return replace(whole, seconds=float(whole.result), result=None)


@dataclass(frozen=True)
class Version:
    """A version of the product, run with today's libraries."""

    code: Path
    module: str

    @classmethod
    def today(cls) -> Version:
        return cls(PROJECT, "anne_lab.cli")

    @classmethod
    def released(cls) -> Version:
        """Take 0.1.0 from the project's history, and make it heed the hold to AVX2 as ours does."""
        if not (code := CACHE / RELEASE).exists():
            archive = subprocess.check_output(["git", "archive", RELEASE], cwd=PROJECT)
            with tarfile.open(fileobj=io.BytesIO(archive)) as files:
                files.extractall(code, filter="data")
            trainer = code / "core" / "analogy" / "anne_training.py"
            held = '_HAS_BFLOAT16 and torch.backends.cpu.get_cpu_capability() == "AVX512" and'
            trainer.write_text(trainer.read_text("utf-8").replace("_HAS_BFLOAT16 and", held))
        return cls(code, "jobs.cli")

    def anne(self, registry: Path, *arguments: str | Path) -> Measure:
        """Run a command. Paths among the arguments must be absolute."""
        command = [sys.executable, "-m", self.module, *arguments]
        return run_process(command, cwd=self.code, env=os.environ | {"ANNE_HOME": str(registry)})
