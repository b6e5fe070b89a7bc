"""The pages as unit vectors in each of the three views."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from hypergraph.clustering.matrices import side_by_side, unit_rows
from hypergraph.clustering.weighting import tf_idf
from hypergraph.model.arrays import Matrix
from hypergraph.model.options import Method
from hypergraph.model.views import Views, Weights


@dataclass(frozen=True)
class Torus:
    """Pages on a product of three spheres: in each view a page's row has unit length, or is zero."""

    views: Views[Matrix]

    @classmethod
    def raw(cls, counts: Views[Matrix]) -> "Torus":
        return cls(counts.map(unit_rows))

    @classmethod
    def weighted(cls, counts: Views[Matrix]) -> "Torus":
        """By tf-idf. A word keeps some weight however common it is, while a link that every page has is a menu."""
        return cls(Views(tf_idf(counts.words, floor=1.0), tf_idf(counts.out_links), tf_idf(counts.in_links)))

    @classmethod
    def for_method(cls, method: Method, counts: Views[Matrix]) -> "Torus":
        return cls.raw(counts) if method == "paper" else cls.weighted(counts)

    @property
    def size(self) -> int:
        return self.views.words.shape[0]

    @property
    def present(self) -> Views[bool]:
        """Whether any page has the view."""
        return self.views.map(lambda view: view.nnz > 0)

    @property
    def spans(self) -> Views[slice]:
        """Each view's columns when the three stand side by side."""
        ends = np.cumsum([0, *(view.shape[1] for view in self.views)])
        return Views(*(slice(start, stop) for start, stop in pairwise(ends)))

    def part(self, pages: slice) -> "Torus":
        return Torus(self.views.map(lambda view: view[pages]))

    def scaled(self, weights: Weights) -> Matrix:
        """Rows whose dot product is the toric similarity."""
        return side_by_side(self.views.combine(weights, lambda view, weight: view * np.float32(weight**0.5)))
