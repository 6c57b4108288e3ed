"""Where shard work runs: in a pool of processes on this machine, or on a Dask cluster."""

import multiprocessing
import os
import signal
import socket
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy  # noqa: F401  (its BLAS has to be loaded before its threads can be limited)
import pyarrow as pa
from threadpoolctl import threadpool_limits

from core.errors import UserError

CONNECT_SECONDS = 10

Width = Callable[[], int]  # how many calls an executor can run at once, as of now


def cores() -> int:
    """Return how many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def open_executor(scheduler: str, threads: int, folder: Path) -> Iterator[tuple[Executor, Width]]:
    """Yield the cluster at an address, whose workers must see `folder`; without one, a pool."""
    if scheduler:
        with _connect(scheduler) as client:
            yield _Cluster(client, folder), lambda: max(1, sum(client.nthreads().values()))
    else:
        pool = local_pool(threads)
        try:
            yield pool, lambda: threads
        finally:
            pool.shutdown(cancel_futures=True)


def local_pool(workers: int) -> Executor:
    """Return a pool of single-threaded processes that end when this one does."""
    most = min(workers, 61) if os.name == "nt" else workers  # Windows can wait on no more
    return ProcessPoolExecutor(most, multiprocessing.get_context("spawn"), _prepare_worker)


def _prepare_worker() -> None:
    threadpool_limits(1)
    pa.set_cpu_count(1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _connect(address: str) -> Any:
    try:
        from distributed import Client, comm
    except ImportError as error:
        raise UserError('A cluster needs Dask: pip install "dask[distributed]"') from error
    try:
        # A Client that fails to start takes long to say so, and prints a traceback as it goes.
        socket.create_connection(comm.get_address_host_port(address), CONNECT_SECONDS).close()
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise UserError(
            f"No Dask scheduler answers at {address}. An address looks like tcp://node1:8786."
        ) from error


class _Cluster(Executor):
    """Dask's executor, which gives a lost worker's calls to the others."""

    def __init__(self, client: Any, folder: Path) -> None:
        self._executor, self._folder = client.get_executor(pure=False), folder

    def submit(self, work: Callable[..., Any], /, *arguments: Any, **named: Any) -> Any:
        # Dask would search lists and tuples among the arguments for tasks, but not a partial.
        call = partial(work, *arguments, **named)
        return self._executor.submit(_on_shared_disk, self._folder, call)


def _on_shared_disk(folder: Path, call: Callable[[], Any]) -> Any:
    if not folder.is_dir():
        raise UserError(f"A worker cannot see {folder}. Put ANNE_HOME on a disk that all share.")
    return call()
