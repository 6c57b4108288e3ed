import os
import socket

import psutil
import pytest
from distributed import Client, LocalCluster

from core.errors import UserError
from jobs import executors, tracking
from jobs.folders import submit
from jobs.records import Request
from jobs.worker import run


@pytest.fixture(scope="module")
def client():
    """A scheduler and two worker processes, on loopback."""
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as connected:
        yield connected


def test_a_cluster_counts_as_one_machine_does_even_when_it_loses_a_worker(
    client, treebank, small, registry, contents, monkeypatch
):
    monkeypatch.setattr(tracking, "SECONDS_PER_SAVE", 0)
    asked = {"paths": [treebank], "settings": small}
    assert run(submit(Request(name="local", **asked))).state == "done"
    workers, killed = client.run(os.getpid), []

    def kill_a_busy_worker(status):
        busy = [address for address, tasks in client.processing().items() if tasks]
        if busy and not killed:
            killed.append(status.stage)
            psutil.Process(workers[busy[0]]).kill()

    for name, watcher in {"whole": lambda _: None, "broken": kill_a_busy_worker}.items():
        monkeypatch.setattr("core.progress.SECONDS_PER_PULSE", 0.005)
        status = run(
            submit(Request(name=name, scheduler=client.scheduler.address, **asked)), watcher
        )
        assert status.state == "done", status.error
        assert contents(registry / name) == contents(registry / "local")
    assert killed == ["Parsing"]


def test_a_worker_that_cannot_see_the_registry_says_so(client, tmp_path):
    opened = executors.open_executor(client.scheduler.address, 1, tmp_path / "elsewhere")
    with opened as (executor, _), pytest.raises(UserError, match="cannot see"):
        executor.submit(abs, 1).result()


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:{}", "nonsense://127.0.0.1:{}"])
def test_a_wrong_address_is_a_message(address, tmp_path):
    with socket.socket() as deaf, pytest.raises(UserError, match="No Dask scheduler answers"):
        deaf.bind(("127.0.0.1", 0))
        executors.open_executor(address.format(deaf.getsockname()[1]), 1, tmp_path).__enter__()
