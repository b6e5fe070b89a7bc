"""Choosing the number of clusters."""

import numpy as np

from hypergraph.clustering.kmeans.spherical import centres_of, lloyd
from hypergraph.clustering.linkage import tree_of
from hypergraph.clustering.start.spaces import Landscape
from hypergraph.clustering.views import Floats, Ints, membership

_PAGES = 6_000
_LEAVES = 100
MOST_CLUSTERS = 60
_PRICE = 0.015  # of the variance, which each cluster must explain
_PATIENCE = 6


def k_scores(landscape: Landscape, most: int, rng: np.random.Generator) -> dict[int, float]:
    """For each k tried, the share of the variance that k clusters explain, less a price for each cluster."""
    points = landscape.outline(slice(_PAGES))
    # Among few pages, setting any one apart explains about 1/n, so a cluster must do better than that.
    price = min(max(_PRICE, 2.5 / len(points)), 0.2)
    tree = tree_of(points, _LEAVES, "ward", rng)
    scores = {1: -price}
    for k in range(2, min(MOST_CLUSTERS, most) + 1):
        labels, _ = lloyd(points, centres_of(points, tree.cut(k)), iterations=5)
        scores[k] = _explained(points, labels) - price * k
        if k >= best_k(scores) + _PATIENCE:
            break
    return scores


def best_k(scores: dict[int, float]) -> int:
    return max(scores, key=scores.__getitem__)


def _explained(points: Floats, labels: Ints) -> float:
    points = points - points.mean(axis=0)
    between = ((membership(labels) @ points) ** 2).sum(axis=1) / np.bincount(labels)
    return float(between.sum() / max((points**2).sum(), 1e-9))
