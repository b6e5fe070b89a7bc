"""k-means on dense unit vectors."""

import numpy as np

from hypergraph.clustering.kmeans.toric import refilled
from hypergraph.clustering.matrices import unit
from hypergraph.clustering.partitions import membership
from hypergraph.model.arrays import Floats, Ints

_ITERATIONS = 25
_SETTLED = 0.002  # the share of pages still moving


def spherical_kmeans(points: Floats, k: int, rng: np.random.Generator, starts: int = 1) -> Ints:
    """The best of `starts` runs from greedy k-means++ seeds. No cluster is empty."""
    runs = (lloyd(points, _seeds(points, k, rng)) for _ in range(starts))
    return max(runs, key=lambda run: run[1])[0]


def lloyd(points: Floats, centres: Floats, iterations: int = _ITERATIONS) -> tuple[Ints, float]:
    """The labels, and the sum of the pages' cosines with their centres."""
    pages = np.arange(len(points))
    labels: Ints = np.full(len(points), -1)
    for _ in range(iterations):
        similarities = points @ centres.T
        best = similarities.argmax(axis=1)
        fit = similarities[pages, best]
        labels, before = refilled(best, fit, len(centres)), labels
        if np.mean(labels != before) < _SETTLED:
            break
        centres = centres_of(points, labels)
    return labels, float(fit.sum())


def centres_of(points: Floats, labels: Ints) -> Floats:
    return unit(membership(labels) @ points)


def _seeds(points: Floats, k: int, rng: np.random.Generator) -> Floats:
    chosen = [int(rng.integers(len(points)))]
    distances = np.maximum(1 - points @ points[chosen[0]], 0)
    for _ in range(k - 1):
        cumulative = np.cumsum(distances, dtype=np.float64)
        draws = np.searchsorted(cumulative, rng.random(2 + int(np.log(k))) * cumulative[-1])
        outcomes = np.minimum(distances, np.maximum(1 - points[draws] @ points.T, 0))
        best = outcomes.sum(axis=1).argmin()
        chosen.append(int(draws[best]))
        distances = outcomes[best]
    return points[chosen]
