"""The clustered pages without their duplicates, on which every description works."""

from collections import Counter
from collections.abc import Container
from functools import cached_property

import numpy as np

from hypergraph.clustering.pipeline import Clustering
from hypergraph.clustering.torus import Torus
from hypergraph.model.arrays import Ints, Matrix
from hypergraph.model.features import Features
from hypergraph.model.options import Method
from hypergraph.model.views import Views
from hypergraph.parsing.language import stop_words

_COMMON_LANGUAGE = 0.05  # the share of the pages


class Deduplicated:
    """Of each set of duplicates, one page stands for all: one that a run has `named` already, or else the shortest URL."""

    def __init__(self, features: Features, clustering: Clustering, method: Method, named: Container[str] = ()) -> None:
        self.features, self.clustering, self.method = features, clustering, method
        pages, copies = features.pages, clustering.copies.tolist()
        self.clustered: list[int] = np.flatnonzero(clustering.labels >= 0).tolist()
        """The rows of all clustered pages, duplicates too."""
        original: dict[int, int] = {}
        for row in sorted(self.clustered, key=lambda row: (pages[row].url not in named, len(pages[row].url))):
            original.setdefault(copies[row], row)
        self.rows: Ints = np.array(sorted(original.values()), dtype=np.intp)
        """Those of the pages that are kept. `pages`, `labels` and `torus` have only these."""
        self.place = np.full(len(pages) + 1, -1)
        """For each row, where the page that stands for it is among the kept ones. The extra entry serves the row -1."""
        self.place[self.clustered] = np.searchsorted(self.rows, [original[copies[row]] for row in self.clustered])
        self.labels = clustering.labels[self.rows]
        self.pages = [pages[row] for row in self.rows]

    @cached_property
    def torus(self) -> Torus:
        return Torus.for_method(self.method, self.counts, self.clustering.trust)

    @cached_property
    def counts(self) -> Views[Matrix]:
        return self.features.counts.views.map(lambda view: view[self.rows])

    @cached_property
    def stop_words(self) -> frozenset[str]:
        """Of every language that is common here: a page quotes others, whose stop words its own did not remove."""
        spoken = Counter(page.language for page in self.pages)
        common = [code for code, pages in spoken.items() if pages > _COMMON_LANGUAGE * len(self.pages)]
        return frozenset().union(*map(stop_words, common))
