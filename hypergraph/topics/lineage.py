"""What a run takes over from an earlier one: its topics, their ids, and the names that the user gave them."""

from collections import Counter
from collections.abc import Container, Sequence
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


class Identity(NamedTuple):
    id: int
    given_name: str | None


@dataclass(frozen=True)
class Lineage:
    earlier: Run | None = None
    """Whose ids and given names are kept, where a topic is still there."""
    past: Past | None = None
    """Its tree, if that is to be carried on."""
    last_id: int = 0
    assigned: Container[str] = ()
    """The URLs of the pages that joined it later. They count as new, as they may be part of a new topic."""

    def identities(self, topics: Sequence[Branch], pages: list[StoredPage]) -> dict[str, Identity]:
        """By path. New topics get their ids from the top level down."""
        urls = {
            path: [url for row in branch.rows.tolist() if (url := pages[row].url) not in self.assigned]
            for path, branch in by_path(topics)
        }
        same = _same_topics(self.earlier, urls) if self.earlier else {}
        unused = count(self.last_id + 1)
        return {
            path: Identity(old.id, old.label if old.renamed else None)
            if (old := same.get(path))
            else Identity(next(unused), None)
            for path in sorted(urls, key=lambda path: path.count("."))
        }


def lineage_of(database: Database, selection: Selection, options: ClusterOptions) -> Lineage:
    """From the latest run that was made in the same way, or else from the latest of all."""
    if options.fresh or selection.subset.within is not None:
        return Lineage()
    every = runs.whole_runs(database, selection.collection.name)
    if not every:
        return Lineage()
    alike = [run.id for run in every if _is_made_so(RunDetails.from_json(run.details), selection, options)]
    earlier = runs.load_run(database, None, alike[0] if alike else every[0].id)
    fits = runs.stored_fits(database, earlier.id)
    own = {url: fit for url, fit in fits.items() if not fit.assigned}
    past = _past(earlier, own, selection.features.pages) if alike and options.method == "toric" else None
    return Lineage(earlier, past, max(run.last_topic for run in every), fits.keys() - own.keys())


def _is_made_so(details: RunDetails, selection: Selection, options: ClusterOptions) -> bool:
    return bool(
        as_json([replace(details.options, fresh=False), details.subset]) == as_json([options, selection.subset])
    )


def _past(run: Run, fits: dict[str, runs.StoredFit], pages: list[StoredPage]) -> Past | None:
    """None if too much has changed. `fits` are by URL."""
    rows = {page.url: row for row, page in enumerate(pages) if page.url in fits}
    if len(pages) > _MOST_GROWTH * min(len(rows), run.details.basis):
        return None
    changed = [page.url in fits and fits[page.url].differs_from(page.title, page.text_digest) for page in pages]
    return Past(branches_from(run.clusters, rows), np.array(changed))


def branches_from(clusters: list[Cluster], rows: dict[str, int]) -> list[Branch]:
    """With the pages that have `rows`, by URL."""

    def branch(cluster: Cluster) -> Branch:
        its = np.array(sorted(rows[url] for url in cluster.pages if url in rows), np.intp)
        return Branch(its, [branch(child) for child in cluster.children])

    return [branch(cluster) for cluster in clusters]


def _same_topics(earlier: Run, later: dict[str, list[str]]) -> dict[str, Cluster]:
    """The earlier topic for each path that has one. Of the pages that both runs have, each holds most of the other's."""
    old = {topic.path: topic for topic in earlier.topics}
    old_paths = _paths_by_url({path: topic.pages for path, topic in old.items()})
    new_paths = _paths_by_url(later)
    common = old_paths.keys() & new_paths.keys()
    old_sizes, new_sizes = (Counter(path for url in common for path in paths[url]) for paths in (old_paths, new_paths))
    shared = Counter(pair for url in common for pair in product(old_paths[url], new_paths[url]))
    shares = {(was, now): pages / max(old_sizes[was], new_sizes[now]) for (was, now), pages in shared.items()}
    same: dict[str, Cluster] = {}
    for was, now in sorted(shares, key=lambda pair: (-shares[pair], pair)):
        if shares[was, now] > 0.5 and was in old and now not in same:
            same[now] = old.pop(was)
    return same


def _paths_by_url(topics: dict[str, list[str]]) -> dict[str, list[str]]:
    paths: dict[str, list[str]] = {}
    for path, urls in topics.items():
        for url in urls:
            paths.setdefault(url, []).append(path)
    return paths
