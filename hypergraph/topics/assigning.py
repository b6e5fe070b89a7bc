"""Placing a collection's new pages in an existing run, by the concept vectors of the pages that it has."""

import msgspec
import numpy as np

from hypergraph.clustering import Clustering
from hypergraph.clustering.fit import closest_clusters
from hypergraph.clustering.start.evidence import Evidence
from hypergraph.clustering.torus import Torus
from hypergraph.errors import InputError
from hypergraph.graph import runs
from hypergraph.graph.database import Database
from hypergraph.graph.pages import collection_pages
from hypergraph.graph.saving import extend_run
from hypergraph.model.arrays import Ints
from hypergraph.model.details import RunDetails
from hypergraph.model.options import Method
from hypergraph.model.results import Placement
from hypergraph.model.runs import Run
from hypergraph.topics.describing.deduplicated import Deduplicated
from hypergraph.topics.describing.members import members_of
from hypergraph.topics.selection import Selection, select_again

_UNLIKE = "shares nothing with any cluster"


def assign(database: Database, run: Run) -> list[Placement]:
    options, subset = run.details.options, run.details.subset
    placed = runs.placed_keys(database, run.id)
    if all(page.key in placed for page in collection_pages(database, run.collection)):
        return []
    if subset.within is not None:
        raise InputError(
            f"Run {run.id} holds only cluster {subset.within} of run {subset.run}. "
            f"The new pages are in the collection: place them with `hypergraph {_way_to_a_whole_run(database, run)}`."
        )
    selection = select_again(database, run).for_options(database, options)
    pages = selection.features.pages
    numbers = {fit.key: fit.cluster for fit in runs.stored_fits(database, run.id).values()}
    labels = np.array([numbers.get(page.key, 0) - 1 for page in pages])
    if not run.clusters or len(np.unique(labels[labels >= 0])) < len(run.clusters):
        raise InputError(f"A cluster of run {run.id} has no pages left in the collection. Cluster it again instead.")
    new = [row for row, page in enumerate(pages) if page.key not in placed]
    clustering = _extended(selection, labels, new, run, options.method)
    named = {member.url for member in run.members if not member.duplicate_of}
    members = [
        [msgspec.structs.replace(member, assigned=True) for member in group if member.key not in placed]
        for group in members_of(Deduplicated(selection.features, clustering, options.method, named))
    ]
    aside = [pages[row].set_aside(_UNLIKE) for row in new if clustering.labels[row] < 0]
    aside += [page for page in selection.left_out if page.key not in placed]
    extend_run(database, run.id, members, aside)
    return [
        Placement(member.url, member.title, cluster.number, cluster.label, member.similarity, member.poor_fit)
        for cluster, group in zip(run.clusters, members, strict=True)
        for member in group
    ] + [Placement(page.url, page.title, None, f"set aside: {page.reason}", None, False) for page in aside]


def _way_to_a_whole_run(database: Database, run: Run) -> str:
    latest = runs.find_run(database, run.collection, None)
    return f"assign --run {latest.id}" if RunDetails.from_json(latest.details).subset.within is None else "cluster"


def _extended(selection: Selection, labels: Ints, new: list[int], run: Run, method: Method) -> Clustering:
    """Each of the `new` rows joins the page that it is a copy of, or else its closest cluster."""
    texts = np.arange(len(labels)) if method == "paper" else selection.copies()
    old = np.flatnonzero(labels >= 0)

    def copies(labels: Ints) -> Ints:
        """Pages of two clusters may have come to have one text since the run. They stay apart."""
        return texts * len(run.clusters) + labels

    distinct = old[np.unique(copies(labels)[old], return_index=True)[1]]
    known = np.full_like(labels, -1)
    known[distinct] = labels[distinct]
    counts, trust = selection.features.counts, None
    if run.details.options.weighs_links:
        trust = Evidence(counts, np.random.default_rng(run.seed)).trust
    torus = Torus.for_method(method, counts.views, trust)
    extended = labels.copy()
    extended[new] = closest_clusters(torus, known, run.weights)[new]
    first_with_text = {texts[row]: row for row in reversed([*old, *new])}
    extended[new] = extended[[first_with_text[texts[row]] for row in new]]
    return Clustering(extended, run.weights, copies(extended), trust=trust)
