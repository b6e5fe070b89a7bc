"""Which pages of a collection a clustering sees, and with which features."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from hypergraph.clustering import Clustering
from hypergraph.clustering.pipeline import cluster_counts
from hypergraph.clustering.tree.continuing import Past
from hypergraph.errors import InputError
from hypergraph.graph import collections, runs
from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.graph.features import read_features
from hypergraph.graph.pages import collection_pages
from hypergraph.model.arrays import Ints
from hypergraph.model.counted import CountedPages
from hypergraph.model.dates import is_between
from hypergraph.model.features import Features
from hypergraph.model.options import ClusterOptions, Subset
from hypergraph.model.patterns import any_of
from hypergraph.model.records import CONTENT, LISTING, OTHER_KINDS
from hypergraph.model.runs import Run
from hypergraph.model.stored import SetAside, StoredPage
from hypergraph.parallel.threads import THREADS, Workers
from hypergraph.parsing.language import code_of, stems_of
from hypergraph.parsing.words import tokenize
from hypergraph.topics.recounting import recounted

_MOST_TITLES = 4  # a text under more is a notice that stands in for the content of different pages


class NoPages(InputError):
    """There is nothing to select."""


@dataclass(frozen=True)
class Selection:
    collection: Collection
    subset: Subset
    features: Features
    left_out: list[SetAside]
    ignored: set[str]  # stems

    def for_options(self, database: Database, options: ClusterOptions) -> Selection:
        """With the words counted as the options ask. Only some EM options differ from the graph's counts."""
        if not options.em.recounts:
            return self
        words = recounted(database, self.collection, self.features.pages, self.ignored, options.em)
        return replace(self, features=replace(self.features, words=words))

    def cluster(self, options: ClusterOptions, workers: Workers = THREADS, past: Past | None = None) -> Clustering:
        """Only counts, and which texts are the same, reach the clustering: no URL and no label."""
        return cluster_counts(self.features.counts, options, self.copies(), workers, past)

    def copies(self) -> Ints:
        """For each page, the row of the first that has its text, and its title too if that text is a placeholder."""
        pages = self.features.pages
        titles = Counter(digest for digest, _ in {(page.text_digest, page.title) for page in pages})
        identities = (
            (page.text_digest or row, page.title if titles[page.text_digest] > _MOST_TITLES else None)
            for row, page in enumerate(pages)
        )
        first: dict[object, int] = {}
        return np.array([first.setdefault(identity, row) for row, identity in enumerate(identities)])


def select(database: Database, collection: str, subset: Subset, counted: CountedPages | None = None) -> Selection:
    """For a new run. One that drills down leaves out what its parent left out. `counted` is as for `read_features`."""
    inside = None
    for name in subset.links_from:
        collections.find(database, name)
    if (within := subset.within) is not None:
        parent = runs.load_run(database, collection, subset.run)
        inherited = parent.details.subset
        inside = set(parent.cluster(within).pages)
        subset = replace(
            subset,
            run=parent.id,
            ignore_words=f"{inherited.ignore_words} {subset.ignore_words}",
            outside_links=subset.outside_links and (inherited.outside_links or bool(subset.links_from)),
            content=[*inherited.content, *subset.content],
            listings=[*inherited.listings, *subset.listings],
            links_from=[*inherited.links_from, *subset.links_from] if subset.outside_links else [],
        )
    elif subset.run is not None:
        raise InputError("--run names the run that --within refers to. Add --within, or name the collection with -c.")
    query = collections.find(database, collection).query or ""
    words = dict.fromkeys(f"{query} {subset.ignore_words}".split())
    return _selected(database, collection, replace(subset, ignore_words=" ".join(words)), inside, counted)


def select_again(database: Database, run: Run) -> Selection:
    """What a run would see today. One that drilled down keeps to its own pages, as its parent may be gone."""
    subset = run.details.subset
    inside = None if subset.within is None else {url for cluster in run.clusters for url in cluster.pages}
    return _selected(database, run.collection, subset, inside)


def _selected(
    database: Database, collection: str, subset: Subset, inside: set[str] | None, counted: CountedPages | None = None
) -> Selection:
    everything = collection_pages(database, collection)
    if not everything:
        raise NoPages(f"The collection {collection!r} has no pages. Import or crawl some first.")
    reasons = _not_content(everything, subset)
    listings = {key for key, reason in reasons.items() if reason == OTHER_KINDS[LISTING]}
    if inside is not None:
        reason = f"outside cluster {subset.within} of run {subset.run}"
        reasons = {page.key: reasons.get(page.key, reason) for page in everything if page.url not in inside}
        if len(reasons) == len(everything):
            raise NoPages(f"{collection!r} no longer has that cluster's pages. Cluster the collection again.")
    if subset.language:
        reasons |= {page.key: f"in {page.language}" for page in everything if page.language != code_of(subset.language)}
    if subset.since or subset.until:
        reasons = {page.key: why for page in everything if (why := _out_of_time(page, subset))} | reasons
    pages = sorted((page for page in everything if page.key not in reasons), key=lambda page: page.url)
    if not pages:
        raise NoPages(f"No page is left to cluster. {_advice(everything, subset, collection)}")
    ignored = stems_of(tokenize(subset.ignore_words), {page.language for page in pages})
    own = collections.find(database, collection)
    others = [other for other in collections.every(database) if other.name in subset.links_from and other != own]
    features = read_features(
        database,
        own,
        pages,
        ignored=ignored,
        listings=listings,
        outside_links=subset.outside_links,
        links_from=others,
        counted=counted,
    )
    left_out = [page.set_aside(reasons[page.key]) for page in everything if page.key in reasons]
    return Selection(own, subset, features, left_out, ignored)


def _out_of_time(page: StoredPage, subset: Subset) -> str | None:
    if not page.date:
        return "without a date"
    if not is_between(page.date, subset.since, None):
        return f"published before {subset.since}"
    return None if is_between(page.date, None, subset.until) else f"published after {subset.until}"


def _advice(pages: list[StoredPage], subset: Subset, collection: str) -> str:
    """For when the subset has none of them."""
    if (subset.since or subset.until) and all(_out_of_time(page, subset) for page in pages):
        if dates := [page.date for page in pages if page.date]:
            return f"The pages of {collection!r} date from {min(dates)} to {max(dates)}."
        return f"No page of {collection!r} has a date. Leave out --since and --until, or import it again if it is old."
    if subset.language:
        return f"The pages of {collection!r} are in: {', '.join(sorted({page.language for page in pages}))}."
    return "Check --listing, or name pages with --content."


def _not_content(pages: list[StoredPage], subset: Subset) -> dict[str, str]:
    """The reason for setting each such page aside, by key. The user's patterns overrule what the import found."""
    content, listings = any_of(subset.content), any_of(subset.listings)
    kinds = {
        page.key: LISTING if listings and listings.match(page.url) else page.kind
        for page in pages
        if not (content and content.match(page.url))
    }
    return {key: OTHER_KINDS.get(kind, kind) for key, kind in kinds.items() if kind != CONTENT}
