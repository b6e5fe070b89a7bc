"""The default method. From a random start toric k-means sticks, so the work is in the start.

`docs/method.md` explains each step, and `start/tuning.py` has their numbers.
"""

from dataclasses import replace

import numpy as np

from hypergraph.clustering.kmeans.toric import ToricKMeans
from hypergraph.clustering.kmeans.weights import WeightSearch, weights_among
from hypergraph.clustering.linkage import tree_over
from hypergraph.clustering.methods.problem import Problem, Solution
from hypergraph.clustering.start import tuning
from hypergraph.clustering.start.choose_k import ChosenK, choose_k
from hypergraph.clustering.start.consensus import consensus
from hypergraph.clustering.start.evidence import Evidence
from hypergraph.clustering.start.mending import mend
from hypergraph.clustering.start.polishing import polish
from hypergraph.model.arrays import Ints
from hypergraph.model.views import Weights


def solve(problem: Problem) -> Solution:
    evidence = Evidence(problem.counts, problem.rng)
    weights = weights_among([evidence.walk.view_weights], problem.options.view_weights, evidence.torus)[0]
    start, chosen = _start(problem, evidence, weights)
    kmeans = ToricKMeans(evidence.torus, problem.workers)
    if not problem.options.climb:
        return Solution(kmeans.improve(start, weights).labels, weights, chosen, trust=evidence.trust)
    search = WeightSearch(kmeans, [start])
    search.attempt(weights)
    search.climb()
    return replace(Solution.best_of(search, chosen), trust=evidence.trust)


def _start(problem: Problem, evidence: Evidence, weights: Weights) -> tuple[Ints, ChosenK]:
    torus, rng = evidence.torus, problem.rng
    weak, medium, strong = map(evidence.space, [1 / tuning.WORTH_RATIO, 1, tuning.WORTH_RATIO])
    supported = choose_k(medium, problem.max_k, rng)
    chosen = ChosenK(problem.k) if problem.k else supported
    if chosen.k in (1, torus.size):  # there is only one way to divide the pages
        return np.arange(torus.size) % chosen.k, chosen
    # Asked for too few clusters, votes cut through topics. So the topics are found first, and merged whole.
    labels = consensus([weak, medium, strong], max(chosen.k, supported.k), rng)
    if supported.k > chosen.k:
        labels = tree_over(labels, strong, "ward").cut(chosen.k)
    labels = mend(labels, medium, torus.scaled(weights), rng, keep_k=problem.k is not None)
    return polish(labels, evidence.walk, torus.views.words), chosen
