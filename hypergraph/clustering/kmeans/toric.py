"""Toric k-means (Modha and Spangler, "Clustering Hypertext with Applications to Web Searching", 2000)."""

from dataclasses import dataclass

import numpy as np

from hypergraph.clustering.kmeans import shards
from hypergraph.clustering.matrices import column_lengths, inverse, side_by_side
from hypergraph.clustering.torus import Torus
from hypergraph.model.arrays import Floats, Ints
from hypergraph.model.views import Views, Weights
from hypergraph.parallel.threads import THREADS, Handle, Workers

_ITERATIONS = 200
_LEAST_GAIN = 1e-5  # of the objective
SHARD_PAGES = 25_000  # the same wherever the shards live, so that the result is too


@dataclass(frozen=True)
class Partition:
    labels: Ints
    weights: Weights
    objectives: list[float]  # of the start, and after each iteration


class ToricKMeans:
    """Keeps the pages in shards on `workers`, where an iteration moves only centroid-sized data to and fro."""

    def __init__(self, torus: Torus, workers: Workers = THREADS) -> None:
        self.torus = torus
        self._workers = workers
        self._parts = [slice(start, start + SHARD_PAGES) for start in range(0, torus.size, SHARD_PAGES)]
        self._rows = [workers.keep(side_by_side(torus.part(part).views)) for part in self._parts]

    def improve(self, start: Ints, weights: Weights, ties: np.random.Generator | None = None) -> Partition:
        """From `start`, whose clusters are numbered from 0 and none empty. The objective never falls.

        A page that two clusters suit equally stays where it is, or goes to either at random if `ties` is given.
        """
        workers, spans, k = self._workers, self.torus.spans, int(start.max()) + 1
        states, sums, sizes = self._begin(start, k)
        vectors, objective = _weighted_concepts(sums, spans, weights)
        drift = np.zeros(k, np.float32)
        objectives = [objective]
        for _ in range(_ITERATIONS):
            tie_seed = None if ties is None else int(ties.integers(2**32))
            concepts = workers.keep(shards.Concepts(vectors, drift, tie_seed))
            states = [
                workers.run(shards.step, rows, state, concepts) for rows, state in zip(self._rows, states, strict=True)
            ]
            if not self._collect(states, sums, sizes):
                break
            if not sizes.all():
                states, sums, sizes = self._begin(refilled(*self._outcome(states), k), k)
            earlier = vectors
            vectors, objective = _weighted_concepts(sums, spans, weights)
            drift = np.sum([column_lengths(vectors[span] - earlier[span]) for span in spans], axis=0)
            objectives.append(objective)
            if objective - objectives[-2] < _LEAST_GAIN * objective:
                break
        return Partition(self._outcome(states)[0], weights, objectives)

    def _begin(self, labels: Ints, k: int) -> tuple[list[Handle], Floats, Ints]:
        keep = self._workers.keep
        states = [
            self._workers.run(shards.begin, rows, keep(labels[part]), keep(k))
            for rows, part in zip(self._rows, self._parts, strict=True)
        ]
        sums, sizes = np.zeros((max(span.stop for span in self.torus.spans), k), np.float32), np.zeros(k, int)
        self._collect(states, sums, sizes)
        return states, sums, sizes

    def _collect(self, states: list[Handle], sums: Floats, sizes: Ints) -> int:
        """Add the shards' changes to `sums` and `sizes`, and count the pages that moved."""
        reports = self._workers.fetch([self._workers.run(shards.changes_of, state) for state in states])
        for changes, growth, _ in reports:
            for change in changes:
                if isinstance(change, np.ndarray):
                    sums += change
                else:
                    np.add.at(sums.ravel(), change.row.astype(np.intp) * len(sizes) + change.col, change.data)
            sizes += growth
        return sum(moved for _, _, moved in reports)

    def _outcome(self, states: list[Handle]) -> tuple[Ints, Floats]:
        labels, fit = zip(
            *self._workers.fetch([self._workers.run(shards.outcome, state) for state in states]), strict=True
        )
        return np.concatenate(labels), np.concatenate(fit)


def _weighted_concepts(sums: Floats, spans: Views[slice], weights: Weights) -> tuple[Floats, float]:
    """The (features, k) concept triplets, each view scaled by its weight, and the objective that they reach."""
    concepts = np.empty_like(sums)
    objective = 0.0
    for span, weight in zip(spans, weights, strict=True):
        norms = column_lengths(sums[span])
        norms[norms < 0.5] = 0  # a sum of unit vectors of counts is no shorter than 1; this is what rounding left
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
