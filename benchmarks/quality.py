"""Compare the default method with its peers on labelled sets.

    uv run --group bench benchmarks/quality.py DATA [NAME ...] [--ablation]

DATA holds JSONL files whose pages have a `label`, and folders with a `site` and a `labels.csv`, as sites.py makes them.
Hypergraph imports all of a set, and is scored on its labelled pages. The peers get only those, with their links, k, and
Hypergraph's word counts. Where a site has a `listings.txt`, they also run on trafilatura's text, and the better counts.

Two kinds of set are scored differently. One whose pages have a `query` is search results: each query is clustered
alone, without k. DATA/purity_samples.json lists samples of the set whose pages have a `category`.
"""

import argparse
import json
import tempfile
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from pathlib import Path
from urllib.parse import unquote

import numpy as np
from sklearn import metrics
from sklearn.feature_extraction import DictVectorizer
from sklearn.metrics.cluster import contingency_matrix

import peers
from ablation import print_ablation
from harness import clocked, header, row, source_of, throwaway_server
from hypergraph import ClusterOptions, EmOptions, Hypergraph, Subset, as_json
from hypergraph.graph.pages import texts_of
from hypergraph.parsing.counting import count_words
from hypergraph.server.connecting import connect
from labelled import SEEDS, LabelledSet, rows_of, sets_in


def found_in(run, urls):
    """A page that was left out is a cluster of its own."""
    numbers = {unquote(url): cluster["number"] for cluster in run["clusters"] for url in cluster["pages"]}
    return [numbers.get(unquote(url), -place) for place, url in enumerate(urls)]


def trafilatura_counts(data, rows):
    """Of the titles and trafilatura's text, with Hypergraph's segmenting, stop words and stems."""
    folder, _, base = source_of(data.path)
    pages = [data.selection.features.pages[row] for row in rows]
    with ProcessPoolExecutor() as pool:
        texts = pool.map(peers.extract, [folder / data.urls[row].removeprefix(base) for row in rows], chunksize=16)
    bags = [defaultdict(int) for _ in pages]
    for bag, page, text in zip(bags, pages, texts, strict=True):
        words = count_words(page.title, text, page.language).words
        for stem, count in zip(words.stems, words.counts, strict=True):
            bag[stem] += count
    counts = DictVectorizer().fit_transform(bags)
    return counts[:, counts.getnnz(axis=0) > 1]


def peer_scores(data):
    """Of scikit-learn, of the same after smoothing, and of Leiden."""
    rows = [row for row, url in enumerate(data.urls) if url in data.labels]
    features, urls = data.selection.features, [data.urls[row] for row in rows]
    out_links, links = features.out_links.counts[rows], features.links[rows][:, rows]

    def scores(words, seed):
        points = peers.embedded(words, seed)
        partitions = (
            peers.kmeans(points, data.k, seed),
            peers.kmeans(peers.smoothed(points, out_links), data.k, seed),
            peers.leiden(peers.neighbour_graph(points, links), data.k, seed),
        )
        return [data.nmi(urls, partition) for partition in partitions]

    texts = [features.words.counts[rows], *([trafilatura_counts(data, rows)] if data.listings is not None else [])]
    return np.max([np.mean([scores(words, seed) for seed in SEEDS], axis=0) for words in texts], axis=0)


def compare(data, with_bertopic):
    ours = data.score(k=data.k), data.score(), data.score(k=data.k, weights=(1, 0, 0))
    row(data.name, len(data.labels), data.k, *(f"{score:.3f}" for score in (*ours, *peer_scores(data))))
    if with_bertopic:
        keys = [page.key for page in data.selection.features.pages]
        with closing(connect()) as database:
            texts = [f"{page.title}\n{page.text}" for page in texts_of(database, data.selection.collection, keys, 4000)]
        score = np.mean([data.nmi(data.urls, found) for found in peers.bertopic(texts, data.k, SEEDS)])
        row(f"{data.name}, BERTopic", len(data.labels), data.k, f"{score:.3f}", *[""] * 5)


def page_kinds(graph, sites):
    header("Site", "Listings", "Of those, members", "Summaries", "Labelled", "Of those, set aside")
    for site in sites:
        run = graph.cluster(site.name)
        members = {unquote(url) for cluster in run.clusters for url in cluster.pages}
        summaries = {unquote(cluster.summary.url) for cluster in run.clusters}
        listings = (len(site.listings), len(site.listings & members), len(site.listings & summaries))
        row(site.name, *listings, len(site.labels), len(site.labels.keys() - members))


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


def main(data, names, bertopic, ablation):
    sets = sets_in(data)
    keys = {name: set() if path.is_dir() else next(rows_of(path)).keys() for name, path in sets.items()}
    chosen = names or [*sets, "purity"]
    with throwaway_server(), Hypergraph() as graph:
        for name in chosen:
            if name == "purity" and (data / "purity_samples.json").exists():
                categorised = next(sets[name] for name in sets if "category" in keys[name])
                purity_samples(graph, categorised, json.loads((data / "purity_samples.json").read_text()))
            elif "query" in keys.get(name, ()):
                search_results(graph, sets[name])
        header("Set", "Pages", "k", "Hypergraph", "k chosen", "Words only", "scikit-learn", "Smoothed", "Leiden")
        imported = []
        for name in chosen:
            if name in sets and "query" not in keys[name]:
                imported.append(LabelledSet.imported(name, sets[name]))
                compare(imported[-1], name in bertopic)
        if sites := [one for one in imported if one.listings is not None]:
            page_kinds(graph, sites)
        if ablation:
            print_ablation(imported)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument(
        "--bertopic", nargs="+", default=[], metavar="NAME", help="sets with real text; needs the bertopic package"
    )
    parser.add_argument("--ablation", action="store_true", help="also leave out each step of the method in turn")
    main(**vars(parser.parse_args()))
