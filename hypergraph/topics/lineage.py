"""What a run takes over from an earlier one: its topics, their ids, and the names that the user gave them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count, product
from typing import NamedTuple

import numpy as np

from hypergraph.clustering.tree.branches import Branch, by_path
from hypergraph.clustering.tree.continuing import Past
from hypergraph.graph import runs
from hypergraph.graph.database import Database
from hypergraph.model.details import RunDetails
from hypergraph.model.options import ClusterOptions
from hypergraph.model.runs import Cluster, Run
from hypergraph.model.serialising import as_json
from hypergraph.model.stored import StoredPage
from hypergraph.topics.selection import Selection

_MOST_GROWTH = 2  # a collection that has grown more since its topics were found may well have better ones
_LEAST_KEPT = 0.25  # of the smaller of two topics, for them to be the same; a URL or two may have been used again


class Identity(NamedTuple):
    id: int
    given_name: str | None


@dataclass(frozen=True)
class _Earlier:
    run: Run
    fits: dict[str, runs.StoredFit]  # by URL


@dataclass(frozen=True)
class Lineage:
    ancestors: Sequence[_Earlier] = ()
    """Where a topic is still there, it keeps its id from the first, and its given name from the last that has one."""
    past: Past | None = None
    """The tree of the first, if that is to be carried on."""
    last_id: int = 0

    @property
    def parent(self) -> Run:
        return self.ancestors[0].run

    def identities(self, topics: Sequence[Branch], pages: list[StoredPage]) -> dict[str, Identity]:
        """By path. New topics get their ids from the top level down."""
        keys = {path: [pages[row].key for row in branch.rows.tolist()] for path, branch in by_path(topics)}
        matches = [_same_topics(ancestor, keys) for ancestor in self.ancestors]
        ids = {path: old.id for same in matches[:1] for path, old in same.items()}
        names = {path: old.label for same in matches for path, old in same.items() if old.renamed}
        unused = count(self.last_id + 1)
        in_order = sorted(keys, key=lambda path: path.count("."))
        return {path: Identity(ids.get(path) or next(unused), names.get(path)) for path in in_order}


def lineage_of(database: Database, selection: Selection, options: ClusterOptions) -> Lineage:
    """From the latest run that was made in the same way, and the latest of all."""
    if options.fresh or selection.subset.within is not None:
        return Lineage()
    every = runs.whole_runs(database, selection.collection.name)
    alike = [run.id for run in every if _is_made_so(RunDetails.from_json(run.details), selection, options)]
    ancestors = [
        _Earlier(runs.load_run(database, None, run_id), runs.stored_fits(database, run_id))
        for run_id in dict.fromkeys(alike[:1] + [run.id for run in every[:1]])
    ]
    past = _past(ancestors[0], selection.features.pages) if alike and options.method == "toric" else None
    return Lineage(ancestors, past, max((run.last_topic for run in every), default=0))


def _is_made_so(details: RunDetails, selection: Selection, options: ClusterOptions) -> bool:
    return bool(
        as_json([replace(details.options, fresh=False), details.subset]) == as_json([options, selection.subset])
    )


def _past(earlier: _Earlier, pages: list[StoredPage]) -> Past | None:
    """None if too many pages are new. One that was only assigned counts as new, as it may be part of a new topic."""
    fits = {fit.key: fit for fit in earlier.fits.values() if not fit.assigned}
    rows = {fits[page.key].url: row for row, page in enumerate(pages) if page.key in fits}
    if len(pages) > _MOST_GROWTH * min(len(rows), earlier.run.details.basis):
        return None
    changed = [page.key in fits and fits[page.key].differs_from(page.title, page.text_digest) for page in pages]
    return Past(branches_from(earlier.run.clusters, rows), np.array(changed))


def branches_from(clusters: list[Cluster], rows: dict[str, int]) -> list[Branch]:
    """With the pages that have `rows`, by URL."""

    def branch(cluster: Cluster) -> Branch:
        its = np.array(sorted(rows[url] for url in cluster.pages if url in rows), np.intp)
        return Branch(its, [branch(child) for child in cluster.children])

    return [branch(cluster) for cluster in clusters]


def _same_topics(earlier: _Earlier, later: dict[str, list[str]]) -> dict[str, Cluster]:
    """The earlier topic for each path that has one. Of the pages that both runs have, each holds most of the other's.

    `later` has the keys of each topic's pages.
    """
    old = {topic.path: topic for topic in earlier.run.topics}
    fits = {path: [earlier.fits[url] for url in topic.pages] for path, topic in old.items()}
    before = {path: [fit.key for fit in its if not fit.assigned] for path, its in fits.items()}
    old_paths, new_paths = _paths_by_key(before), _paths_by_key(later)
    common = old_paths.keys() & new_paths.keys()
    old_sizes, new_sizes = (Counter(path for key in common for path in paths[key]) for paths in (old_paths, new_paths))
    shared = Counter(pair for key in common for pair in product(old_paths[key], new_paths[key]))
    shares = {
        (was, now): pages / max(old_sizes[was], new_sizes[now])
        for (was, now), pages in shared.items()
        if pages > _LEAST_KEPT * min(len(before[was]), len(later[now]))
    }
    same: dict[str, Cluster] = {}
    for was, now in sorted(shares, key=lambda pair: (-shares[pair], not old[pair[0]].renamed, pair)):
        if shares[was, now] > 0.5 and was in old and now not in same:
            same[now] = old.pop(was)
    return same


def _paths_by_key(topics: dict[str, list[str]]) -> dict[str, list[str]]:
    paths: dict[str, list[str]] = {}
    for path, keys in topics.items():
        for key in keys:
            paths.setdefault(key, []).append(path)
    return paths
