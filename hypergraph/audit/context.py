"""What every list is found from."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from itertools import islice

import numpy as np
from more_itertools import chunked

from hypergraph.audit import FINDING_KINDS
from hypergraph.audit.blocks import FEATURES
from hypergraph.clustering.matrices import top_entries, unit_rows
from hypergraph.clustering.torus import Torus
from hypergraph.errors import InputError
from hypergraph.graph import collections, runs
from hypergraph.graph.database import Database
from hypergraph.graph.pages import texts_of
from hypergraph.model.arrays import Ints, Matrix
from hypergraph.model.features import Features
from hypergraph.model.results import Finding
from hypergraph.model.runs import Run
from hypergraph.topics.selection import NoPages, select_again

_READ_PAGES, _READ_CHARACTERS = 200, 50_000


@dataclass
class Audit:
    """`run` and `fits` were stored when the run was made. `features` are read from the pages as they are today."""

    database: Database
    run: Run
    limit: int  # rows of a list; a longer one is cut
    known_features: Features | None = None  # if the caller has just read them

    def findings(self, kind: str) -> list[Finding]:
        if kind not in FINDING_KINDS:
            raise InputError(f"There is no list {kind!r}. Choose from: {', '.join(FINDING_KINDS)}.")
        module = import_module(f"hypergraph.audit.findings.{kind.replace('-', '_')}")
        find: Callable[[Audit], Iterable[Finding]] = module.find
        try:
            return list(islice(find(self), self.limit))
        except NoPages:  # all of the run's pages have left the collection
            return []

    @cached_property
    def fits(self) -> dict[str, runs.StoredFit]:
        """By URL."""
        return runs.stored_fits(self.database, self.run.id)

    @cached_property
    def features(self) -> Features:
        return self.known_features or select_again(self.database, self.run).features

    @cached_property
    def torus(self) -> Torus:
        return Torus.weighted(self.features.counts.views)

    @cached_property
    def main_words(self) -> Matrix:
        """Each page's heaviest words, as a unit row."""
        return unit_rows(top_entries(self.torus.views.words, FEATURES))

    @cached_property
    def rows_by_cluster(self) -> Ints:
        """The rows of the features, in an order that has like pages near each other."""
        fits = [self.fits.get(page.url) for page in self.features.pages]
        places = [(fit.cluster, fit.runner_up or 0) if fit else (0, 0) for fit in fits]
        return np.array(sorted(range(len(places)), key=places.__getitem__))

    def texts(self, rows: Iterable[int]) -> Iterator[tuple[int, str]]:
        """Each of those rows of the features, with the first part of its page's text."""
        collection = collections.find(self.database, self.run.collection)
        for batch in chunked(rows, _READ_PAGES):
            pages = texts_of(
                self.database, collection, [self.features.pages[row].key for row in batch], _READ_CHARACTERS
            )
            yield from zip(batch, (page.text for page in pages), strict=True)

    def quoted_name(self, cluster: int) -> str:
        return f"“{self.run.cluster(cluster).label}”"


def ranked(findings: Iterable[Finding]) -> list[Finding]:
    """The highest score first."""
    return sorted(findings, key=lambda finding: (-finding.score, finding.url))
