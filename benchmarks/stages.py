"""The time of each stage of one `run`, up to its report. `speed.py stages` calls this, on a server that is running.

    uv run benchmarks/stages.py FOLDER BASE_URL

More cores shorten only what the workers and the command's other threads do. So a stage cannot take less than its wall
time without their share of it, nor less than the CPU time of the command's main thread.
"""

import gc
import os
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import psutil

from harness import header, row
from hypergraph import Hypergraph
from hypergraph.server.managed import ManagedServer


class Times(NamedTuple):
    wall: float
    main: float
    others: float  # the other threads, and the workers
    server: float


class Stopwatch:
    """A Progress that notes the times whenever the stage changes."""

    def __init__(self):
        self._own, self._server = psutil.Process(), psutil.Process(ManagedServer().status().pid)
        self._workers = {}
        self.stages = {}
        self._stage = "Starting"
        self._before = Times(self._own.create_time(), 0, 0, self._now().server)

    def __call__(self, stage, done=0, total=None):
        if stage != self._stage:
            now = self._now()
            self.stages[self._stage] = Times(*(late - early for late, early in zip(now, self._before, strict=True)))
            self._stage, self._before = stage, now

    def _now(self):
        self._workers |= {worker.pid: sum(worker.cpu_times()[:2]) for worker in self._own.children()}
        others = time.process_time() - time.thread_time() + sum(self._workers.values())
        return Times(time.time(), time.thread_time(), others, sum(self._server.cpu_times()[:2]))


def main(folder, base_url):
    gc.set_threshold(100_000)  # as the command line does
    watch = Stopwatch()
    with Hypergraph(progress=watch) as graph, tempfile.TemporaryDirectory() as scratch:
        graph.run(
            folder,
            base_url=base_url,
            collection=f"stages-{os.getpid()}",
            report=Path(scratch, "report.html"),
            on_result=lambda result: isinstance(result, Path) and watch("The rest"),
        )
    stages = dict(watch.stages)
    stages.pop("The rest", None)
    floors = [min(max(one.wall - one.others / os.process_cpu_count(), one.main), one.wall) for one in stages.values()]
    header(base_url, "Wall, s", "Main thread", "Other threads and workers", "Server", "At least")
    for (stage, times), floor in zip(stages.items(), floors, strict=True):
        row(stage, *times, floor)
    wall = sum(one.wall for one in stages.values())
    row("All", *map(sum, zip(*stages.values(), strict=True)), f"{sum(floors):.2f}, or {sum(floors) / wall:.0%}")


if __name__ == "__main__":
    main(*sys.argv[1:])
