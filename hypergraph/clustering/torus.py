"""The pages as unit vectors in each of the three views."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from hypergraph.clustering.matrices import inverse, side_by_side, unit_rows, without
from hypergraph.clustering.weighting import document_frequency, reweighted, tf_idf
from hypergraph.model.arrays import Floats, Ints, Matrix
from hypergraph.model.options import Method
from hypergraph.model.views import Links, Views, Weights


@dataclass(frozen=True)
class Torus:
    """Pages on a product of three spheres: in each view a page's row has unit length, or is zero."""

    views: Views[Matrix]

    @classmethod
    def raw(cls, counts: Views[Matrix]) -> Torus:
        return cls(counts.map(unit_rows))

    @classmethod
    def weighted(cls, counts: Views[Matrix]) -> Torus:
        """By tf-idf. A word keeps some weight however common it is, while a link that every page has is a menu."""
        return cls(Views(tf_idf(counts.words, floor=1.0), tf_idf(counts.out_links), tf_idf(counts.in_links)))

    @classmethod
    def trusted(cls, counts: Views[Matrix], trust: Links[Floats]) -> Torus:
        """The links by their trust: two pages are as alike as the walk over their groups makes them."""

        def by_trust(view: Matrix, weights: Floats) -> Matrix:
            each = np.sqrt(weights * inverse(document_frequency(view).astype(np.float32)))
            kept = without(view, each[view.indices] == 0)
            return reweighted(kept, np.ones_like(kept.data), each)

        out_links, in_links = by_trust(counts.out_links, trust.out_links), by_trust(counts.in_links, trust.in_links)
        return cls(Views(tf_idf(counts.words, floor=1.0), out_links, in_links))

    @classmethod
    def for_method(cls, method: Method, counts: Views[Matrix], trust: Links[Floats] | None) -> Torus:
        """As the method saw the pages. `trust` is what it found, if anything."""
        if trust:
            return cls.trusted(counts, trust)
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

    def part(self, pages: slice | Ints) -> Torus:
        return Torus(self.views.map(lambda view: view[pages]))

    def scaled(self, weights: Weights) -> Matrix:
        """Rows whose dot product is the toric similarity."""
        return side_by_side(self.views.combine(weights, lambda view, weight: view * np.float32(weight**0.5)))
