"""Toric k-means (Modha and Spangler, "Clustering Hypertext with Applications to Web Searching", 2000)."""

from dataclasses import dataclass

import numpy as np

from hypergraph.clustering.views import Floats, Ints, Torus, Weights, cluster_sums, inverse, lengths

_ITERATIONS = 200
_TIE = 1e-6
_LEAST_GAIN = 1e-5  # of the objective


@dataclass(frozen=True)
class Partition:
    labels: Ints
    weights: Weights
    objectives: list[float]  # of the start, and after each iteration


def toric_kmeans(torus: Torus, start: Ints, weights: Weights, ties: np.random.Generator | None = None) -> Partition:
    """Improve `start`, whose clusters are numbered from 0 and none empty. The objective never falls.

    A page that two clusters suit equally stays where it is, or goes to either at random if `ties` is given.
    """
    k = int(start.max()) + 1
    pages = np.arange(torus.size)
    labels = start
    concepts, objective = concept_vectors(cluster_sums(torus.stacked, labels, k), torus.spans, weights)
    objectives = [objective]
    for _ in range(_ITERATIONS):
        similarities = torus.stacked @ concepts
        if ties is None:
            similarities[pages, labels] += _TIE
        else:
            similarities += _TIE * ties.random(similarities.shape, dtype=np.float32)
        best = similarities.argmax(axis=1)
        if np.array_equal(best, labels):
            break
        labels = refilled(best, similarities[pages, best], k)
        concepts, objective = concept_vectors(cluster_sums(torus.stacked, labels, k), torus.spans, weights)
        objectives.append(objective)
        if objective - objectives[-2] < _LEAST_GAIN * objective:
            break
    return Partition(labels, weights, objectives)


def concept_vectors(sums: Floats, spans: list[slice], weights: Weights) -> tuple[Floats, float]:
    """The (features, k) concept triplets, each view scaled by its weight, and the objective that they reach."""
    concepts = np.empty_like(sums)
    objective = 0.0
    for span, weight in zip(spans, weights, strict=True):
        norms = lengths(sums[span])
        np.multiply(sums[span], weight * inverse(norms), out=concepts[span])
        objective += weight * float(norms.sum(dtype=np.float64))
    return concepts, objective


def refilled(labels: Ints, fit: Floats, k: int) -> Ints:
    """Give each empty cluster the worst-fitting page that can be spared. Splitting a cluster never lowers the objective."""
    sizes = np.bincount(labels, minlength=k)
    empty = np.flatnonzero(sizes == 0).tolist()
    if empty:
        labels = labels.copy()
        for page in np.argsort(fit, kind="stable"):
            if not empty:
                break
            if sizes[labels[page]] > 1:
                sizes[labels[page]] -= 1
                labels[page] = empty.pop()
    return labels


def random_start(size: int, k: int, rng: np.random.Generator) -> Ints:
    return rng.permutation(size) % k
