"""Time Hypergraph beside its peers, in one run.

    uv run --group bench benchmarks/speed.py DATA [PART ...] [--sites NAME ...]

DATA is as for quality.py, with each Debian site that is named here fetched by sites.py. The parts are:

sites    `run`, against trafilatura or resiliparse on every core and then scikit-learn
stages   the CPU time of each stage of `run`, and the share that more cores cannot shorten
crawl    crawl and store from nginx, against Scrapy with trafilatura on every core
answers  the quick commands, against starting Python and running one query; and every browse query
counts   the default clustering from counts, against scikit-learn
"""

import argparse
import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import geometric_mean

import peers
from harness import HYPERGRAPH, PEERS, clocked, header, hypergraph, row, source_of, throwaway_server, timed, timed_run
from hypergraph import ClusterOptions, Hypergraph, Subset
from hypergraph.server.connecting import connect
from hypergraph.server.managed import ManagedServer
from hypergraph.topics.selection import select
from hypergraph_cypher.catalogue import browse_queries

SITES = ["dolly", "postgres-whole", "scipy", "linux-whole", "qt-whole", "office-whole"]
PEERS_K = 12


def warm_up(data):
    """The server's compiler, on pages that no part times."""
    for copy in range(2):
        timed_run(data / "django-whole" / "site", "--base-url", f"https://warm-{copy}.example/", "-c", f"warm-{copy}")


def sites(data, names):
    """Hypergraph chooses k, and makes subtopics, names, the plan and the report. The peers are told k."""
    timings = {}
    warm_up(data)
    for name in names:
        ours = timed_run(*source_of(data / name), "-c", name)
        theirs = [
            timed(*PEERS, "pipeline", tool, data / name / "site", PEERS_K) for tool in ("trafilatura", "resiliparse")
        ]
        timings[name] = ours, *theirs
    header(
        "Site",
        "Pages",
        "Report, s",
        "End, s",
        "MB",
        "From a stopped server, s",
        "trafilatura, s",
        "MB",
        "resiliparse, s",
        "Times as fast as trafilatura, to the report",
        "To the end",
        "As resiliparse, to the report",
    )
    ratios = []
    for name, (ours, usual, quick) in timings.items():
        ManagedServer().stop()
        cold = timed_run(*source_of(data / name), "-c", f"{name}-cold")
        ratios.append((usual.seconds / ours.until_file, usual.seconds / ours.seconds, quick.seconds / ours.until_file))
        own = ours.until_file, ours.seconds, round(ours.megabytes), f"{cold.until_file:.1f} and {cold.seconds:.1f}"
        row(name, usual.output.strip(), *own, usual.seconds, round(usual.megabytes), quick.seconds, *ratios[-1])
    row("Geometric mean", *[""] * 8, *map(geometric_mean, zip(*ratios, strict=True)))


def stages(data, names):
    warm_up(data)
    for name in names:
        folder, _, base = source_of(data / name)
        print(timed(sys.executable, Path(__file__).with_name("stages.py"), folder, base).output, end="")


@contextmanager
def nginx(root):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        server = f"server {{ listen 127.0.0.1:{port}; root {root.resolve()}; }}"
        Path(folder, "conf").write_text(
            f"daemon off; master_process off; pid {folder}/pid; events {{}} "
            f"http {{ access_log off; types {{ text/html html; }} {server} }}"
        )
        with subprocess.Popen(["nginx", "-e", f"{folder}/log", "-c", f"{folder}/conf"]) as process:
            time.sleep(0.5)
            try:
                yield f"http://127.0.0.1:{port}/index.html", Path(folder)
            finally:
                process.terminate()


def crawl(data, _):
    with nginx(data / "linux-whole" / "site") as (seed, folder):
        ours = timed(*HYPERGRAPH, "crawl", seed, "--delay", 0, "-c", "crawled")
        peer = timed(*PEERS, "scrapy", seed, folder / "pages.jsonl")
        header("Crawl", "Seconds", "Peak MB", "Scrapy, s", "Scrapy's pages", "Times as fast")
        count = len((folder / "pages.jsonl").read_bytes().splitlines())
        row(
            ours.output.splitlines()[0],
            ours.seconds,
            round(ours.megabytes),
            peer.seconds,
            count,
            peer.seconds / ours.seconds,
        )


def answers(data, _):
    if "crawled" not in [row["name"] for row in hypergraph("collections")]:
        hypergraph("import", *source_of(data / "linux-whole"), "-c", "crawled")
    url = hypergraph("cluster", "-c", "crawled")["clusters"][0]["summary"]["url"]
    os.environ["PEER_PASSWORD"] = ManagedServer().password()
    floor = min(timed(*PEERS, "query", ManagedServer().status().uri).seconds for _ in range(3))
    header("Command, best of 3", "Seconds", f"Times one query's {floor:.2f} s")
    for command in (["show"], ["explain", url], ["similar", url], ["query", "clusters"]):
        seconds = min(timed(*HYPERGRAPH, *command).seconds for _ in range(3))
        row(command[0], seconds, seconds / floor)
    header("Cypher", "First time, s", "Again, s")
    with Hypergraph() as graph:
        for name, query in browse_queries().items():
            parameters = {key: {"url": url, "word": "kernel"}[key] for key in query.required}
            row(name, *(clocked(graph.query, name, parameters)[0] for _ in range(2)))


def counts(data, _):
    header("Set, best of 3", "k given, s", "k chosen, s", "With subtopics, s", "scikit-learn, s", "Times as long")
    for name, k in (("pubmed", 3), ("wikispeedia", 15)):
        hypergraph("import", data / f"{name}.jsonl.gz", "-c", name)
        with closing(connect()) as database:
            selection = select(database, name, Subset())
        variants = ClusterOptions(k=k, flat=True), ClusterOptions(flat=True), ClusterOptions()
        given, chosen, tree = (min(clocked(selection.cluster, one)[0] for _ in range(3)) for one in variants)
        peer = min(clocked(peers.kmeans_of_counts, selection.features.counts.views.words, k)[0] for _ in range(3))
        row(name, given, chosen, tree, peer, given / peer)


PARTS = {part.__name__: part for part in (sites, stages, crawl, answers, counts)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*")
    parser.add_argument("--sites", nargs="+", default=SITES)
    arguments = parser.parse_args()
    with throwaway_server():
        for part in arguments.parts or PARTS:
            PARTS[part](arguments.data, arguments.sites)
