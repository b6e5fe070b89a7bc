"""The default method. From a random start toric k-means sticks, so the work is in the start.

`docs/method.md` explains each step, and `start/tuning.py` has their numbers.
"""

import numpy as np

from hypergraph.clustering.kmeans.toric import ToricKMeans
from hypergraph.clustering.kmeans.weights import WeightSearch
from hypergraph.clustering.methods.problem import Problem, Solution
from hypergraph.clustering.start import tuning
from hypergraph.clustering.start.catch_alls import split_catch_alls
from hypergraph.clustering.start.choose_k import ChosenK, choose_k
from hypergraph.clustering.start.consensus import consensus, extend_to_all_pages, free_consensus
from hypergraph.clustering.start.embedding import embed
from hypergraph.clustering.start.polishing import polish
from hypergraph.clustering.start.spaces import diffuse_over_links
from hypergraph.clustering.start.split_merge import split_and_merge
from hypergraph.clustering.start.stable_weights import most_stable_weights
from hypergraph.clustering.torus import Torus
from hypergraph.model.arrays import Ints


def solve(problem: Problem) -> Solution:
    counts, rng = problem.counts, problem.rng
    torus = Torus.weighted(counts.views)
    if problem.k == 1 or problem.k == torus.size:
        return _only_partition(problem, torus, ChosenK(problem.k))

    embedding = embed(counts, torus, rng)
    spaces = diffuse_over_links(embedding, counts, torus, rng)
    chosen = ChosenK(problem.k) if problem.k else choose_k(spaces, problem.max_k, rng)
    if chosen.k in (1, torus.size):
        return _only_partition(problem, torus, chosen)

    votes_settle_k = not problem.k and torus.size <= tuning.SMALL_SET and not spaces.is_site
    if votes_settle_k:
        labels = free_consensus(spaces, embedding, chosen.k, rng)
    else:
        sample = torus.part(tuning.SAMPLE).scaled(tuning.USUAL_WEIGHTS)
        labels = consensus(spaces, chosen.k, rng)
        labels = split_and_merge(labels, spaces.medium[tuning.SAMPLE], sample, rng)
        if spaces.is_site and not problem.k:
            labels = split_catch_alls(labels, spaces, embedding, sample, rng)
        labels = extend_to_all_pages(labels, spaces)

    if torus.present.words and not spaces.is_site and (votes_settle_k or spaces.strength > 0):
        labels = polish(labels, spaces, torus.views.words, keep_every_cluster=not votes_settle_k)
    return _toric_kmeans(problem, torus, labels, chosen)


def _only_partition(problem: Problem, torus: Torus, chosen: ChosenK) -> Solution:
    """All pages are together, or all apart."""
    return _toric_kmeans(problem, torus, np.arange(torus.size) % chosen.k, chosen)


def _toric_kmeans(problem: Problem, torus: Torus, start: Ints, chosen: ChosenK) -> Solution:
    given = problem.weights_among([], torus)
    weights = given[0] if given else most_stable_weights(torus, start)
    kmeans = ToricKMeans(torus, problem.workers)
    if not problem.options.climb:
        return Solution(kmeans.improve(start, weights).labels, weights, chosen)
    search = WeightSearch(kmeans, [start])
    search.attempt(weights)
    search.climb()
    return Solution.best_of(search, chosen)
