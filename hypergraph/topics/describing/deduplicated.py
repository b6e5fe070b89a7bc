"""The clustered pages without their duplicates, on which every description works."""

from collections import Counter
from collections.abc import Container
from functools import cached_property

import numpy as np

from hypergraph.clustering import Clustering
from hypergraph.clustering.views import Counts, Ints, Torus
from hypergraph.model.options import Method
from hypergraph.parsing.language import stop_words
from hypergraph.topics.selection import Selection


class Originals:
    """Of each set of duplicates, one page stands for all: one that a run has `named` already, or else the shortest URL."""

    def __init__(
        self, selection: Selection, clustering: Clustering, method: Method, named: Container[str] = ()
    ) -> None:
        self.selection, self.clustering, self.method = selection, clustering, method
        pages, copies = selection.features.pages, clustering.copies.tolist()
        self.clustered: list[int] = np.flatnonzero(clustering.labels >= 0).tolist()
        original: dict[int, int] = {}
        for row in sorted(self.clustered, key=lambda row: (pages[row].url not in named, len(pages[row].url))):
            original.setdefault(copies[row], row)
        self.rows: Ints = np.array(sorted(original.values()), dtype=np.intp)
        self.place = np.full(len(pages) + 1, -1)  # of each page's original; the last entry serves the row -1
        self.place[self.clustered] = np.searchsorted(self.rows, [original[copies[row]] for row in self.clustered])
        self.labels = clustering.labels[self.rows]
        self.pages = [pages[row] for row in self.rows]

    @cached_property
    def torus(self) -> Torus:
        counts = self.selection.features.counts
        words, out_links, in_links = (view[self.rows] for view in counts.views)
        return Torus.for_method(self.method, Counts(words, out_links, in_links, counts.links))

    @cached_property
    def stop_words(self) -> frozenset[str]:
        """Of every language that is common here: a page quotes others, whose stop words its own did not remove."""
        spoken = Counter(page.language for page in self.pages)
        return frozenset().union(*(stop_words(code) for code, pages in spoken.items() if 20 * pages > len(self.pages)))
