"""Agglomerative clustering under the toric similarity."""

import numpy as np

from hypergraph.clustering.decomposition import truncated_svd
from hypergraph.clustering.kmeans.spherical import spherical_kmeans
from hypergraph.clustering.kmeans.weights import weights_among
from hypergraph.clustering.linkage import agglomerate
from hypergraph.clustering.matrices import scale_rows
from hypergraph.clustering.methods.problem import Problem, Solution
from hypergraph.clustering.partitions import membership
from hypergraph.clustering.torus import Torus
from hypergraph.model.arrays import Ints
from hypergraph.model.views import Views

_EXACT_PAGES = 2_000  # above this, the leaves of the tree are small k-means clusters
_WEIGHTS = Views(words=0.6, out_links=0.2, in_links=0.2)
_LEAVES, _RANK = 500, 100


def solve(problem: Problem) -> Solution:
    torus, chosen = Torus.weighted(problem.counts.views), problem.chosen_k()
    (weights,) = weights_among([_WEIGHTS], problem.options.view_weights, torus)
    rows = torus.scaled(weights)
    leaves = max(_LEAVES, 2 * chosen.k)
    groups: Ints = np.arange(torus.size)
    if torus.size > max(_EXACT_PAGES, leaves):
        groups = spherical_kmeans(truncated_svd(rows, _RANK, problem.rng), leaves, problem.rng)
    means = scale_rows(membership(groups) @ rows, 1 / np.bincount(groups))
    tree = agglomerate((means @ means.T).toarray(), groups, problem.options.linkage)
    return Solution(tree.cut(chosen.k), weights, chosen)
