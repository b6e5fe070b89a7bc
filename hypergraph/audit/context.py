"""What every list is found from."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import import_module

import numpy as np
from more_itertools import chunked

from hypergraph.audit import FINDING_KINDS
from hypergraph.audit.likeness import Likeness
from hypergraph.audit.titles import Titles
from hypergraph.clustering.matrices import binary
from hypergraph.errors import InputError
from hypergraph.graph import answers, collections, runs
from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.graph.pages import texts_of
from hypergraph.model.arrays import Floats, Ints
from hypergraph.model.counts import count
from hypergraph.model.details import NOUNS
from hypergraph.model.features import Features
from hypergraph.model.mentions import with_names
from hypergraph.model.results import Finding
from hypergraph.model.runs import Cluster, Run
from hypergraph.parsing.local import LocalNames
from hypergraph.topics.selection import NoPages, select_again

_READ_PAGES, _READ_CHARACTERS = 200, 50_000
_MOST_CITED = 25


@dataclass
class Audit:
    """`run` and `fits` were stored when the run was made. `features` are read from the pages as they are today.

    A row is a page's place in the features.
    """

    database: Database
    run: Run
    known_features: Features | None = None  # if the caller has just read them
    _found: dict[str, list[Finding]] = field(default_factory=dict, init=False)

    def findings(self, kind: str) -> list[Finding]:
        """The topics that they mention are yet to be `named`."""
        if kind not in FINDING_KINDS:
            raise InputError(f"There is no list {kind!r}. Choose from: {', '.join(FINDING_KINDS)}.")
        if kind not in self._found:
            self._found[kind] = self._find(kind)
        return self._found[kind]

    def _find(self, kind: str) -> list[Finding]:
        module = import_module(f"hypergraph.audit.findings.{kind.replace('-', '_')}")
        find: Callable[[Audit], Iterable[Finding]] = module.find
        try:
            return list(find(self))
        except NoPages:  # all of the run's pages have left the collection
            return []

    def named[F: Finding](self, findings: Iterable[F]) -> list[F]:
        labels = {topic.path: topic.label for topic in self.run.topics}
        return [
            replace(one, reason=with_names(one.reason, labels), action=with_names(one.action, labels))
            for one in findings
        ]

    @cached_property
    def collection(self) -> Collection:
        return collections.find(self.database, self.run.collection)

    @cached_property
    def fits(self) -> dict[str, runs.StoredFit]:
        """By URL."""
        return runs.stored_fits(self.database, self.run.id)

    @cached_property
    def features(self) -> Features:
        return self.known_features or select_again(self.database, self.run).features

    @cached_property
    def rows(self) -> dict[str, int]:
        """By URL."""
        return {page.url: row for row, page in enumerate(self.features.pages)}

    def rows_of(self, topic: Cluster) -> Ints:
        """Of those of its pages that are still there."""
        return np.array([self.rows[url] for url in topic.pages if url in self.rows], np.intp)

    @cached_property
    def likeness(self) -> Likeness:
        places = np.full(len(self.rows), -1)
        for place, leaf in enumerate(self.run.leaves):
            places[self.rows_of(leaf)] = place
        return Likeness(self.features, np.argsort(places, kind="stable"))

    @cached_property
    def local(self) -> LocalNames:
        return LocalNames(self.run.urls)

    @cached_property
    def titles(self) -> Titles:
        return Titles(self.features)

    @cached_property
    def linked_from(self) -> Ints:
        """For each row, the number of pages that link to it in their text."""
        return np.bincount(self.features.content_links.indices, minlength=len(self.rows))

    @cached_property
    def reach(self) -> Floats:
        """A guess at each row's share of the readers, from the links to it. The mean is 1."""
        links: Floats = binary(self.features.links).sum(axis=0)
        guess: Floats = np.log2(2 + self.linked_from) + np.log2(1 + links) / 4
        return guess / guess.mean()

    @cached_property
    def most_cited(self) -> list[answers.Authority]:
        """Of papers alone, with the works outside the collection."""
        return answers.authorities(self.database, self.run.collection, _MOST_CITED) if self.is_of_papers else []

    @property
    def is_of_papers(self) -> bool:
        return self.run.details.material == "papers"

    @property
    def noun(self) -> str:
        return NOUNS[self.run.details.material]

    def count(self, number: int) -> str:
        """Of pages, notes or papers."""
        return count(number, self.noun)

    def quoted(self, row: int) -> str:
        return f"“{self.titles.shown[row] or self.features.pages[row].url}”"

    def finding(self, row: int, other: int | None, score: float, action: str, reason: str, gain: float = 0) -> Finding:
        """About the page in a row, and perhaps a related one."""
        page, related = self.features.pages[row], None if other is None else self.features.pages[other]
        url, title = (related.url, related.title) if related else (None, None)
        return Finding(
            page.url, page.title, float(score), reason, url, action=action, related_title=title, gain=float(gain)
        )

    def texts(self, rows: Iterable[int]) -> Iterator[tuple[int, str]]:
        """Each of those rows, with the first part of its page's text."""
        for batch in chunked(rows, _READ_PAGES):
            keys = [self.features.pages[row].key for row in batch]
            pages = texts_of(self.database, self.collection, keys, _READ_CHARACTERS)
            yield from zip(batch, (page.text for page in pages), strict=True)


def ranked(findings: Iterable[Finding]) -> list[Finding]:
    """The highest score first."""
    return sorted(findings, key=lambda finding: (-finding.score, finding.url))
