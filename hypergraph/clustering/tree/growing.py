"""Splitting each topic among its own pages, for as long as they support it."""

from collections.abc import Sequence

import numpy as np

from hypergraph.clustering.kmeans.spherical import centres_of, lloyd
from hypergraph.clustering.kmeans.toric import ToricKMeans
from hypergraph.clustering.kmeans.weights import weights_among
from hypergraph.clustering.linkage import tree_of
from hypergraph.clustering.start.choose_k import explained, price_of_a_cluster
from hypergraph.clustering.start.evidence import Evidence
from hypergraph.clustering.tree import tuning
from hypergraph.clustering.tree.branches import Branch, branches_of
from hypergraph.clustering.tree.languages import by_language
from hypergraph.clustering.tree.variety import varied_pages
from hypergraph.clustering.weighting import shared_columns
from hypergraph.model.arrays import Floats, Ints
from hypergraph.model.features import Counts
from hypergraph.model.options import ClusterOptions
from hypergraph.parallel.jobs import Jobs

_LEAVES = 100  # of the Ward tree that gives the start
_MANY_PAGES = 2_000  # which repay starting a process for each core


def grown(leaves: Sequence[Branch], counts: Counts, options: ClusterOptions) -> list[Branch]:
    """The same pages, with the subtopics that they have."""
    jobs = Jobs(are_many=sum(len(leaf.rows) for leaf in leaves) >= _MANY_PAGES)
    return list(jobs.in_order(jobs.submit(_grown, leaf.rows, counts.of_pages(leaf.rows), options) for leaf in leaves))


def _grown(rows: Ints, counts: Counts, options: ClusterOptions) -> Branch:
    """`counts` has only the pages that are in those `rows` of the whole."""
    if len(rows) < 2 * tuning.LEAST_PAGES:
        return Branch(rows)
    counts = counts.with_columns(counts.views.map(shared_columns))
    labels = by_language(counts.views.words, counts.languages)
    if not labels.any() and (varied := varied_pages(counts.views.words)).size:
        labels = _split(counts, varied, options)
    if not labels.any():
        return Branch(rows)
    return Branch(rows, [_grown(rows[part.rows], counts.of_pages(part.rows), options) for part in branches_of(labels)])


def _split(counts: Counts, varied: Ints, options: ClusterOptions) -> Ints:
    """The subtopics are looked for among the `varied` pages."""
    rng = np.random.default_rng(options.seed)  # so that a topic's subtopics depend on its own pages alone
    evidence = Evidence(counts, rng, tuning.RANK)
    start = _start(evidence.space(), varied, rng)
    if not start.any():
        return start
    weights = weights_among([evidence.walk.view_weights], options.view_weights, evidence.torus)[0]
    labels = ToricKMeans(evidence.torus).improve(start, weights).labels
    return labels if np.bincount(labels).min() >= tuning.LEAST_PAGES else start


def _start(points: Floats, varied: Ints, rng: np.random.Generator) -> Ints:
    """The cut of a Ward tree that pays best, without the clusters that are too small."""
    some = points[varied]
    tree, price = tree_of(some, _LEAVES, "ward", rng), price_of_a_cluster(len(some))
    cuts = [tree.cut(k) for k in range(2, min(tuning.RANK, len(some) // tuning.LEAST_PAGES) + 1)]
    centres = centres_of(some, max(cuts, key=lambda cut: explained(some, cut) - price * cut.max()))
    while True:
        labels = lloyd(points, centres)[0]
        sizes = np.bincount(labels)
        if sizes.min() >= tuning.LEAST_PAGES:
            return labels
        centres = np.delete(centres_of(points, labels), sizes.argmin(), axis=0)
