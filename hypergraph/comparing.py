"""Matching the clusters of two runs by the pages that they share."""

from collections import Counter

from hypergraph.results import Change, Cluster, Comparison, Run

_MATCH = 0.25  # of a cluster's pages


def compare(before: Run, after: Run) -> Comparison:
    came_from = {cluster.number: _counterpart(cluster, before) for cluster in after.clusters}
    went_to = {cluster.number: _counterpart(cluster, after) for cluster in before.clusters}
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
        shared = len(set(cluster.pages) & {url for source in sources for url in source.pages})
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


def _counterpart(cluster: Cluster, other: Run) -> int:
    """The number of the cluster of `other` that has the most of its pages, or 0 if none has enough."""
    pages = set(cluster.pages)
    shared, number = max(((len(pages.intersection(c.pages)), -c.number) for c in other.clusters), default=(0, 0))
    return -number if shared >= _MATCH * cluster.size else 0
