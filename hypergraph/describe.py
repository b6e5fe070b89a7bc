"""From a partition to what a person reads: each cluster's nuggets and label, and each page's fit."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from hypergraph.clustering import Clustering
from hypergraph.clustering.fit import fit_of, pulls
from hypergraph.clustering.nuggets import (
    ViewNuggets,
    link_nuggets,
    site_wide,
    view_nuggets,
    without,
    without_self_loops,
)
from hypergraph.clustering.views import Counts, Flags, Ints, Torus, tf_idf
from hypergraph.graph.database import Database
from hypergraph.graph.features import Neighbourhood, StoredPage, among
from hypergraph.graph.runs import NewCluster, Nugget
from hypergraph.labels import Excerpt, Topic, label_topics, site_name
from hypergraph.parsing.language import stop_words
from hypergraph.selection import Selection, stems_of

_KEYWORDS, _REFERENCES = 10, 5
_INDEX_OVERLAP = 0.25
_LABEL_KEYWORDS, _LABEL_PAGES, _LABEL_CHARACTERS = 40, 30, 600


@dataclass
class Description:
    """Works on the originals: of each set of duplicates, the page with the shortest URL stands for all."""

    selection: Selection
    clustering: Clustering
    as_published: bool  # the paper's nuggets, from raw counts and every link

    def __post_init__(self) -> None:
        pages, copies = self.selection.features.pages, self.clustering.copies.tolist()
        self._clustered: list[int] = np.flatnonzero(self.clustering.labels >= 0).tolist()
        original: dict[int, int] = {}
        for row in sorted(self._clustered, key=lambda row: len(pages[row].url)):
            original.setdefault(copies[row], row)
        self._originals: Ints = np.array(sorted(original.values()), dtype=np.intp)
        self._place = np.full(len(pages) + 1, -1)  # of each page's original; the last entry serves the row -1
        self._place[self._clustered] = np.searchsorted(
            self._originals, [original[copies[row]] for row in self._clustered]
        )
        self._labels = self.clustering.labels[self._originals]
        self._pages = [pages[row] for row in self._originals]

    def clusters(self, database: Database) -> list[NewCluster]:
        if not self._clustered:
            return []
        members = self.members()
        features = self.selection.features
        words = self._word_nuggets()
        outs, ins = self._link_nuggets()
        labels = self._name(database, words, members)
        word_keys = features.vocabulary.keys
        clusters = []
        for label, its_members, *found in zip(labels, members, words, outs, ins, strict=True):
            nuggets = []
            for kind, view in zip(("summary", "review", "breakthrough"), found, strict=True):
                if view.page:
                    page = self._pages[view.page[0]]
                    nuggets.append(Nugget(kind, page.key, page.title, page.url, view.page[1]))
            for column, score in found[0].features[:_KEYWORDS]:
                nuggets.append(Nugget("keyword", word_keys[column], features.vocabulary.words[column], None, score))
            for kind, view, near in (
                ("reference", found[1], features.targets),
                ("citation", found[2], features.sources),
            ):
                nuggets += [
                    Nugget(kind, near.keys[c], near.pages[c].title, near.pages[c].url, s) for c, s in view.features
                ]
            clusters.append(NewCluster(label, its_members, nuggets))
        return clusters

    @cached_property
    def _torus(self) -> Torus:
        counts = self.selection.features.counts
        words, out_links, in_links = (view[self._originals] for view in counts.views)
        originals = Counts(words, out_links, in_links, counts.links)
        return Torus.raw(originals) if self.as_published else Torus.weighted(originals)

    def _word_nuggets(self) -> list[ViewNuggets]:
        found = view_nuggets(self._torus.views[0], self._labels, _LABEL_KEYWORDS)
        if (mixture := self.clustering.mixture) and mixture.selected:  # the words that EM selected are its keywords
            ranked = [[(int(word), 1 / place) for place, word in enumerate(chosen, 1)] for chosen in mixture.selected]
            found = [
                ViewNuggets(view.page, chosen or view.features) for view, chosen in zip(found, ranked, strict=False)
            ]
        words = self.selection.features.vocabulary.words

        def is_shown(word: str) -> bool:  # one Chinese character is more often a piece of a word than a word
            return len(word) > 1 and word not in self._stop_words

        return [
            ViewNuggets(view.page, [f for f in view.features if is_shown(words[f[0]])] or view.features)
            for view in found
        ]

    @cached_property
    def _stop_words(self) -> frozenset[str]:
        """Of every language that is common here: a page quotes others, whose stop words its own did not remove."""
        spoken = Counter(page.language for page in self._pages)
        return frozenset().union(*(stop_words(code) for code, pages in spoken.items() if 20 * pages > len(self._pages)))

    def _link_nuggets(self) -> tuple[list[ViewNuggets], list[ViewNuggets]]:
        if self.as_published:
            _, out_links, in_links = self._torus.views
            return view_nuggets(out_links, self._labels, _REFERENCES), view_nuggets(in_links, self._labels, _REFERENCES)
        targets, sources = self.selection.features.targets, self.selection.features.sources
        menus = [site_wide(view, self._labels) for view in self._torus.views[1:]]
        everywhere = np.zeros(len(self._pages) + 1, bool)  # the home page, and the site's index
        for near, menu in zip((targets, sources), menus, strict=True):
            everywhere[self._place[near.rows[menu]]] = True
        return self._beyond_menus(targets, menus[0], everywhere[:-1]), self._beyond_menus(
            sources, menus[1], everywhere[:-1]
        )

    def _beyond_menus(self, near: Neighbourhood, menu: Flags, barred: Flags) -> list[ViewNuggets]:
        """From the links in the pages' content, or for a cluster that has none, from its own part of the navigation."""
        views = (view[self._originals] for view in (near.content, near.counts))
        content, every = (
            link_nuggets(
                tf_idf(without(view, (menu | near.gone)[view.indices])),
                self._labels,
                _REFERENCES,
                self._place[near.rows],
                barred,
            )
            for view in views
        )
        return [first if first.page else second for first, second in zip(content, every, strict=True)]

    def members(self) -> list[list[dict[str, Any]]]:
        """For each cluster, its pages' keys with the properties of their IN_CLUSTER relationships."""
        fit = fit_of(self._torus, self._labels, self.clustering.weights)
        pages, mixture = self.selection.features.pages, self.clustering.mixture
        columns = {
            "similarity": fit.similarity.astype(float).round(5).tolist(),
            "poorFit": fit.poor.tolist(),
            "runnerUp": _numbers(fit.runner_up),
            "runnerUpSimilarity": fit.runner_up_similarity.astype(float).round(5).tolist(),
            "byWords": _numbers(fit.by_words),
            "byLinks": _numbers(fit.by_links),
            "disagreement": fit.disagreement.astype(float).round(5).tolist(),
        }
        columns |= self._reasons(fit.runner_up)
        members: list[list[dict[str, Any]]] = [[] for _ in range(self._labels.max() + 1)]
        for row in self._clustered:
            page, place = pages[row], self._place[row]
            member = {"key": page.key, "url": page.url, "title": page.title, "rank": page.rank}
            member |= {name: values[place] for name, values in columns.items()}
            if self._pages[place] is not page:
                member["duplicateOf"] = self._pages[place].url
            if mixture:
                member["memberships"] = mixture.memberships[row].tolist()
            members[self._labels[place]].append(member)
        return members

    def _reasons(self, runner_up: Ints) -> dict[str, list[Any]]:
        """What `explain` says of each page, kept with the run so that it still holds after the pages change."""
        features = self.selection.features
        views = (("words", 8, None), ("outLinks", 3, features.targets), ("inLinks", 3, features.sources))
        reasons: dict[str, list[Any]] = {}
        for (name, count, near), view, weight in zip(views, self._torus.views, self.clustering.weights, strict=True):
            names = [page.url for page in near.pages] if near else features.vocabulary.words
            evidence = without_self_loops(view, self._place[near.rows]) if near else view
            top = pulls(view, evidence * np.float32(weight), self._labels, runner_up, count)
            found, amounts = (
                [names[column] for column in top.indices.tolist()],
                top.data.astype(float).round(4).tolist(),
            )
            spans = [slice(*ends) for ends in pairwise(top.indptr.tolist())]
            reasons |= {name: [found[span] for span in spans], f"{name}Pull": [amounts[span] for span in spans]}
        return reasons

    def _name(self, database: Database, words: list[ViewNuggets], members: list[list[dict[str, Any]]]) -> list[str]:
        by_key = {page.key: page for page in self._pages}
        samples = []
        for group in members:  # from all through the cluster, as the very best are often near copies of each other
            ranked = sorted((m for m in group if m["key"] in by_key), key=lambda member: -member["similarity"])
            samples.append(
                [by_key[m["key"]] for m in ranked[:: max(len(ranked) // (_LABEL_PAGES + 3), 1)][:_LABEL_PAGES]]
            )
        keys = [page.key for sample in samples for page in sample]
        texts = dict(zip(keys, database.read("features/texts", keys=keys, characters=_LABEL_CHARACTERS), strict=True))

        def excerpt(page: StoredPage) -> Excerpt:
            text = texts[page.key]["text"] if page.key in texts else ""
            return Excerpt(
                page.title, text.rpartition(" ")[0] if len(text) == _LABEL_CHARACTERS else text, page.language
            )

        vocabulary = self.selection.features.vocabulary
        topics = []
        for sample, its_words, hub in zip(samples, words, self._index_pages(), strict=True):
            keywords = {
                vocabulary.stems[column]: (vocabulary.words[column], score) for column, score in its_words.features
            }
            topics.append(Topic([excerpt(page) for page in sample], excerpt(hub) if hub else None, keywords))
        titles = [page.title for page in self._pages[:: len(self._pages) // 1000 + 1]]
        return label_topics(
            topics, self.selection.ignored | stems_of(site_name(titles), self._pages) | self._stop_words
        )

    def _index_pages(self) -> list[StoredPage | None]:
        """For each cluster, the member whose content links are most nearly the cluster itself, if any comes close."""
        targets, labels = self.selection.features.targets, self.clustering.labels
        links = among(targets.content, targets.rows).tocoo()
        inside = np.bincount(links.row, labels[links.col] == labels[links.row], len(labels))
        sizes = np.bincount(labels + 1)[labels + 1]
        overlap = inside / (sizes + np.bincount(links.row, minlength=len(labels)) - inside) * (inside > 2)
        by_cluster = (overlap * (labels == number) for number in range(labels.max() + 1))
        pages = self.selection.features.pages
        return [pages[scores.argmax()] if scores.max() >= _INDEX_OVERLAP else None for scores in by_cluster]


def _numbers(clusters: Ints) -> list[int | None]:
    """Clusters are numbered from 1 outside the clustering layer."""
    return [cluster + 1 or None for cluster in clusters.tolist()]
