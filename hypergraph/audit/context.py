"""What a site's owner should look at: ranked lists, each row with its reason."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
from scipy import sparse

from hypergraph.audit.misfiled import NEIGHBOURS, misfiled
from hypergraph.clustering import neighbours as neighbours
from hypergraph.clustering.views import Ints, Matrix, Torus
from hypergraph.graph import runs
from hypergraph.graph.database import Database
from hypergraph.graph.features import Features, among
from hypergraph.model.options import EmOptions, FindingKind
from hypergraph.model.results import Finding, Run
from hypergraph.parsing.urls import is_web
from hypergraph.parsing.words import folder_for, tokenize
from hypergraph.topics.describing.phrases import site_name
from hypergraph.topics.selection import NoPages, select_again

_SUGGESTIONS = 10  # for each page
_CONFLICT = 0.03  # of cosine, by which the words and the links must each prefer their own cluster


@dataclass
class Audit:
    """Conflicts, duplicates and poor fits are as the run found them. The other lists look at the pages as they are now."""

    database: Database
    run: Run
    limit: int

    def findings(self, kind: FindingKind) -> list[Finding]:
        lists: dict[FindingKind, Callable[[], Iterator[Finding]]] = {
            "misfiled": self._misfiled,
            "conflicts": self._conflicts,
            "missing-links": self._missing_links,
            "broken-links": self._broken_links,
            "orphans": self._orphans,
            "duplicates": self._duplicates,
            "poor-fits": self._poor_fits,
            "robots": self._robots,
        }
        try:
            return list(islice(lists[kind](), self.limit))
        except NoPages:  # all of the run's pages have left the collection
            return []

    @cached_property
    def fits(self) -> dict[str, runs.StoredFit]:
        return runs.stored_fits(self.database, self.run.id)

    @cached_property
    def _features(self) -> Features:
        return select_again(self.database, self.run, EmOptions()).features

    @cached_property
    def _torus(self) -> Torus:
        return Torus.weighted(self._features.counts)

    @cached_property
    def _content_links(self) -> Matrix:
        return among(self._features.targets.content, self._features.targets.rows)

    @cached_property
    def _order(self) -> Ints:
        fits = [self.fits.get(page.url) for page in self._features.pages]
        return np.array(
            sorted(
                range(len(fits)), key=lambda row: (fit.cluster, fit.runner_up or 0) if (fit := fits[row]) else (0, 0)
            )
        )

    def _label(self, number: int) -> str:
        return f"“{self.run.cluster(number).label}”"

    def _misfiled(self) -> Iterator[Finding]:
        pages = self._features.pages
        near = neighbours.nearest(self._torus, self._content_links, self._order, NEIGHBOURS)
        found = []
        for row, score, folder, there, of in misfiled([page.key for page in pages], near):
            page = pages[row]
            url = page.url.partition("//")[0] + folder
            reason = (
                f"{there} of its {of} closest pages are under {'/' + folder.split('/', 3)[3] if is_web(url) else url}"
            )
            if fit := self.fits.get(page.url):
                reason += f", and it is in the cluster {self._label(fit.cluster)}"
            found.append(Finding(page.url, page.title, score, reason, url))
        return _ranked(found)

    def _conflicts(self) -> Iterator[Finding]:
        found = []
        for member in (member for cluster in self.run.clusters for member in cluster.members):
            fit = self.fits[member.url]
            if fit.by_words and fit.by_links and fit.disagreement >= _CONFLICT:
                reason = f"its words point to {self._label(fit.by_words)}, and its links to {self._label(fit.by_links)}"
                found.append(Finding(member.url, member.title, fit.disagreement, reason))
        return _ranked(found)

    def _missing_links(self) -> Iterator[Finding]:
        pages, words, content = self._features.pages, self._torus.views[0], self._content_links
        titles = self._title_words()
        pairs = neighbours.missing_links(words, titles, content, self._features.counts.links, self._order, _SUGGESTIONS)

        def columns(matrix: Matrix, row: int) -> set[int]:
            return set(matrix.indices[slice(*matrix.indptr[row : row + 2])].tolist())

        either = (content + content.T).tocsr()
        for place in np.lexsort((pairs.target, pairs.source, -pairs.score)):
            source, target = int(pairs.source[place]), int(pairs.target[place])
            page, other = pages[source], pages[target]
            if page.text_digest and page.text_digest == other.text_digest:
                continue
            shared = len(columns(either, source) & columns(either, target))
            evidence = {
                "it has the words of that page's title": bool(title := columns(titles, target))
                and title <= columns(words, source),
                "that page links to it": source in columns(content, target),
                f"they have {shared} linked pages in common": shared > 1,
            }
            reason = "; ".join(text for text, holds in evidence.items() if holds) or "their words are alike"
            yield Finding(page.url, page.title, float(pairs.score[place]), reason, other.url)

    def _title_words(self) -> Matrix:
        """A title with a word that no other page has can be in none, and gets an empty row."""
        pages = self._features.pages
        column = {stem: place for place, stem in enumerate(self._features.vocabulary.stems)}
        name = site_name([page.title for page in pages])
        stems = [set(filter(None, map(folder_for(page.language), set(tokenize(page.title)) - name))) for page in pages]
        rows = [[column[stem] for stem in title] if all(stem in column for stem in title) else [] for title in stems]
        indices = np.array([place for row in rows for place in row], dtype=np.int32)
        entries = (np.ones(len(indices), np.float32), indices, np.cumsum([0, *map(len, rows)]))
        return sparse.csr_array(entries, shape=(len(pages), len(column)))

    def _browse(self, name: str) -> list[dict[str, Any]]:
        return self.database.read(f"browse/{name}", collection=self.run.collection, limit=self.limit)

    def _broken_links(self) -> Iterator[Finding]:
        for row in self._browse("broken_links"):
            reason = f"{'not found' if row['status'] in (404, 410) else 'HTTP ' + str(row['status'])}; linked from {row['links']}"
            yield Finding(
                row["url"], "", row["links"], f"{reason} page{'s' * (row['links'] > 1)}, such as", row["linkedFrom"]
            )

    def _orphans(self) -> Iterator[Finding]:
        return (
            Finding(row["url"], row["title"] or "", row["words"], "no page links to it")
            for row in self._browse("orphans")
        )

    def _robots(self) -> Iterator[Finding]:
        for row in self._browse("robots"):
            marks = ["marked noindex"] * row["noindex"] + [f"nofollow on {row['nofollow']} of its links"] * bool(
                row["nofollow"]
            )
            yield Finding(row["url"], row["title"] or "", row["nofollow"], "; ".join(marks))

    def _duplicates(self) -> Iterator[Finding]:
        copies = [member for cluster in self.run.clusters for member in cluster.members if member.duplicate_of]
        sizes = Counter(member.duplicate_of for member in copies)
        return _ranked(
            [Finding(m.url, m.title, sizes[m.duplicate_of] + 1, "has the same text as", m.duplicate_of) for m in copies]
        )

    def _poor_fits(self) -> Iterator[Finding]:
        return _ranked(
            [
                Finding(
                    member.url,
                    member.title,
                    1 - member.similarity,
                    f"has little in common with {self._label(cluster.number)}",
                )
                for cluster in self.run.clusters
                for member in cluster.members
                if member.poor_fit
            ]
        )


def _ranked(findings: list[Finding]) -> Iterator[Finding]:
    return iter(sorted(findings, key=lambda finding: (-finding.score, finding.url)))
