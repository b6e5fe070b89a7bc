"""Choosing the number of clusters."""

from dataclasses import dataclass, field

import numpy as np

from hypergraph.clustering.kmeans.spherical import centres_of, lloyd
from hypergraph.clustering.linkage import tree_of
from hypergraph.clustering.partitions import membership
from hypergraph.clustering.start import tuning
from hypergraph.clustering.start.spaces import Spaces
from hypergraph.model.arrays import Floats, Ints


@dataclass(frozen=True)
class ChosenK:
    k: int
    scores: dict[int, float] = field(default_factory=dict)  # of each k that was tried


def choose_k(spaces: Spaces, max_k: int, rng: np.random.Generator) -> ChosenK:
    """The k up to `max_k` whose clusters explain the largest share of the variance, less a price for each."""
    points = spaces.leading_components(slice(tuning.K_PAGES))
    price = min(max(tuning.CLUSTER_PRICE, tuning.PRICE_IN_PAGES / len(points)), tuning.HIGHEST_PRICE)
    tree = tree_of(points, tuning.K_LEAVES, "ward", rng)
    best, scores = 1, {1: -price}
    for k in range(2, min(tuning.MOST_CLUSTERS, max_k) + 1):
        labels, _ = lloyd(points, centres_of(points, tree.cut(k)), tuning.K_ITERATIONS)
        scores[k] = _explained(points, labels) - price * k
        if scores[k] > scores[best]:
            best = k
        if k >= best + tuning.K_PATIENCE:
            break
    return ChosenK(best, scores)


def _explained(points: Floats, labels: Ints) -> float:
    points = points - points.mean(axis=0)
    between = ((membership(labels) @ points) ** 2).sum(axis=1) / np.bincount(labels)
    return float(between.sum() / max((points**2).sum(), 1e-9))
