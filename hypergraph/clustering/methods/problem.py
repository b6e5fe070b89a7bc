"""The four methods. Each takes distinct pages in canonical order and trusts its input."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from hypergraph.clustering.kmeans import weights
from hypergraph.clustering.kmeans.spherical import spherical_kmeans
from hypergraph.clustering.kmeans.toric import ToricKMeans, random_start
from hypergraph.clustering.kmeans.weights import Trial
from hypergraph.clustering.linkage import agglomerate
from hypergraph.clustering.methods import em
from hypergraph.clustering.start.choose_k import best_k, k_scores
from hypergraph.clustering.start.consensus import consensus_start
from hypergraph.clustering.start.embedding import latent
from hypergraph.clustering.start.spaces import Landscape, survey
from hypergraph.clustering.views import Counts, Ints, Torus, Weights, membership, scale_rows
from hypergraph.model.options import ClusterOptions, Method
from hypergraph.parallel.threads import Workers

_PAPER_STARTS = 3
_EXACT_LINKAGE = 2_000  # pages; above this the leaves of the tree are small k-means clusters
_LEAVES = 500


@dataclass
class Problem:
    counts: Counts
    options: ClusterOptions
    most: int  # clusters, which is the number of different pages
    rng: np.random.Generator
    workers: Workers

    @cached_property
    def torus(self) -> Torus:
        return Torus.for_method(self.options.method, self.counts)

    @cached_property
    def landscape(self) -> Landscape:
        return survey(
            self.counts, Torus.weighted(self.counts) if self.options.method == "paper" else self.torus, self.rng
        )

    @cached_property
    def k_scores(self) -> dict[int, float]:
        return {} if self.options.k or self.most == 1 else k_scores(self.landscape, self.most, self.rng)

    @property
    def k(self) -> int:
        return min(self.options.k or (best_k(self.k_scores) if self.k_scores else 1), self.most)

    def weights_among(self, points: list[Weights]) -> list[Weights]:
        """The user's weights, or else `points`, over the views that the pages have."""
        return weights.on_views([self.options.weights] if self.options.weights else points, self.torus.present)


@dataclass(frozen=True)
class Solution:
    labels: Ints
    weights: Weights
    trials: list[Trial] = field(default_factory=list)
    mixture: em.Mixture | None = None


def _toric(problem: Problem) -> Solution:
    torus, options = problem.torus, problem.options
    if problem.k in (1, torus.size):
        start: Ints = np.arange(torus.size) % problem.k
    else:
        start = consensus_start(problem.landscape, torus, problem.k, problem.rng, exactly=bool(options.k))
    chosen = problem.weights_among([])[0] if options.weights else weights.keeping(torus, start)
    if options.climb:
        return _searched(problem, weights.trials_from(ToricKMeans(torus, problem.workers), [start]), [chosen])
    return Solution(ToricKMeans(torus, problem.workers).improve(start, chosen).labels, chosen)


def _paper(problem: Problem) -> Solution:
    starts = [random_start(problem.counts.size, problem.k, problem.rng) for _ in range(_PAPER_STARTS)]
    attempt = weights.trials_from(ToricKMeans(problem.torus, problem.workers), starts, ties=problem.rng)
    return _searched(problem, attempt, problem.weights_among(weights.PAPER_GRID))


def _searched(problem: Problem, attempt: Callable[[Weights], Trial], grid: list[Weights]) -> Solution:
    trials = [attempt(point) for point in grid]
    if problem.options.climb:
        trials = weights.climb(attempt, trials, problem.torus.present)
    best = max(trials, key=lambda trial: trial.preference).partition
    return Solution(best.labels, best.weights, trials)


def _agglomerative(problem: Problem) -> Solution:
    (chosen,) = problem.weights_among([weights.USUAL])
    rows = problem.torus.scaled(chosen)
    groups: Ints = np.arange(rows.shape[0])
    if len(groups) > max(_EXACT_LINKAGE, leaves := max(_LEAVES, 2 * problem.k)):
        groups = spherical_kmeans(latent(rows, 100, problem.rng), leaves, problem.rng)
    means = scale_rows(membership(groups) @ rows, 1 / np.bincount(groups))
    tree = agglomerate((means @ means.T).toarray(), groups, problem.options.linkage)
    return Solution(tree.cut(problem.k), chosen)


def _em(problem: Problem) -> Solution:
    mixture = em.fit_mixture(problem.counts.words, problem.k, problem.options.em, problem.rng)
    return Solution(mixture.memberships.argmax(axis=1), (1.0, 0.0, 0.0), mixture=mixture)


METHODS: dict[Method, Callable[[Problem], Solution]] = {
    "toric": _toric,
    "paper": _paper,
    "agglomerative": _agglomerative,
    "em": _em,
}
