"""Splitting each topic among its own pages, for as long as they support it."""

from dataclasses import dataclass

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

_LEAVES = 100  # of the Ward tree that gives the start


@dataclass(frozen=True)
class Grower:
    counts: Counts
    options: ClusterOptions

    def grown(self, leaf: Branch) -> Branch:
        """The same pages, with the subtopics that they have."""
        return self._grown(leaf.rows, self.counts, leaf.rows)

    def _grown(self, rows: Ints, parent: Counts, places: Ints) -> Branch:
        """`places` are where the pages are in `parent`, which has fewer columns to go through than the whole."""
        if len(rows) < 2 * tuning.LEAST_PAGES:
            return Branch(rows)
        counts = parent.of_pages(places)
        counts = counts.with_columns(counts.views.map(shared_columns))
        labels = by_language(counts.views.words, counts.languages)
        if not labels.any() and (varied := varied_pages(counts.views.words)).size:
            labels = self._split(counts, varied)
        if not labels.any():
            return Branch(rows)
        return Branch(rows, [self._grown(rows[part.rows], counts, part.rows) for part in branches_of(labels)])

    def _split(self, counts: Counts, varied: Ints) -> Ints:
        """The subtopics are looked for among the `varied` pages."""
        rng = np.random.default_rng(self.options.seed)  # so that a topic's subtopics depend on its own pages alone
        evidence = Evidence(counts, rng, tuning.RANK)
        start = _start(evidence.space(), varied, rng)
        if not start.any():
            return start
        weights = weights_among([evidence.walk.view_weights], self.options.view_weights, evidence.torus)[0]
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
