"""Matching the clusters of two runs by the pages that they share."""

from collections import Counter

from hypergraph.model.results import Change, Comparison, Run
from hypergraph.parsing.local import LocalNames
from hypergraph.parsing.urls import address_of

_MATCH = 0.25  # of a cluster's pages

Pages = dict[int, set[str]]  # by the number of their cluster


def compare(before: Run, after: Run) -> Comparison:
    earlier, later = _identities(before, after)
    came_from = {number: _counterpart(pages, earlier) for number, pages in later.items()}
    went_to = {number: _counterpart(pages, later) for number, pages in earlier.items()}
    heirs = Counter(came_from.values())
    changes = []
    for cluster in after.clusters:
        parent = came_from[cluster.number]
        numbers = sorted({number for number, heir in went_to.items() if heir == cluster.number} | {parent} - {0})
        sources = [before.cluster(number) for number in numbers]
        size = sum(source.size for source in sources)
        if len(sources) != 1:
            kind = "merged" if sources else "new"
        elif parent and heirs[parent] > 1:
            kind = "split"
        else:
            kind = "grew" if cluster.size > size else "shrank" if cluster.size < size else "same size"
        shared = sum(len(later[cluster.number] & earlier[number]) for number in numbers)
        changes.append(
            Change(
                kind,
                numbers,
                " + ".join(s.label for s in sources),
                size,
                cluster.number,
                cluster.label,
                cluster.size,
                shared,
            )
        )
    matched = {number for change in changes for number in change.before}
    changes += [
        Change("gone", [c.number], c.label, c.size, None, "", 0, 0) for c in before.clusters if c.number not in matched
    ]
    return Comparison(before.id, after.id, changes)


def _identities(before: Run, after: Run) -> tuple[Pages, Pages]:
    """Pages are known by their keys. In two copies of a folder they have none in common, and are known by their paths."""

    def keys(run: Run) -> Pages:
        return {cluster.number: {address_of(url).key for url in cluster.pages} for cluster in run.clusters}

    def paths(run: Run) -> Pages:
        names = LocalNames(run.urls)
        return {cluster.number: set(map(names.relative, cluster.pages)) for cluster in run.clusters}

    earlier, later = keys(before), keys(after)
    if set().union(*earlier.values()).isdisjoint(set().union(*later.values())):
        return paths(before), paths(after)
    return earlier, later


def _counterpart(pages: set[str], others: Pages) -> int:
    """The number of the cluster among `others` that has the most of these pages, or 0 if none has enough."""
    shared, number = max(((len(pages & theirs), -number) for number, theirs in others.items()), default=(0, 0))
    return -number if shared >= _MATCH * len(pages) else 0
