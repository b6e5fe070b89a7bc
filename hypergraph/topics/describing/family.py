"""Sibling topics and their pages without duplicates, on which every description works."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from functools import cached_property

import numpy as np

from hypergraph.clustering.fit import Fit, fit_of
from hypergraph.clustering.pipeline import Clustering
from hypergraph.clustering.torus import Torus
from hypergraph.clustering.tree.branches import Branch, among, labels_of
from hypergraph.clustering.weighting import shared_columns
from hypergraph.model.arrays import Flags, Ints, Matrix
from hypergraph.model.features import Features
from hypergraph.model.options import Method
from hypergraph.model.views import Links, Views
from hypergraph.parsing.language import stop_words

_REVIEW = re.compile(
    r"\b(?:(?:a|systematic|literature|scoping) review|meta-analysis|state[ -]of[ -]the[ -]art)\b", re.IGNORECASE
)
_COMMON_LANGUAGE = 0.05  # the share of the pages


class Family:
    """The clusters of a run, or the children of the topic at the path `parent`, with features weighted among their pages.

    Of each set of duplicates, one page stands for all: one that a run has `named` already, or else the shortest URL.
    """

    def __init__(
        self, features: Features, clustering: Clustering, method: Method, named: Container[str] = (), parent: str = ""
    ) -> None:
        self.features, self.clustering, self.method, self.parent = features, clustering, method, parent
        self._named = named
        self.paths = [f"{parent}.{number}".lstrip(".") for number in range(1, len(clustering.topics) + 1)]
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

    def with_descendants(self) -> Iterator[Family]:
        """Each before those beneath it."""
        yield self
        for path, topic in zip(self.paths, self.clustering.topics, strict=True):
            if topic.children and topic.rows.size:
                yield from self._beneath(path, topic).with_descendants()

    def _beneath(self, path: str, topic: Branch) -> Family:
        rows, whole = topic.rows, self.clustering
        columns = self.features.counts.views.map(lambda view: shared_columns(view[rows]))
        children = among(topic.children, rows)
        trust = whole.trust and Links(whole.trust.out_links[columns.out_links], whole.trust.in_links[columns.in_links])
        part = Clustering(
            labels_of(children, len(rows)), whole.weights, whole.copies[rows], trust=trust, topics=children
        )
        return Family(self.features.part(rows, columns), part, self.method, self._named, path)

    @cached_property
    def fit(self) -> Fit:
        return fit_of(self.torus, self.labels, self.clustering.weights)

    @cached_property
    def is_off_topic(self) -> Flags:
        """For each kept page, whether it fits poorly, or its words are more like a sibling's."""
        by_words = self.fit.by_words
        return self.fit.poor | (np.greater_equal(by_words, 0) & np.not_equal(by_words, self.labels))

    @cached_property
    def is_review(self) -> Flags:
        """For each kept page, whether it is a paper of that type, or whose title says that it is."""
        return np.array(
            [
                page.material == "papers" and (page.type == "review" or bool(_REVIEW.search(page.title)))
                for page in self.pages
            ]
        )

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
