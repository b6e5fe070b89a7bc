"""The clustering methods, one to a file."""

from collections.abc import Callable

from hypergraph.clustering.methods import agglomerative, em, paper, toric
from hypergraph.clustering.methods.problem import Problem, Solution
from hypergraph.model.options import Method

METHODS: dict[Method, Callable[[Problem], Solution]] = {
    "toric": toric.solve,
    "paper": paper.solve,
    "agglomerative": agglomerative.solve,
    "em": em.solve,
}
