"""A real scheduler with two worker processes."""

import numpy as np
import psutil
import pytest
from distributed import Client, LocalCluster

from hypergraph import ClusterOptions, Hypergraph
from hypergraph.clustering import cluster
from hypergraph.remote import DaskWorkers
from samples import EXAMPLE, exported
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
    assert graph.add(EXAMPLE, collection="local").unchanged == 36
    assert exported(graph, "remote") == exported(graph, "local")
    assert graph.cluster().clusters == run.clusters


def test_losing_a_worker_half_way_does_not_change_the_result(dask, monkeypatch):
    monkeypatch.setattr("hypergraph.clustering.kmeans.SHARD_PAGES", 300)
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
