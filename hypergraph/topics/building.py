"""Making a run: from the selected pages, through the clustering layer, into the graph."""

from contextlib import AbstractContextManager

import numpy as np

from hypergraph.clustering import Clustering, scores
from hypergraph.graph.database import Database
from hypergraph.graph.runs import load_run
from hypergraph.graph.saving import NewRun, NewTopic, StoredMember, save_run
from hypergraph.model.details import EmIteration, KScore, RunDetails
from hypergraph.model.options import ClusterOptions
from hypergraph.model.runs import Run
from hypergraph.model.stored import StoredPage
from hypergraph.parallel.threads import Workers
from hypergraph.progress import Progress
from hypergraph.topics.describing.cards import cards_of, members_at_every_level
from hypergraph.topics.describing.family import Family
from hypergraph.topics.lineage import Lineage, lineage_of
from hypergraph.topics.selection import Selection


def build_run(
    database: Database,
    selection: Selection,
    options: ClusterOptions,
    workers: Workers,
    progress: Progress,
    meanwhile: AbstractContextManager[None],
) -> Run:
    """The caller holds the collection's lock. `meanwhile` is entered for the part that leaves the server idle."""
    selection = selection.for_options(database, options)
    progress("Clustering")
    lineage = lineage_of(database, selection, options)
    with meanwhile:
        clustering = selection.cluster(options, workers, lineage.past)
        progress("Choosing names, start pages and nuggets")
        top = Family(selection.features, clustering, options.method)
        topics, members = _described(database, selection, top, lineage)
    continued = lineage.parent if clustering.is_continued else None
    reason = _nothing_to_cluster_on(options)
    blank = [selection.features.pages[row].set_aside(reason) for row in np.flatnonzero(clustering.labels < 0)]
    details = RunDetails(
        options,
        selection.subset,
        weight_table=clustering.weight_table,
        k_scores=[KScore(k, round(score, 5)) for k, score in clustering.k_scores.items()],
        trace=_trace(selection.features.pages, clustering),
        continues=continued.id if continued else None,
        basis=continued.details.basis if continued else len(selection.features.pages),
        material=selection.features.material,
    )
    progress("Writing the run")
    run = NewRun(clustering.weights, clustering.notes, details, topics, members, blank + selection.left_out)
    return load_run(database, None, save_run(database, selection.collection, run))


def _described(
    database: Database, selection: Selection, top: Family, lineage: Lineage
) -> tuple[list[NewTopic], list[list[StoredMember]]]:
    if not top.clustered:
        return [], []
    families = list(top.with_descendants())
    return cards_of(database, selection, families, lineage), members_at_every_level(families)


def _nothing_to_cluster_on(options: ClusterOptions) -> str:
    if options.method == "em":
        return "no word left after pruning"
    used = {"word": options.used_views.words, "link": any(options.used_views.link_views)}
    return f"shares no {' or '.join(name for name, is_used in used.items() if is_used)} with another page"


def _trace(pages: list[StoredPage], clustering: Clustering) -> list[EmIteration]:
    """EM's iterations, each scored against the pages' known categories if they have any."""
    if not clustering.mixture:
        return []
    known = [row for row, page in enumerate(pages) if page.label and clustering.labels[row] >= 0]
    truth = np.unique([pages[row].label or "" for row in known], return_inverse=True)[1]
    return [
        EmIteration(change, scores.purity(scores.confusion(labels[known], truth)) if known else None)
        for change, labels in zip(clustering.mixture.changes, clustering.mixture.history, strict=True)
    ]
