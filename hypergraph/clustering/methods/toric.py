"""The default method. From a random start toric k-means sticks, so the work is in the start.

`docs/method.md` explains each step, and `start/tuning.py` has their numbers.
"""

from dataclasses import replace

import numpy as np

from hypergraph.clustering.decomposition import centred
from hypergraph.clustering.kmeans.toric import ToricKMeans
from hypergraph.clustering.kmeans.weights import WeightSearch
from hypergraph.clustering.linkage import tree_over
from hypergraph.clustering.methods.problem import Problem, Solution
from hypergraph.clustering.start import tuning
from hypergraph.clustering.start.choose_k import ChosenK, choose_k
from hypergraph.clustering.start.consensus import consensus
from hypergraph.clustering.start.diffusion import GroupWalk
from hypergraph.clustering.start.embedding import embed, smoothed
from hypergraph.clustering.start.mending import mend
from hypergraph.clustering.start.polishing import polish
from hypergraph.clustering.start.trust import link_trust
from hypergraph.clustering.torus import Torus
from hypergraph.model.arrays import Ints


def solve(problem: Problem) -> Solution:
    counts, rng = problem.counts, problem.rng
    embedding = embed(counts, rng)
    trust = link_trust(counts, embedding)
    torus, walk = Torus.trusted(counts.views, trust), GroupWalk(counts, trust)
    weights = problem.weights_among([walk.view_weights], torus)[0]

    points = smoothed(embedding)
    factors = (1 / tuning.WORTH_RATIO, 1, tuning.WORTH_RATIO)
    weak, medium, strong = (centred(walk.diffused(points, factor)) for factor in factors)
    supported = choose_k(medium, problem.max_k, rng)
    chosen = ChosenK(problem.k) if problem.k else supported
    if chosen.k in (1, torus.size):  # there is only one way to divide the pages
        start: Ints = np.arange(torus.size) % chosen.k
    else:
        # Asked for too few clusters, votes cut through topics. So the topics are found first, and merged whole.
        start = consensus([weak, medium, strong], max(chosen.k, supported.k), rng)
        start = tree_over(start, strong, "ward").cut(chosen.k)
        start = mend(start, medium, torus.scaled(weights), rng, keep_k=problem.k is not None)
        start = polish(start, walk, torus.views.words)

    kmeans = ToricKMeans(torus, problem.workers)
    if not problem.options.climb:
        return Solution(kmeans.improve(start, weights).labels, weights, chosen, trust=trust)
    search = WeightSearch(kmeans, [start])
    search.attempt(weights)
    search.climb()
    return replace(Solution.best_of(search, chosen), trust=trust)
