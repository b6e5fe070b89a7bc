"""Matching the clusters of two runs by the pages that they share."""

from collections import Counter

from hypergraph.errors import InputError
from hypergraph.graph import answers, runs
from hypergraph.graph.database import Database
from hypergraph.model.results import Change, Comparison
from hypergraph.model.runs import Cluster, Run
from hypergraph.parsing.local import LocalNames

_MATCH = 0.25  # of a cluster's pages

Shared = Counter[tuple[int, int]]  # pages, by the numbers of an earlier and a later cluster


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
    rows = answers.shared_pages(database, before.id, after.id)
    shared = Counter({(row.before_number, row.after_number): row.pages for row in rows}) or _by_path(before, after)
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
    changes += [Change("gone", [old.number], old.label, old.size, None, "", 0, 0) for old in gone]
    return Comparison(before.id, after.id, changes)


def _by_path(before: Run, after: Run) -> Shared:
    """Two copies of a folder have no URL in common, so their pages are known by their paths within it."""

    def numbers(run: Run) -> dict[str, int]:
        names = LocalNames(run.urls)
        return {names.relative(url): cluster.number for cluster in run.clusters for url in cluster.pages}

    earlier, later = numbers(before), numbers(after)
    return Counter((earlier[path], later[path]) for path in earlier.keys() & later.keys())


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
