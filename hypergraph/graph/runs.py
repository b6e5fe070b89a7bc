"""Writing a run to the graph, and reading it back."""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple

from more_itertools import chunked

from hypergraph.errors import InputError
from hypergraph.graph import collections
from hypergraph.graph.database import Database, Row, Transaction
from hypergraph.model.results import Cluster, Member, PageRef, Run, RunInfo

_BATCH = 5_000

NewMember = dict[str, Any]  # a page's `key`, and the properties of its IN_CLUSTER relationship


class SetAside(NamedTuple):
    key: str
    url: str
    title: str
    reason: str


@dataclass(frozen=True)
class Nugget:
    kind: str
    key: str  # the key of the page, or the stem of the word, that it refers to
    text: str  # the word, or the page's title
    url: str | None
    score: float


@dataclass(frozen=True)
class NewCluster:
    label: str
    members: list[NewMember]
    nuggets: list[Nugget]


class StoredFit(NamedTuple):
    key: str
    cluster: int
    runner_up: int | None
    by_words: int | None
    by_links: int | None
    disagreement: float


def save_run(
    database: Database,
    collection: str,
    properties: dict[str, Any],
    clusters: list[NewCluster],
    aside: list[SetAside],
) -> int:
    """One transaction, so that a run is visible whole or not at all. Returns its id. The caller holds the collection's lock."""

    def write(run: Transaction) -> int:
        stored = properties | {"details": json.dumps(properties["details"])}
        run_id: int = run("results/create_run", name=collection, properties=stored)[0]["id"]
        heads = [
            {"label": cluster.label, "size": len(cluster.members), "nuggets": _ranked(cluster.nuggets)}
            for cluster in clusters
        ]
        run("results/create_clusters", run=run_id, clusters=heads)
        _write_members(run, run_id, [cluster.members for cluster in clusters], aside)
        return run_id

    return database.writing(write)


def extend_run(database: Database, run_id: int, members: list[list[NewMember]], aside: list[SetAside]) -> None:
    """Add members to each of a run's clusters. The caller holds the collection's lock."""

    def write(run: Transaction) -> None:
        _write_members(run, run_id, members, aside)
        run("results/resize", run=run_id)

    database.writing(write)


def _write_members(run: Transaction, run_id: int, members: list[list[NewMember]], aside: list[SetAside]) -> None:
    for number, group in enumerate(members, 1):
        for batch in chunked(group, _BATCH):
            run("results/create_members", run=run_id, number=number, members=batch)
    run("results/set_aside", run=run_id, rows=[page._asdict() for page in aside])


def _ranked(nuggets: list[Nugget]) -> list[dict[str, Any]]:
    kinds = [nugget.kind for nugget in nuggets]
    return [vars(nugget) | {"rank": kinds[: place + 1].count(nugget.kind)} for place, nugget in enumerate(nuggets)]


def find_run(database: Database, collection: str | None, run_id: int | None) -> Row:
    """The run with that id, or else the latest run of the collection, which is by default the latest.

    A drill-down shows only a part, so it is the latest only where there is no other run.
    """
    name = collections.find(database, collection).name if run_id is None or collection else None
    rows = database.read("results/run", name=name, run=run_id if run_id is None or 0 < run_id < 2**63 else 0)
    if rows:
        return rows[0] | {"weights": tuple(rows[0]["weights"]), "details": json.loads(rows[0]["details"])}
    if run_id is None:
        raise InputError(f"The collection {name!r} has not been clustered yet. Run `hypergraph cluster`.")
    raise InputError(f"There is no run {run_id}{f' of {name!r}' if name else ''}. `hypergraph runs` lists them.")


def load_run(database: Database, collection: str | None = None, run_id: int | None = None) -> Run:
    head = find_run(database, collection, run_id)
    clusters = [_cluster(row) for row in database.read("results/clusters", run=head["id"])]
    aside = {page.url: page.reason for page in set_aside(database, head["id"])}
    return Run(**head, clusters=clusters, unclustered=aside)


def _cluster(row: Row) -> Cluster:
    members = sorted(
        (Member(*values) for values in row["members"]), key=lambda member: (-member.similarity, member.url)
    )
    ranks = {member.url: member.rank for member in members}

    def pages(kind: str) -> list[PageRef]:
        return [PageRef(url, text, ranks.get(url)) for its_kind, text, url in row["nuggets"] if its_kind == kind]

    summary, review, breakthrough = (next(iter(pages(kind)), None) for kind in ("summary", "review", "breakthrough"))
    keywords = [text for kind, text, _ in row["nuggets"] if kind == "keyword"]
    return Cluster(
        row["number"],
        row["label"],
        members,
        keywords,
        summary,
        review,
        breakthrough,
        pages("reference"),
        pages("citation"),
    )


def set_aside(database: Database, run_id: int) -> list[SetAside]:
    return [SetAside(**row) for row in database.read("results/unclustered", run=run_id)]


def stored_fits(database: Database, run_id: int) -> dict[str, StoredFit]:
    """By URL."""
    rows = database.read("results/fits", run=run_id)
    return {url: StoredFit(key, row["number"], *rest) for row in rows for key, url, *rest in row["fits"]}


def list_runs(database: Database, collection: str | None) -> list[RunInfo]:
    name = collection and collections.find(database, collection).name
    return [RunInfo(**row) for row in database.read("results/runs", name=name)]


def run_info(database: Database, collection: str | None, run_id: int | None) -> RunInfo:
    head = find_run(database, collection, run_id)
    return next(info for info in list_runs(database, head["collection"]) if info.id == head["id"])


def rename_cluster(database: Database, run: Run, number: int, label: str) -> None:
    if not label.strip():
        raise InputError("A cluster's label cannot be blank.")
    database.write("results/rename", run=run.id, number=run.cluster(number).number, label=label.strip())


def earlier_run(database: Database, run_id: int) -> int | None:
    """The one before it in its collection."""
    return next((row["id"] for row in database.read("results/earlier_run", run=run_id)), None)
