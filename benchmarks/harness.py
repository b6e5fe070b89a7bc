"""What the benchmarks share: a throwaway home, and timing a command with its peak memory."""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from hypergraph.server.managed import ManagedServer

HYPERGRAPH = [sys.executable, "-P", "-m", "hypergraph_cli"]
PEERS = [sys.executable, Path(__file__).with_name("peers.py")]


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    output: str
    until_file: float | None  # seconds


@contextmanager
def throwaway_server(*, started=True):
    """A managed server of its own, so that a benchmark never touches stored work."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["HYPERGRAPH_HOME"] = home
        os.environ.pop("NEO4J_URI", None)
        server = ManagedServer()
        if started:
            server.start()
        try:
            yield server
        finally:
            server.stop()


def timed(*command, file: Path | None = None) -> Timing:
    """The memory is that of the command and its child processes, and for Hypergraph that of the server too."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = psutil.Popen(list(map(str, command)), stdout=output, stderr=errors)
        server = ManagedServer().status().pid if "hypergraph_cli" in command else None
        peak = polls = 0
        until_file = None
        family = {process}
        while process.poll() is None:
            with suppress(psutil.Error):
                if not polls % 50:
                    family = {process, *process.children(recursive=True)}
                    family |= {psutil.Process(server)} if server and psutil.pid_exists(server) else set()
                peak = peak if polls % 10 else max(peak, sum(member.memory_info().rss for member in family))
            if file and not until_file and file.exists():
                until_file = time.perf_counter() - start
            polls += 1
            time.sleep(0.01)
        seconds = time.perf_counter() - start
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            raise subprocess.SubprocessError(errors.read())
        return Timing(seconds, peak / 1e6, output.read(), file and (until_file or seconds))


def timed_run(*arguments, command=HYPERGRAPH) -> Timing:
    """`until_file` is the time to its report."""
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.html")
        return timed(*command, "run", *arguments, "-o", report, file=report)


def hypergraph(*arguments):
    return json.loads(timed(*HYPERGRAPH, *arguments, "--json").output)


def source_of(path: Path) -> list:
    """The arguments that import a JSONL file, or a folder that holds a `site` and perhaps its URL in `base.txt`."""
    if not path.is_dir():
        return [path]
    base = path / "base.txt"
    return [path / "site", "--base-url", base.read_text().strip() if base.exists() else f"https://{path.name}.example/"]


def clocked(work, *arguments, **options):
    start = time.perf_counter()
    result = work(*arguments, **options)
    return time.perf_counter() - start, result


def row(*cells) -> None:
    print(
        "| " + " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |", flush=True
    )


def header(*cells) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))
