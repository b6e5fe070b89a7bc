"""Choosing the number of clusters."""

from dataclasses import dataclass, field

import numpy as np

from hypergraph.clustering.decomposition import principal_components
from hypergraph.clustering.kmeans.spherical import centres_of, lloyd
from hypergraph.clustering.linkage import tree_of
from hypergraph.clustering.matrices import unit
from hypergraph.clustering.partitions import membership
from hypergraph.clustering.start import tuning
from hypergraph.clustering.start.consensus import rounds_for
from hypergraph.model.arrays import Floats, Ints

MOST_CLUSTERS = 30  # few enough to take in; finer topics are found beneath them
# How much work goes into the search. More changes little but the time.
_PAGES, _LEAVES, _ITERATIONS, _PATIENCE = 6_000, 100, 5, 6


@dataclass(frozen=True)
class ChosenK:
    k: int
    scores: dict[int, float] = field(default_factory=dict)  # of each k that was tried


def choose_k(space: Floats, max_k: int, rng: np.random.Generator) -> ChosenK:
    """The k up to `max_k` whose clusters explain the largest share of the variance, less a price for each."""
    points = unit(principal_components(space[:_PAGES], tuning.LEADING_RANK))
    price = price_of_a_cluster(len(points))
    trees = [tree_of(points, _LEAVES, "ward", rng) for _ in range(rounds_for(len(points)) // 2)]
    best, scores = 1, {1: -price}
    for k in range(2, min(MOST_CLUSTERS, max_k) + 1):
        partitions = (lloyd(points, centres_of(points, tree.cut(k)), _ITERATIONS)[0] for tree in trees)
        scores[k] = max(explained(points, labels) for labels in partitions) - price * k
        if scores[k] > scores[best]:
            best = k
        if k >= best + _PATIENCE:
            break
    # Several k often score nearly the same, and the middle of them depends less on chance than the best does.
    nearness = np.exp((np.array(list(scores.values())) - scores[best]) / (tuning.NEAR_TIE * price))
    return ChosenK(round(float(np.average(list(scores), weights=nearness))), scores)


def price_of_a_cluster(pages: int) -> float:
    return min(max(tuning.CLUSTER_PRICE, tuning.PRICE_IN_PAGES / pages), tuning.HIGHEST_PRICE)


def explained(points: Floats, labels: Ints) -> float:
    """The share of the variance that lies between the clusters."""
    points = points - points.mean(axis=0)
    between = ((membership(labels) @ points) ** 2).sum(axis=1) / np.bincount(labels)
    return float(between.sum() / max((points**2).sum(), 1e-9))
