"""The tree of topics on real sets: its leaves, its names, how it lasts, and what it costs.

    uv run --group bench benchmarks/tree.py DATA NAME ... [--growing NAME ...]

DATA is as quality.py takes it. The leaves are scored on the sets whose pages have a `category`.
"""

import argparse
import random
import shutil
import tempfile
from collections import Counter
from pathlib import Path
from statistics import median
from urllib.parse import unquote

from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics import normalized_mutual_info_score

import peers
from harness import HYPERGRAPH, header, row, source_of, throwaway_server, timed
from hypergraph import ClusterOptions, Hypergraph
from hypergraph.parsing.words import stemmer_for, tokenize
from labelled import LabelledSet, rows_of, sets_in

MATCH = 0.6  # of each other's labelled pages, that a topic and a category must hold


def stems(text):
    return {stemmer_for("en")(token) or token for token in tokenize(text.replace("_", " "))} - {"and", "of", "the"}


def names(run, labels):
    """For each category that a topic matches: it, and the name of the topic that matches it best."""
    sizes, best = Counter(labels.values()), {}
    for topic in run.topics:
        inside = Counter(labels[url] for url in map(unquote, topic.pages) if url in labels)
        for label, shared in inside.most_common(1):
            share = shared / max(inside.total(), sizes[label])
            if share >= MATCH and share > best.get(label, (0, ""))[0]:
                best[label] = share, topic.label
    return [(label, name) for label, (_, name) in best.items()]


def leaves(data, run):
    """The NMI of the leaves, and of k-means with as many clusters: after an SVD, and on tf-idf as it is."""
    categories = {unquote(page["url"]): page["category"] for page in rows_of(data.path)}
    found = {unquote(url): leaf.path for leaf in run.leaves for url in leaf.pages}
    counts, k = data.selection.features.words.counts, len(run.leaves)
    weighted = TfidfTransformer(sublinear_tf=True).fit_transform(counts)
    weighted.indices, weighted.indptr = sparse.safely_cast_index_arrays(weighted)  # KMeans takes only 32 bits
    partitions = (
        [found.get(url, url) for url in data.urls],
        peers.kmeans_of_counts(counts, k),
        KMeans(k, random_state=0).fit_predict(weighted),
    )
    return [normalized_mutual_info_score([categories[url] for url in data.urls], one) for one in partitions]


def seconds(name):
    """Of the command, flat and with the tree: the median of three turns."""
    command = [*HYPERGRAPH, "cluster", "-c", name, "--fresh"]
    turns = [(timed(*command, "--flat").seconds, timed(*command).seconds) for _ in range(3)]
    return [median(times) for times in zip(*turns, strict=True)]


def growing(graph, data):
    """An eleventh of the site's files are held back, and then added."""
    folder, _, base_url = source_of(data.path)
    with tempfile.TemporaryDirectory() as parent:
        site = shutil.copytree(folder, Path(parent, "site"))
        files = [file for url in data.urls if (file := site / url.removeprefix(base_url)).is_file()]
        for file in random.Random(0).sample(files, len(files) // 11):
            file.unlink()
        before = graph.cluster(graph.add(site, base_url=base_url, collection="growing").collection)
        for cluster in before.clusters:
            graph.rename(cluster.number, f"Mine {cluster.id}")
        graph.add(shutil.copytree(folder, site, dirs_exist_ok=True), base_url=base_url, collection="growing")
    after = graph.cluster("growing")
    ids = {url: cluster.id for cluster in after.clusters for url in cluster.pages}
    kept = sum(ids.get(url) == cluster.id for cluster in before.clusters for url in cluster.pages)
    named = sum(cluster.label == f"Mine {cluster.id}" for cluster in after.clusters)
    fresh = graph.cluster("growing", ClusterOptions(fresh=True))
    moved = sum(page.kind == "moved" for page in graph.compare(before.id, fresh.id).pages)
    graph.delete_collection("growing")
    scores = (
        data.nmi(
            *zip(*((unquote(url), cluster.number) for cluster in run.clusters for url in cluster.pages), strict=True)
        )
        for run in (after, fresh)
    )
    pages = len(before.members)
    row(
        data.name,
        pages,
        f"{kept / pages:.1%}",
        f"{1 - moved / pages:.1%}",
        f"{named} of {len(before.clusters)}",
        *scores,
    )


def main(data, sets, grown):
    paths = sets_in(data)
    with throwaway_server(), Hypergraph() as graph:
        imported = {name: LabelledSet.imported(name, paths[name]) for name in dict.fromkeys([*sets, *grown])}
        header("Set", "Pages", "Topics", "Leaves", "Flat, s", "Tree, s", "Ratio", "Named as the category", "Not so")
        for name in sets:
            flat, tree = seconds(name)
            run = graph.show(name)
            pairs = names(run, imported[name].labels) if paths[name].is_dir() else []
            misses = [f"{label}: {found}" for label, found in pairs if stems(label).isdisjoint(stems(found))]
            sizes = len(run.members), len(run.clusters), len(run.leaves)
            row(name, *sizes, flat, tree, tree / flat, f"{len(pairs) - len(misses)} of {len(pairs)}", "; ".join(misses))
        header("Set", "Leaves", "scikit-learn", "The same without SVD")
        for name in sets:
            if paths[name].is_file() and "category" in next(rows_of(paths[name])):
                row(name, *(f"{score:.3f}" for score in leaves(imported[name], graph.show(name))))
        header("Site", "Pages", "Keep their topic", "With --fresh", "Names kept", "NMI", "With --fresh")
        for name in grown:
            growing(graph, imported[name])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("sets", nargs="+", metavar="NAME")
    parser.add_argument("--growing", dest="grown", nargs="+", default=[], metavar="NAME", help="sites to add pages to")
    main(**vars(parser.parse_args()))
