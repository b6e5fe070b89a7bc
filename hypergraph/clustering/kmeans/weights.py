"""Choosing the weights of the three views."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import permutations, product
from math import prod

import numpy as np

from hypergraph.clustering.kmeans.toric import Partition, ToricKMeans
from hypergraph.clustering.views import Flags, Ints, Torus, Weights, cluster_sums, filled, inverse, lengths

PAPER_GRID: list[Weights] = [
    (0.99, 0.01, 0.0),
    (0.01, 0.99, 0.0),
    (0.01, 0.0, 0.99),
    (0.495, 0.01, 0.495),
    (0.01, 0.495, 0.495),
    (0.495, 0.495, 0.01),
    (1 / 3, 1 / 3, 1 / 3),
]
USUAL: Weights = (0.6, 0.2, 0.2)
_CLIMB_STEPS = (0.2, 0.1, 0.05)
_TOLERANCE = 0.005  # the share of pages whose moving is worth keeping the weights nearer to USUAL


@dataclass(frozen=True)
class Trial:
    """A clustering at one point of the weight triangle, with the paper's figures of merit."""

    partition: Partition
    merits: tuple[float, ...]  # Q_d, Q_f, Q_b
    separated: int  # the views in which no two clusters have anything in common

    @property
    def total(self) -> float:
        return prod(self.merits)

    @property
    def preference(self) -> tuple[int, float]:
        return self.separated, self.total


def judged(torus: Torus, partition: Partition) -> Trial:
    k = int(partition.labels.max()) + 1
    merits, separated = [], 0
    for view in torus.views:
        sums = cluster_sums(view, partition.labels, k).astype(np.float64)
        norms = lengths(sums)
        cross = sums.T @ sums * inverse(norms)
        between = float(cross[~np.eye(k, dtype=bool)].sum()) / max(k - 1, 1)
        merits.append(float((norms.sum() / between) ** filled(view).mean()) if between > 0 else 1.0)
        # Nothing lies between the clusters either when only one of them has the view, but that separates nothing.
        separated += between == 0 and int(np.count_nonzero(norms)) > 1
    return Trial(partition, tuple(merits), separated)


def trials_from(
    kmeans: ToricKMeans, starts: Sequence[Ints], ties: np.random.Generator | None = None
) -> Callable[[Weights], Trial]:
    """Every point of the triangle is tried from the same starts, so that only the weights differ."""

    def attempt(weights: Weights) -> Trial:
        partitions = (kmeans.improve(start, weights, ties) for start in starts)
        return judged(kmeans.torus, max(partitions, key=lambda partition: partition.objectives[-1]))

    return attempt


def climb(attempt: Callable[[Weights], Trial], trials: list[Trial], present: Flags) -> list[Trial]:
    """From the best of `trials`, shift weight between views in shrinking steps while the merit rises. Returns all tried."""
    tried = {_rounded(trial.partition.weights): trial for trial in trials}
    for step in _CLIMB_STEPS:
        while True:
            best = max(tried.values(), key=lambda trial: trial.preference)
            for giver, taker in permutations(np.flatnonzero(present), 2):
                point = np.array(best.partition.weights)
                shift = min(step, point[giver])
                point[[giver, taker]] += -shift, shift
                if (weights := _rounded(point.tolist())) not in tried:
                    tried[weights] = attempt(weights)
            if max(trial.preference for trial in tried.values()) == best.preference:
                break
    return list(tried.values())


def keeping(torus: Torus, labels: Ints) -> Weights:
    """The weights under which fewest pages would leave their clusters, so that k-means does not undo a good start."""
    sample = slice(None, None, max(torus.size // 5000, 1))
    similarities = []
    for view in torus.views:
        sums = cluster_sums(view, labels)
        similarities.append(view[sample] @ sums * inverse(lengths(sums)))
    levels = (1, 2, 4, 8, 16)
    points = on_views([USUAL, *product(levels, levels, levels)], torus.present)
    stack = np.array(similarities)
    stay = [
        np.mean(np.tensordot(np.array(point, np.float32), stack, 1).argmax(axis=1) == labels[sample])
        for point in points
    ]
    good = [point for point, share in zip(points, stay, strict=True) if share >= max(stay) - _TOLERANCE]
    return min(good, key=lambda point: float(np.abs(np.subtract(point, USUAL)).sum()))


def on_views(points: Sequence[Sequence[float]], present: Flags) -> list[Weights]:
    """The distinct points that remain, summing to 1, when views that no page has take no part."""
    kept = (np.multiply(point, present) for point in points)
    return list(dict.fromkeys(_rounded((point / point.sum()).tolist()) for point in kept if point.any()))


def _rounded(point: Sequence[float]) -> Weights:
    words, out_links, in_links = (round(weight, 9) + 0.0 for weight in point)
    return words, out_links, in_links
