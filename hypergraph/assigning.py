"""Placing a collection's new pages in an existing run, by the concept vectors of the pages that it has."""

from typing import Any

import numpy as np

from hypergraph.clustering import Clustering
from hypergraph.clustering.kmeans import concept_vectors
from hypergraph.clustering.views import Torus, cluster_sums
from hypergraph.describe import Description
from hypergraph.errors import InputError
from hypergraph.graph import runs
from hypergraph.graph.database import Database
from hypergraph.options import options_of
from hypergraph.results import Placement, Run
from hypergraph.selection import select

_UNLIKE = "shares nothing with any cluster"


def assign(database: Database, run: Run) -> list[Placement]:
    options, subset = options_of(run.details)
    selection = select(database, run.collection, subset, options.em)
    pages, counts = selection.features.pages, selection.features.counts
    placed = set(database.read("results/placed", run=run.id)[0]["keys"])
    numbers = {fit.key: fit.cluster for fit in runs.stored_fits(database, run.id).values()}
    labels = np.array([numbers.get(page.key, 0) - 1 for page in pages])
    old = np.flatnonzero(labels >= 0)
    new = [row for row, page in enumerate(pages) if page.key not in placed]
    if not run.clusters or len(np.unique(labels[old])) < len(run.clusters):
        raise InputError(f"A cluster of run {run.id} has no pages left in the collection. Cluster it again instead.")
    torus = Torus.raw(counts) if run.method == "paper" else Torus.weighted(counts)
    concepts, _ = concept_vectors(cluster_sums(torus.stacked[old], labels[old]), torus.spans, run.weights)
    similarities = torus.stacked[new] @ concepts
    labels[new] = np.where(similarities.any(axis=1), similarities.argmax(axis=1), -1)

    copies = np.arange(len(pages))
    if run.method != "paper":  # a new page joins the page that it is a copy of
        texts = selection.copies()
        first = {texts[row]: row for row in reversed([*old, *new])}
        copies[new] = [first[texts[row]] for row in new]
        labels = labels[copies]

    description = Description(selection, Clustering(labels, run.weights, copies), run.method == "paper")
    members: list[list[dict[str, Any]]] = [
        [row | {"assigned": True} for row in group if row["key"] not in placed] for group in description.members()
    ]
    aside = [(pages[row], _UNLIKE) for row in new if labels[row] < 0]
    aside += [(page, reason) for page, reason in selection.left_out if page.key not in placed]
    runs.extend_run(
        database, run.id, members, [{"key": page.key, "url": page.url, "reason": why} for page, why in aside]
    )
    return [
        Placement(row["url"], row["title"], cluster.number, cluster.label, row["similarity"], row["poorFit"])
        for cluster, group in zip(run.clusters, members, strict=True)
        for row in group
    ] + [Placement(page.url, page.title, None, f"set aside: {why}", None, False) for page, why in aside]
