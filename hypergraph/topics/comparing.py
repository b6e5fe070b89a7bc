"""Matching the clusters of two runs by the pages that they share, and listing the pages that differ."""

from collections import Counter
from collections.abc import Iterator

from hypergraph.errors import InputError
from hypergraph.graph import runs
from hypergraph.graph.database import Database
from hypergraph.graph.runs import StoredFit
from hypergraph.model.results import Change, Comparison, PageChange
from hypergraph.model.runs import Cluster, Run
from hypergraph.parsing.local import LocalNames

_MATCH = 0.25  # of a cluster's pages
_ORDER = ("new", "gone", "changed", "moved")

Shared = Counter[tuple[int, int]]  # pages, by the numbers of an earlier and a later cluster
Pages = dict[str, StoredFit]  # by a name that a page has in both runs


def choose_runs(database: Database, before: int | None, after: int | None, collection: str | None) -> tuple[Run, Run]:
    """Fill in the runs that were not named, as `Hypergraph.compare` says."""
    if before is not None and after is None and collection is None:
        latest = runs.find_run(database, runs.collection_name(database, None, before), None).id
        after = latest if latest > before else None
    later = runs.load_run(database, collection, after)
    if before is None:
        before = runs.earlier_run(database, later.id)
    if before is None:
        raise InputError(f"{later.collection} has no earlier run. Name two runs, which `hypergraph runs` lists.")
    return runs.load_run(database, None, before), later


def compare(database: Database, before: Run, after: Run) -> Comparison:
    earlier, later = _pages(database, before, after)
    shared = Counter((earlier[name].cluster, later[name].cluster) for name in earlier.keys() & later.keys())
    changes = _changes(before, after, shared)
    pages = sorted(_page_changes(earlier, later, changes), key=lambda page: (_ORDER.index(page.kind), page.url))
    return Comparison(before.id, after.id, changes, pages)


def _pages(database: Database, before: Run, after: Run) -> tuple[Pages, Pages]:
    """Two copies of a folder have no URL in common, so their pages are known by their paths within it."""
    earlier, later = ({fit.key: fit for fit in runs.stored_fits(database, run.id).values()} for run in (before, after))
    if earlier.keys() & later.keys():
        return earlier, later

    def by_path(run: Run, pages: Pages) -> Pages:
        names = LocalNames(run.urls)
        return {names.relative(fit.url): fit for fit in pages.values()}

    return by_path(before, earlier), by_path(after, later)


def _changes(before: Run, after: Run, shared: Shared) -> list[Change]:
    parents = {
        new.number: _match(new, {old.number: shared[old.number, new.number] for old in before.clusters})
        for new in after.clusters
    }
    heirs = {
        old.number: _match(old, {new.number: shared[old.number, new.number] for new in after.clusters})
        for old in before.clusters
    }
    changes = []
    for cluster in after.clusters:
        parent = parents[cluster.number]
        sources = [old for old in before.clusters if old.number == parent or heirs[old.number] == cluster.number]
        has_siblings = parent is not None and list(parents.values()).count(parent) > 1
        change = Change(
            kind=_kind(cluster, sources, has_siblings),
            before=[source.number for source in sources],
            before_label=" + ".join(source.label for source in sources),
            before_size=sum(source.size for source in sources),
            after=cluster.number,
            after_label=cluster.label,
            after_size=cluster.size,
            shared=sum(shared[source.number, cluster.number] for source in sources),
        )
        changes.append(change)
    matched = {number for change in changes for number in change.before}
    gone = [old for old in before.clusters if old.number not in matched]
    return changes + [Change("gone", [old.number], old.label, old.size, None, "", 0, 0) for old in gone]


def _page_changes(earlier: Pages, later: Pages, changes: list[Change]) -> Iterator[PageChange]:
    """A page has not moved if its cluster split, merged or took another number."""
    sources = {change.after: change.before for change in changes}
    for name, page in later.items():
        if (was := earlier.get(name)) is None:
            yield PageChange("new", page.url, page.title, None, page.cluster)
            continue
        if page.differs_from(was.title, was.digest):
            yield PageChange("changed", page.url, page.title, was.cluster, page.cluster)
        if was.cluster not in sources[page.cluster]:
            yield PageChange("moved", page.url, page.title, was.cluster, page.cluster)
    for name in earlier.keys() - later.keys():
        yield PageChange("gone", earlier[name].url, earlier[name].title, earlier[name].cluster, None)


def _match(cluster: Cluster, shared: dict[int, int]) -> int | None:
    """The cluster of the other run that has the most of this one's pages, if that is enough."""
    best = max(shared, key=shared.__getitem__, default=None)
    return best if best is not None and shared[best] >= _MATCH * cluster.size else None


def _kind(cluster: Cluster, sources: list[Cluster], has_siblings: bool) -> str:
    if len(sources) != 1:
        return "merged" if sources else "new"
    if has_siblings:
        return "split"
    if cluster.size == sources[0].size:
        return "same size"
    return "grew" if cluster.size > sources[0].size else "shrank"
