"""Toric k-means as Modha and Spangler published it: raw counts, random starts, and a grid of weights."""

from hypergraph.clustering.kmeans.toric import ToricKMeans, random_start
from hypergraph.clustering.kmeans.weights import WeightSearch, weights_among
from hypergraph.clustering.methods.problem import Problem, Solution
from hypergraph.clustering.torus import Torus
from hypergraph.model.views import Views

_STARTS = 3
_GRID = [
    Views(words=0.99, out_links=0.01, in_links=0.0),
    Views(words=0.01, out_links=0.99, in_links=0.0),
    Views(words=0.01, out_links=0.0, in_links=0.99),
    Views(words=0.495, out_links=0.01, in_links=0.495),
    Views(words=0.01, out_links=0.495, in_links=0.495),
    Views(words=0.495, out_links=0.495, in_links=0.01),
    Views(words=1 / 3, out_links=1 / 3, in_links=1 / 3),
]


def solve(problem: Problem) -> Solution:
    torus, chosen = Torus.raw(problem.counts.views), problem.chosen_k()
    starts = [random_start(torus.size, chosen.k, problem.rng) for _ in range(_STARTS)]
    search = WeightSearch(ToricKMeans(torus, problem.workers), starts, ties=problem.rng)
    for weights in weights_among(_GRID, problem.options.view_weights, torus):
        search.attempt(weights)
    if problem.options.climb:
        search.climb()
    return Solution.best_of(search, chosen)
