"""Time Hypergraph beside its peers, in one run.

    uv run --group bench benchmarks/speed.py DATA [PART ...] [--sites NAME ...]

DATA is as for quality.py, with `sites.py DATA linux --whole` too. The parts are:

sites    import and cluster, against trafilatura on every core and scikit-learn
crawl    crawl and store from nginx, against Scrapy with trafilatura
answers  the quick commands, against starting Python and running one query; and every browse query
counts   the default clustering from counts, against scikit-learn
kernel   one k-means iteration, against scikit-learn's
scale    every feature by CLI and library on 1,000, 10,000 and 100,000 generated pages
million  the clustering layer alone on 100,000 and 1,000,000 generated pages
"""

import argparse
import csv
import os
import resource
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

import generate
import peers
from harness import HYPERGRAPH, PEERS, clocked, header, hypergraph, row, source_of, throwaway_server, timed
from hypergraph import ClusterOptions, Hypergraph, Subset
from hypergraph.clustering import cluster, scores
from hypergraph.clustering.kmeans.toric import ToricKMeans, random_start
from hypergraph.clustering.matrices import unit
from hypergraph.clustering.partitions import cluster_sums
from hypergraph.clustering.torus import Torus
from hypergraph.clustering.weighting import tf_idf
from hypergraph.model.views import WORDS_ONLY, Views
from hypergraph.server.connecting import connect
from hypergraph.server.managed import ManagedServer
from hypergraph.topics.selection import select
from hypergraph_cypher.catalogue import browse_queries


def sites(data, names):
    for copy in range(2):  # warm the server's JIT on pages that it will not see again
        hypergraph(
            "import", data / names[0] / "site", "--base-url", f"https://warm-{copy}.example/", "-c", f"warm-{copy}"
        )
        hypergraph("cluster")
    header("Site", "Import, s", "Cluster, s", "Peak MB", "Peer, s", "Peer's MB", "Times as fast")
    for name in names:
        k = len({page["label"] for page in csv.DictReader((data / name / "labels.csv").read_text().splitlines())})
        stored = timed(*HYPERGRAPH, "import", *source_of(data / name), "-c", name)
        clustered = timed(*HYPERGRAPH, "cluster", "-k", k)
        peer = timed(*PEERS, "pipeline", data / name / "site", k)
        peak = round(max(stored.megabytes, clustered.megabytes))
        row(
            name,
            stored.seconds,
            clustered.seconds,
            peak,
            peer.seconds,
            round(peer.megabytes),
            peer.seconds / (stored.seconds + clustered.seconds),
        )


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


def kernel(*_):
    """Both run to convergence (scikit-learn for 20 iterations at most) from one random partition, with their set-up counted."""
    from sklearn.cluster import KMeans

    words = tf_idf(generate.generate(100_000)[0])
    header("k", "Iterations", "ms each", "scikit-learn's", "ms each", "Times as fast")
    for k in (8, 32, 128):
        start = random_start(words.shape[0], k, np.random.default_rng(0))
        seconds, result = clocked(
            ToricKMeans(Torus(Views(words, words[:, :0], words[:, :0]))).improve, start, WORDS_ONLY
        )
        peer = KMeans(k, init=unit(cluster_sums(words, start).T.copy()), n_init=1, max_iter=20, tol=0)
        ours, theirs = seconds / (len(result.objectives) - 1), clocked(peer.fit, words)[0] / peer.n_iter_
        row(k, len(result.objectives) - 1, 1000 * ours, peer.n_iter_, 1000 * theirs, theirs / ours)


def scale(*_):
    header("Pages", "Feature", "CLI, s", "Peak MB", "Library, s")
    for pages in (1_000, 10_000, 100_000):
        with tempfile.TemporaryDirectory() as folder, Hypergraph() as graph:
            generate.write(pages, file := Path(folder, f"generated-{pages}.jsonl"))
            url, out = f"https://generated-{pages}-0.example/7", Path(folder, "out")
            features = {
                "import": ([file], None),
                "cluster": ([], None),
                "report": (["-o", out], None),
                "export": (["-o", out], None),
                "evaluate": ([], graph.evaluate),
                "show": ([], graph.show),
                "explain": ([url], lambda url=url: graph.explain(url)),
                "similar": ([url], lambda url=url: graph.similar(url)),
                "audit": (["conflicts"], lambda: graph.audit(kinds=["conflicts"])),
                "assign": ([], graph.assign),
            }
            for name, (arguments, call) in features.items():
                timing = timed(*HYPERGRAPH, name, *arguments)
                row(pages, name, timing.seconds, round(timing.megabytes), clocked(call)[0] if call else "")
            row(pages, f"NMI with k chosen: {graph.evaluate().nmi:.3f}", "", "", "")
            timing = timed(*HYPERGRAPH, "delete", "-c", file.stem, "--yes")
            row(pages, "delete", timing.seconds, round(timing.megabytes), "")


def million(*_):
    header("Pages", "Seconds", "Peak MB", "NMI")
    for pages in (100_000, 1_000_000):
        print(
            timed(
                sys.executable,
                "-c",
                f"import sys; sys.path[0] = {str(Path(__file__).parent)!r}; import speed; speed.layer_alone({pages})",
            ).output,
            end="",
        )


def layer_alone(pages):
    words, links, truth = generate.generate(pages)
    seconds, result = clocked(cluster, *generate.views(words, links), options=ClusterOptions(k=20))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000
    row(pages, seconds, peak, f"{scores.nmi(scores.confusion(result.labels, truth)):.3f}")


PARTS = {part.__name__: part for part in (sites, crawl, answers, counts, kernel, scale, million)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*")
    parser.add_argument("--sites", nargs="+", default=["cpp", "qt", "linux", "ghc", "statsmodels"])
    arguments = parser.parse_args()
    with throwaway_server():
        for part in arguments.parts or PARTS:
            PARTS[part](arguments.data, arguments.sites)
