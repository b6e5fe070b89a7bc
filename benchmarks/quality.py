"""Compare the default method with scikit-learn and Leiden on labelled sets.

    uv run --group bench benchmarks/quality.py DATA [NAME ...]

DATA holds sites made by sites.py, and JSONL files whose pages have a `label`. Hypergraph runs through its CLI and
Neo4j; the peers get the same word counts and links. Figures are means over seeds 0 to 2, with k given except for
Leiden and "k chosen". Times are of the clustering alone, from counts.

Two kinds of set are scored differently. One whose pages have a `query` is search results: each query is clustered
alone, without k. DATA/purity_samples.json lists samples of the set whose pages have a `category`.
"""

import argparse
import csv
import gzip
import json
import tempfile
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from urllib.parse import unquote

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn import metrics
from sklearn.metrics.cluster import contingency_matrix

import peers
from harness import clocked, header, hypergraph, row, source_of, throwaway_server
from hypergraph import ClusterOptions, EmOptions, Hypergraph, Subset
from hypergraph.graph.pages import texts_of
from hypergraph.model.serialising import as_json
from hypergraph.server.connecting import connect
from hypergraph.topics.selection import select

SEEDS = range(3)


def rows_of(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        yield from map(json.loads, file)


def labels_of(path):
    pages = csv.DictReader((path / "labels.csv").read_text().splitlines()) if path.is_dir() else rows_of(path)
    return {unquote(page["url"]): page["label"] for page in pages}


def found_in(run, urls):
    """A page that was left out is a cluster of its own."""
    numbers = {unquote(url): cluster["number"] for cluster in run["clusters"] for url in cluster["pages"]}
    return [numbers.get(unquote(url), -place) for place, url in enumerate(urls)]


def scored(truth, partitions):
    def accuracy(truth, found):
        table = contingency_matrix(truth, found)
        return table[linear_sum_assignment(-table)].sum() / len(truth)

    measures = (metrics.normalized_mutual_info_score, metrics.adjusted_rand_score, accuracy)
    return " / ".join(f"{np.mean([measure(truth, found) for found in partitions]):.3f}" for measure in measures)


def labelled_set(path, name, with_bertopic):
    hypergraph("import", *source_of(path), "-c", name)
    with closing(connect()) as database:
        selection = select(database, name, Subset())
        keys = [page.key for page in selection.features.pages]
        texts = texts_of(database, selection.collection, keys, 4000) if name in with_bertopic else []
    counts, urls, labels = selection.features.counts, [page.url for page in selection.features.pages], labels_of(path)
    truth = [labels[unquote(url)] for url in urls]
    k = len(set(truth))

    def ours(*options):
        return scored(
            truth, [found_in(hypergraph("cluster", "-c", name, "--seed", seed, *options), urls) for seed in SEEDS]
        )

    our_time, choosing_time = (clocked(selection.cluster, ClusterOptions(k=given))[0] for given in (k, None))
    kmeans_times, kmeans = zip(
        *(clocked(peers.kmeans_of_counts, counts.views.words, k, seed) for seed in SEEDS), strict=True
    )
    leiden_times, leiden = zip(*(clocked(peers.leiden, counts.links, seed) for seed in SEEDS), strict=True)
    times = " / ".join(f"{seconds:.2f}" for seconds in (our_time, choosing_time, min(kmeans_times), min(leiden_times)))
    row(name, len(urls), k, ours("-k", k), ours(), scored(truth, kmeans), scored(truth, leiden), times)
    if texts:
        seconds, found = clocked(list, peers.bertopic([f"{page.title}\n{page.text}" for page in texts], k, SEEDS))
        row(f"{name}, BERTopic", len(urls), k, scored(truth, found), "", "", "", f"{seconds:.0f} for all seeds")
    if name == "webkb4":  # its labels are page roles, while its links follow universities
        row(f"{name}, `--weights 1,0,0`", len(urls), k, ours("-k", k, "--weights", "1,0,0"), "", "", "", "")


def runs_of(graph, pages, subset, variants):
    """Cluster the pages alone in the graph, once for each of the options in `variants`."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "sample.jsonl").write_text("".join(json.dumps(page) + "\n" for page in pages))
        name = graph.add(Path(folder, "sample.jsonl")).collection
    runs = [clocked(graph.cluster, name, options, subset) for options in variants]
    graph.delete_collection(name)
    return [(seconds, found_in(as_json(run), [page["url"] for page in pages])) for seconds, run in runs]


def search_results(graph, path):
    queries = defaultdict(list)
    for page in rows_of(path):
        queries[page["query"]].append(page)
    scores = []
    for query, pages in queries.items():
        truth = np.array([page["label"] for page in pages])
        for _, found in runs_of(
            graph, pages, Subset(ignore_words=query), [ClusterOptions(seed=seed) for seed in SEEDS]
        ):
            scores.append(metrics.adjusted_rand_score(truth[truth != ""], np.array(found)[truth != ""]))
    print(f"\n{path.name}: mean ARI {np.mean(scores):.3f} over {len(queries)} queries")


def purity_samples(graph, path, samples):
    pages = {page["url"]: page for page in rows_of(path)}
    methods = {
        "default": {},
        "EM": {"method": "em"},
        "EM, `--em-sharpen 1`": {"method": "em", "em": EmOptions(sharpen=1)},
    }
    header("Categories", *(f"{name}: purity, seconds" for name in methods))
    for k, lists in samples.items():
        results = defaultdict(list)
        variants = [
            (name, ClusterOptions(k=int(k), seed=seed, **more)) for name, more in methods.items() for seed in SEEDS
        ]
        for urls in lists:
            runs = runs_of(graph, [pages[url] for url in urls], Subset(), [options for _, options in variants])
            for (name, _), (seconds, found) in zip(variants, runs, strict=True):
                table = contingency_matrix([pages[url]["category"] for url in urls], found)
                results[name].append((table.max(axis=0).sum() / len(urls), seconds))
        row(k, *("{:.3f}, {:.2f}".format(*np.mean(results[name], axis=0)) for name in methods))


def main(data, names, bertopic):
    sets = {
        path.name.partition(".")[0]: path
        for path in sorted([*data.glob("*.jsonl*"), *(f.parent for f in data.glob("*/labels.csv"))])
    }
    keys = {name: set() if path.is_dir() else next(rows_of(path)).keys() for name, path in sets.items()}
    chosen = names or [*sets, "purity"]
    with throwaway_server(), Hypergraph() as graph:
        for name in chosen:  # these first, while the graph holds nothing else that links to their pages
            if name == "purity" and (data / "purity_samples.json").exists():
                categorised = next(sets[name] for name in sets if "category" in keys[name])
                purity_samples(graph, categorised, json.loads((data / "purity_samples.json").read_text()))
            elif "query" in keys.get(name, ()):
                search_results(graph, sets[name])
        header("Set", "Pages", "k", "Hypergraph", "k chosen", "scikit-learn", "Leiden", "Seconds, in that order")
        for name in chosen:
            if name in sets and "query" not in keys[name]:
                labelled_set(sets[name], name, bertopic)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument(
        "--bertopic", nargs="+", default=[], metavar="NAME", help="sets with real text; needs the bertopic package"
    )
    main(**vars(parser.parse_args()))
