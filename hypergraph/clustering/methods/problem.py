"""What every method is given, and what it gives back."""

from dataclasses import dataclass, field

import numpy as np

from hypergraph.clustering.kmeans.weights import Trial, WeightSearch
from hypergraph.clustering.start.choose_k import ChosenK, choose_k
from hypergraph.clustering.start.evidence import Evidence
from hypergraph.model.arrays import Floats, Ints
from hypergraph.model.features import Counts
from hypergraph.model.options import ClusterOptions
from hypergraph.model.views import Links, Weights
from hypergraph.parallel.threads import Workers


@dataclass(frozen=True)
class Problem:
    """The pages are in canonical order, and each has something to cluster on. Duplicates are merged, but for `paper`."""

    counts: Counts
    options: ClusterOptions
    max_k: int  # the number of different pages
    rng: np.random.Generator
    workers: Workers

    @property
    def k(self) -> int | None:
        """None if it is yet to be chosen."""
        if self.max_k == 1:
            return 1
        return self.options.k and min(self.options.k, self.max_k)

    def chosen_k(self) -> ChosenK:
        """For a method that has no way of its own: as the user asked, or else as the default method would choose."""
        if self.k:
            return ChosenK(self.k)
        return choose_k(Evidence(self.counts, self.rng).space(), self.max_k, self.rng)


@dataclass(frozen=True)
class Mixture:
    """What EM found."""

    memberships: Floats  # (n, k); each row sums to 1
    changes: list[float]  # the largest change of a membership, at each iteration
    history: list[Ints]  # each page's strongest cluster, at each iteration
    selected: list[Ints]  # each cluster's words, the most telling first; empty without selection


@dataclass(frozen=True)
class Solution:
    labels: Ints  # each page's cluster, from 0
    weights: Weights  # under which the pages' similarities to their clusters are shown; WORDS_ONLY if in doubt
    chosen: ChosenK  # from `Problem.chosen_k`
    trials: list[Trial] = field(default_factory=list)
    mixture: Mixture | None = None
    trust: Links[Floats] | None = None  # of each column of the link views, if the method weighs them

    @classmethod
    def best_of(cls, search: WeightSearch, chosen: ChosenK) -> Solution:
        best = search.best.partition
        return cls(best.labels, best.weights, chosen, list(search.trials.values()))
