"""Finding runs, and reading them back."""

from typing import NamedTuple

from more_itertools import first
from msgspec import Struct

from hypergraph.errors import InputError
from hypergraph.graph import collections
from hypergraph.graph.database import Database
from hypergraph.graph.saving import StoredMember
from hypergraph.graph.trees import read_clusters
from hypergraph.model.details import RunDetails
from hypergraph.model.results import InSubtopic, RunInfo
from hypergraph.model.runs import Run
from hypergraph.model.stored import SetAside
from hypergraph.model.views import Weights


class RunHead(Struct):
    """A run without its clusters."""

    id: int
    collection: str
    method: str
    weights: Weights
    seed: int
    notes: list[str]
    details: str  # as JSON


class StoredFit(NamedTuple):
    key: str
    url: str
    title: str
    digest: str | None  # of its text
    cluster: int
    runner_up: int | None
    by_words: int | None
    by_links: int | None
    disagreement: float
    assigned: bool

    def differs_from(self, title: str, digest: str | None) -> bool:
        """A run of format 1 kept no digests."""
        return title != self.title or bool(digest and self.digest and digest != self.digest)


class WholeRun(Struct):
    id: int
    details: str  # as JSON
    last_topic: int  # the highest id


class PageInRun(Struct):
    """A page is a `member` of cluster `number`, or was set aside for a `reason`, or is not in the run."""

    number: int | None
    member: StoredMember | None
    reason: str | None
    labels: list[str]  # of all clusters, in order
    subtopics: list[InSubtopic]


def find_run(database: Database, collection: str | None, run_id: int | None) -> RunHead:
    """The run with that id, or else the latest run of the collection, which is by default the latest.

    A drill-down shows only a part, so it is the latest only where there is no other run.
    """
    name = collections.find(database, collection).name if run_id is None or collection else None
    is_possible = run_id is None or 0 < run_id < 2**63
    if is_possible and (found := database.rows(RunHead, "runs/find", name=name, run=run_id)):
        return found[0]
    if run_id is None:
        raise InputError(f"The collection {name!r} has not been clustered yet. Run `hypergraph cluster`.")
    raise InputError(f"There is no run {run_id}{f' of {name!r}' if name else ''}. `hypergraph runs` lists them.")


def collection_name(database: Database, collection: str | None, run_id: int | None = None) -> str:
    """Of the run if one is named, or else of the collection, which is by default the latest."""
    if run_id is None:
        return collections.find(database, collection).name
    return find_run(database, collection, run_id).collection


def load_run(database: Database, collection: str | None = None, run_id: int | None = None) -> Run:
    head = find_run(database, collection, run_id)
    return Run(
        id=head.id,
        collection=head.collection,
        method=head.method,
        weights=head.weights,
        seed=head.seed,
        clusters=read_clusters(database, head.id),
        unclustered={page.url: page.reason for page in set_aside(database, head.id)},
        notes=head.notes,
        details=RunDetails.from_json(head.details),
    )


def set_aside(database: Database, run_id: int) -> list[SetAside]:
    return database.rows(SetAside, "runs/set_aside", run=run_id)


def stored_fits(database: Database, run_id: int) -> dict[str, StoredFit]:
    """By URL."""
    (fits,) = database.values(list[StoredFit], "runs/fits", run=run_id)
    return {fit.url: fit for fit in fits}


def placed_keys(database: Database, run_id: int) -> set[str]:
    """Of the pages that the run has clustered or set aside."""
    (keys,) = database.values(set[str], "runs/placed", run=run_id)
    return keys


def page_in_run(database: Database, run_id: int, key: str) -> PageInRun:
    (found,) = database.rows(PageInRun, "runs/explain", run=run_id, key=key)
    return found


def list_runs(database: Database, collection: str | None) -> list[RunInfo]:
    return database.rows(RunInfo, "runs/list", name=collection and collections.find(database, collection).name)


def whole_runs(database: Database, collection: str) -> list[WholeRun]:
    """Those that are no drill-downs, the latest first."""
    return database.rows(WholeRun, "runs/whole", name=collection)


def run_info(database: Database, collection: str | None, run_id: int | None) -> RunInfo:
    head = find_run(database, collection, run_id)
    return next(info for info in list_runs(database, head.collection) if info.id == head.id)


def earlier_run(database: Database, run_id: int) -> int | None:
    """The one before it in its collection."""
    return first(database.values(int, "runs/earlier", run=run_id), None)


def rename_cluster(database: Database, run: Run, number: int | str, label: str) -> None:
    if not label.strip():
        raise InputError("A cluster's label cannot be blank.")
    database.execute("runs/rename_cluster", run=run.id, path=run.cluster(number).path, label=label.strip())
