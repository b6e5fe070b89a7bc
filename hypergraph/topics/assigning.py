"""Placing a collection's new pages in an existing run, by the concept vectors of the pages that it has."""

import msgspec
import numpy as np

from hypergraph.clustering import Clustering
from hypergraph.clustering.fit import closest_clusters
from hypergraph.clustering.start.evidence import Evidence
from hypergraph.clustering.torus import Torus
from hypergraph.clustering.tree.branches import Branch, labels_of, leaves_of, refilled
from hypergraph.clustering.tree.placing import joined
from hypergraph.errors import InputError
from hypergraph.graph import runs
from hypergraph.graph.database import Database
from hypergraph.graph.pages import collection_pages
from hypergraph.graph.saving import StoredMember, extend_run
from hypergraph.model.arrays import Ints
from hypergraph.model.details import RunDetails
from hypergraph.model.options import Method
from hypergraph.model.results import Placement
from hypergraph.model.runs import Run
from hypergraph.topics.describing.cards import members_at_every_level
from hypergraph.topics.describing.family import Family
from hypergraph.topics.lineage import branches_from
from hypergraph.topics.selection import Selection, select_again

_UNLIKE = "shares nothing with any cluster"


def assign(database: Database, run: Run) -> list[Placement]:
    options, subset = run.details.options, run.details.subset
    seen = runs.placed_keys(database, run.id)
    if all(page.key in seen for page in collection_pages(database, run.collection)):
        return []
    if subset.within is not None:
        raise InputError(
            f"Run {run.id} holds only cluster {subset.within} of run {subset.run}. "
            f"The new pages are in the collection: place them with `hypergraph {_way_to_a_whole_run(database, run)}`."
        )
    selection = select_again(database, run).for_options(database, options)
    pages = selection.features.pages
    urls = {fit.key: url for url, fit in runs.stored_fits(database, run.id).items()}
    topics = branches_from(run.clusters, {urls[page.key]: row for row, page in enumerate(pages) if page.key in urls})
    if not topics or not all(topic.rows.size for topic in topics):
        raise InputError(f"A cluster of run {run.id} has no pages left in the collection. Cluster it again instead.")
    new = [row for row, page in enumerate(pages) if page.key not in seen]
    clustering = _extended(selection, topics, new, run, options.method)
    named = {member.url for member in run.members if not member.duplicate_of}
    members = _new_members(Family(selection.features, clustering, options.method, named), seen)
    aside = [pages[row].set_aside(_UNLIKE) for row in new if clustering.labels[row] < 0]
    aside += [page for page in selection.left_out if page.key not in seen]
    extend_run(database, selection.collection, run.id, members, aside)
    labels = {topic.path: topic.label for topic in run.topics}
    return [_placement(member, number, labels) for number, group in enumerate(members, 1) for member in group] + [
        Placement(page.url, page.title, None, f"set aside: {page.reason}", None, False) for page in aside
    ]


def _new_members(top: Family, seen: set[str]) -> list[list[StoredMember]]:
    return [
        [msgspec.structs.replace(member, assigned=True) for member in group if member.key not in seen]
        for group in members_at_every_level(list(top.with_descendants()))
    ]


def _placement(member: StoredMember, number: int, labels: dict[str, str]) -> Placement:
    """`labels` are by path."""
    path = member.subtopics[-1].path if member.subtopics else None
    label, narrowest = labels[str(number)], labels.get(path or "")
    return Placement(member.url, member.title, number, label, member.similarity, member.poor_fit, path, narrowest)


def _way_to_a_whole_run(database: Database, run: Run) -> str:
    latest = runs.find_run(database, run.collection, None)
    return f"assign --run {latest.id}" if RunDetails.from_json(latest.details).subset.within is None else "cluster"


def _extended(selection: Selection, topics: list[Branch], new: list[int], run: Run, method: Method) -> Clustering:
    """Each of the `new` rows joins the page that it is a copy of, or else its closest cluster and subtopics."""
    size, leaves = len(selection.features.pages), leaves_of(topics)
    texts = np.arange(size) if method == "paper" else selection.copies()

    def copies(leaf_labels: Ints) -> Ints:
        """Pages of two topics may have come to have one text since the run. They stay apart."""
        return texts * len(leaves) + leaf_labels

    in_leaves = labels_of(leaves, size)
    old = np.flatnonzero(in_leaves >= 0)
    distinct = old[np.unique(copies(in_leaves)[old], return_index=True)[1]]
    known = np.full(size, -1)
    known[distinct] = labels_of(topics, size)[distinct]
    counts, trust = selection.features.counts, None
    if run.details.options.weighs_links:
        trust = Evidence(counts, np.random.default_rng(run.seed)).trust
    torus = Torus.for_method(method, counts.views, trust)
    rows = np.array(new, np.intp)
    grown = joined(topics, rows, closest_clusters(torus, known, run.weights)[rows], torus, run.weights)
    in_leaves = labels_of(leaves_of(grown), size)
    first_with_text = {texts[row]: row for row in reversed([*old, *new])}
    originals = [first_with_text[texts[row]] for row in new]
    in_leaves[new] = in_leaves[originals]
    topics = refilled(topics, in_leaves)
    return Clustering(labels_of(topics, size), run.weights, copies(in_leaves), trust=trust, topics=topics)
