"""Clustering a collection: from the graph, through the clustering layer, and back."""

from dataclasses import asdict
from typing import Any

import numpy as np

from hypergraph.clustering import Clustering, scores
from hypergraph.clustering.views import filled
from hypergraph.graph import collections, runs
from hypergraph.graph.database import Database
from hypergraph.graph.features import collection_pages, read_features
from hypergraph.model.options import ClusterOptions, Subset
from hypergraph.model.results import Run, Stats, ViewStats
from hypergraph.parallel.threads import THREADS, Workers
from hypergraph.progress import Progress
from hypergraph.topics.describing.deduplicated import Originals
from hypergraph.topics.describing.members import members_of
from hypergraph.topics.describing.names import labels_of
from hypergraph.topics.describing.nuggets import nuggets_of, word_nuggets
from hypergraph.topics.selection import Selection, select


def cluster_collection(
    database: Database,
    collection: str,
    options: ClusterOptions,
    subset: Subset,
    workers: Workers | None,
    progress: Progress,
) -> Run:
    progress("Reading words and links")
    selection = select(database, collection, subset, options.em)
    progress("Clustering")
    clustering = selection.cluster(options, workers or THREADS)
    progress("Choosing nuggets and labels")
    clusters = _described(database, Originals(selection, clustering, options.method))
    reason = _nothing_to_cluster_on(options)
    blank = [selection.features.pages[row].set_aside(reason) for row in np.flatnonzero(clustering.labels < 0)]
    properties = {
        "method": options.method,
        "k": len(clusters),
        "weights": [float(weight) for weight in clustering.weights],
        "seed": options.seed,
        "notes": clustering.notes,
        "drillDown": subset.within is not None or None,
        "details": {"options": asdict(options), "subset": asdict(selection.subset), **_tables(selection, clustering)},
    }
    progress("Writing the run")
    run_id = runs.save_run(database, collection, properties, clusters, blank + selection.left_out)
    return runs.load_run(database, None, run_id)


def _described(database: Database, originals: Originals) -> list[runs.NewCluster]:
    if not originals.clustered:
        return []
    members, words = members_of(originals), word_nuggets(originals)
    labels = labels_of(database, originals, words, members)
    return list(map(runs.NewCluster, labels, members, nuggets_of(originals, words)))


def _nothing_to_cluster_on(options: ClusterOptions) -> str:
    if options.method == "em":
        return "no word left after pruning"
    words, *links = options.weights or (1, 1, 1)
    return f"shares no {' or '.join(['word'] * bool(words) + ['link'] * any(links))} with another page"


def _tables(selection: Selection, clustering: Clustering) -> dict[str, Any]:
    tables: dict[str, Any] = {
        "weight_table": clustering.weight_table,
        "k_scores": [{"k": k, "score": round(score, 5)} for k, score in clustering.k_scores.items()],
    }
    if mixture := clustering.mixture:
        tables["trace"] = [{"change": change} for change in mixture.changes]
        known = [row for row, page in enumerate(selection.features.pages) if page.label and clustering.labels[row] >= 0]
        truth = np.unique([selection.features.pages[row].label or "" for row in known], return_inverse=True)[1]
        for step, labels in zip(tables["trace"], mixture.history if known else [], strict=False):
            step["purity"] = scores.purity(scores.confusion(labels[known], truth))
    return {name: table for name, table in tables.items() if table}


def statistics(database: Database, collection: str) -> Stats:
    """The paper's Table 1."""
    features = read_features(database, collections.find(database, collection), collection_pages(database, collection))
    size = len(features.pages)
    inside = (None, *(int(np.sum(near.rows >= 0)) for near in (features.targets, features.sources)))
    unpruned = database.read("features/unpruned", name=collection)[0]
    views = [
        ViewStats(name, unpruned[name], view.shape[1], view.nnz / max(size, 1), int(filled(view).sum()), kept)
        for name, view, kept in zip(("words", "out_links", "in_links"), features.counts.views, inside, strict=True)
    ]
    return Stats(collection, size, views)
