"""Shard work on a Dask cluster, whose workers share the registry's disk."""

import socket
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker
from distributed.comm.addressing import get_address_host_port
from distributed.comm.core import CommClosedError

from core.errors import UserError

CONNECT_SECONDS = 10


class Cluster(Executor):
    """Dask's executor, which gives a lost worker's calls to the others."""

    def __init__(self, client: Any, folder: Path) -> None:
        self._client, self._folder = client, folder
        self._executor = client.get_executor(pure=False)

    def submit(self, work: Callable[..., Any], /, *arguments: Any, **named: Any) -> Any:
        # Dask would search lists and tuples among the arguments for tasks, but not a partial.
        call = partial(work, *arguments, **named)
        return self._executor.submit(_on_shared_disk, self._folder, call)

    def width(self) -> int:
        """Return how many calls the workers that have joined so far can run at once."""
        return max(1, int(sum(self._client.nthreads().values())))


@contextmanager
def connect(address: str, folder: Path) -> Iterator[Cluster]:
    """Yield the cluster at an address. Its workers must see `folder`."""
    with _client(address) as client:
        try:
            yield Cluster(client, folder)
        except KilledWorker as error:
            raise UserError(
                "Workers died on one shard again and again. Give each more memory."
            ) from error
        except Exception as error:
            if client.status == "running" and not isinstance(
                error, CancelledError | CommClosedError
            ):
                raise
            raise UserError(
                f"The scheduler at {address} is gone. Finished work is kept."
            ) from error


def _client(address: str) -> Any:
    try:
        # A Client that fails to start takes long to say so, and prints a traceback as it goes.
        socket.create_connection(get_address_host_port(address), CONNECT_SECONDS).close()
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise UserError(
            f"No Dask scheduler answers at {address}. An address looks like tcp://node1:8786."
        ) from error


def _on_shared_disk(folder: Path, call: Callable[[], Any]) -> Any:
    if not folder.is_dir():
        raise UserError(f"A worker cannot see {folder}. Put ANNE_HOME on a disk that all share.")
    return call()
