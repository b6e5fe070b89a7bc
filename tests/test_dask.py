"""Real schedulers and worker processes."""

import subprocess
import sys
import time
from contextlib import closing

import numpy as np
import psutil
import pytest
from distributed import Client, LocalCluster

from hypergraph import ClusterOptions, CrawlOptions, Hypergraph, HypergraphError
from hypergraph.clustering import cluster
from hypergraph.parallel.dask import DaskWorkers
from samples import EXAMPLE, exported, hub
from test_clustering import topics


@pytest.fixture(scope="module")
def dask():
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as local,
        Client(local) as client,
    ):
        yield client


def test_pages_are_parsed_and_clustered_on_the_workers(dask, graph):
    before = dask.run(lambda dask_worker: dask_worker.state.executed_count)
    with Hypergraph(scheduler=dask.scheduler.address) as remote:
        remote.add(EXAMPLE, collection="remote")
        parsed = dask.run(lambda dask_worker: dask_worker.state.executed_count)
        run = remote.cluster()
    assert (
        sum(before.values())
        < sum(parsed.values())
        < sum(dask.run(lambda dask_worker: dask_worker.state.executed_count).values())
    )
    graph.add(EXAMPLE, collection="local")
    assert exported(graph, "remote") == exported(graph, "local")
    assert graph.cluster().clusters == run.clusters


def test_losing_a_worker_half_way_does_not_change_the_result(dask, monkeypatch):
    monkeypatch.setattr("hypergraph.clustering.kmeans.toric.SHARD_PAGES", 300)
    views, _ = topics([400, 400, 400], length=12, focus=0.4)
    options = ClusterOptions(k=3, method="paper", weights=(0.8, 0.1, 0.1))

    class Unlucky(DaskWorkers):
        fetches = 0

        def fetch(self, handles):
            self.fetches += 1
            if self.fetches == 4:
                held = dask.has_what()
                self.victim = psutil.Process(
                    dask.run(lambda: psutil.Process().pid)[max(held, key=lambda worker: len(held[worker]))]
                )
                self.victim.kill()
            return super().fetch(handles)

    workers = Unlucky(dask.scheduler.address)
    try:
        assert np.array_equal(
            cluster(*views, options=options, workers=workers).labels, cluster(*views, options=options).labels
        )
    finally:
        workers.close()
    assert not workers.victim.is_running()


@pytest.fixture
def doomed(tmp_path, monkeypatch):
    """A scheduler and one worker that nothing restarts: their address, and their processes by name."""
    monkeypatch.setattr("hypergraph.parallel.dask.GRACE_SECONDS", 3)
    contact = tmp_path / "scheduler.json"
    options = {"scheduler": ["--port", "0", "--dashboard-address", "127.0.0.1:0"], "worker": ["--no-nanny"]}
    common = ["--host", "127.0.0.1", "--no-dashboard", "--scheduler-file", contact]
    processes = {
        name: subprocess.Popen([sys.executable, "-m", "dask", name, *common, *own], stderr=subprocess.DEVNULL)
        for name, own in options.items()
    }
    try:
        with Client(scheduler_file=str(contact), timeout=60, set_as_default=False) as client:
            client.wait_for_workers(1, timeout=60)
            address = client.scheduler.address
        yield address, processes
    finally:
        for process in processes.values():
            process.kill()
            process.wait()


LOSSES = pytest.mark.parametrize(
    ("victim", "cause"), [("worker", "lost its last worker.*dask worker"), ("scheduler", "scheduler at .* has stopped")]
)


@LOSSES
def test_losing_the_cluster_ends_a_crawl_and_an_import_with_the_cause(victim, cause, doomed, cypher, serve, caplog):
    address, processes = doomed
    with Hypergraph(scheduler=address) as graph:
        graph.add(EXAMPLE / "god")
        processes[victim].kill()
        with pytest.raises(HypergraphError, match=cause):
            graph.add(serve(hub("/a")).url, crawl=CrawlOptions(delay=0))
        with pytest.raises(HypergraphError, match=cause):
            graph.add(EXAMPLE / "planet")
    assert ("Waiting 3 s" in caplog.text) == (victim == "worker")


@LOSSES
def test_losing_the_cluster_ends_a_clustering_with_the_cause(victim, cause, doomed):
    address, processes = doomed

    class Unlucky(DaskWorkers):
        def fetch(self, handles):
            unfinished = self.run(time.sleep, 60)
            processes[victim].kill()
            return super().fetch([*handles, unfinished])

    views, _ = topics([40, 40, 40])
    with closing(Unlucky(address)) as workers, pytest.raises(HypergraphError, match=cause):
        cluster(*views, options=ClusterOptions(k=3, method="paper"), workers=workers)


def test_the_only_worker_may_be_restarted(caplog):
    with (
        LocalCluster(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as local,
        closing(DaskWorkers(local.scheduler_address)) as workers,
    ):
        local.scale(0)
        while local.scheduler.workers:
            time.sleep(0.05)
        result = workers.executor.submit(abs, -1)
        while "no workers left" not in caplog.text and not result.done():
            time.sleep(0.05)
        local.scale(1)
        assert result.result() == 1
