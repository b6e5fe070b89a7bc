"""Searching the weights of the three views by the figure of merit of Modha and Spangler."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import permutations
from math import prod
from typing import NamedTuple

import numpy as np

from hypergraph.clustering.kmeans.toric import Partition, ToricKMeans
from hypergraph.clustering.matrices import column_lengths, inverse, nonzero_rows
from hypergraph.clustering.partitions import cluster_sums
from hypergraph.clustering.torus import Torus
from hypergraph.model.arrays import Ints, Matrix
from hypergraph.model.views import WORDS_ONLY, Views, Weights

_CLIMB_STEPS = (0.2, 0.1, 0.05)


@dataclass(frozen=True)
class Trial:
    """A clustering under one choice of weights."""

    partition: Partition
    merits: Views[float]  # the paper's Q_d, Q_f and Q_b: similarity within clusters over that between them
    separated: int  # the views in which no two clusters have anything in common

    @property
    def total(self) -> float:
        return prod(self.merits)

    @property
    def preference(self) -> tuple[int, float]:
        return self.separated, self.total


class WeightSearch:
    """All weights are tried from the same `starts`, so that nothing else differs."""

    def __init__(self, kmeans: ToricKMeans, starts: Sequence[Ints], ties: np.random.Generator | None = None) -> None:
        self.trials: dict[Weights, Trial] = {}
        self._kmeans, self._starts, self._ties = kmeans, starts, ties

    @property
    def best(self) -> Trial:
        return max(self.trials.values(), key=lambda trial: trial.preference)

    def attempt(self, weights: Weights) -> None:
        if weights not in self.trials:
            partitions = (self._kmeans.improve(start, weights, self._ties) for start in self._starts)
            best = max(partitions, key=lambda partition: partition.objectives[-1])
            self.trials[weights] = judged(self._kmeans.torus, best)

    def climb(self) -> None:
        """Hill-climb from the best so far: shift weight between views, in shrinking steps, while the merit rises."""
        names = [name for name, is_present in self._kmeans.torus.present._asdict().items() if is_present]
        for step in _CLIMB_STEPS:
            best = None
            while best is not self.best:
                best = self.best
                for giver, taker in permutations(names, 2):
                    weights = best.partition.weights._asdict()
                    shift = min(step, weights[giver])
                    weights[giver] -= shift
                    weights[taker] += shift
                    self.attempt(_rounded(Views(**weights)))


def judged(torus: Torus, partition: Partition) -> Trial:
    merits = torus.views.map(lambda view: _merit(view, partition.labels))
    return Trial(partition, merits.map(lambda merit: merit.value), sum(merit.separates for merit in merits))


class _Merit(NamedTuple):
    value: float
    separates: bool


def _merit(view: Matrix, labels: Ints) -> _Merit:
    k = int(labels.max()) + 1
    sums = cluster_sums(view, labels).astype(np.float64)
    norms = column_lengths(sums)
    cross = sums.T @ sums * inverse(norms)
    between = float(cross[~np.eye(k, dtype=bool)].sum()) / max(k - 1, 1)
    if between > 0:
        return _Merit(float((norms.sum() / between) ** nonzero_rows(view).mean()), separates=False)
    # Nothing lies between the clusters either when only one of them has the view, but that separates nothing.
    return _Merit(1.0, separates=int(np.count_nonzero(norms)) > 1)


def weights_among(choices: Sequence[Weights], given: Weights | None, torus: Torus) -> list[Weights]:
    """The weights that the user has `given`, or else the `choices`, over the views that the pages have."""
    return _on_views([given] if given else choices, torus.present) or [given or WORDS_ONLY]


def _on_views(choices: Iterable[Weights], present: Views[bool]) -> list[Weights]:
    """The distinct weights that remain, each summing to 1, when views that no page has take no part."""
    kept = (np.where(present, weights, 0) for weights in choices)
    return list(
        dict.fromkeys(_rounded(Views(*(weights / weights.sum()).tolist())) for weights in kept if weights.any())
    )


def _rounded(weights: Weights) -> Weights:
    """So that equal weights compare equal. Adding zero turns -0.0 into 0.0."""
    return weights.map(lambda weight: round(weight, 9) + 0.0)
