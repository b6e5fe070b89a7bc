"""Writing a run to the graph. The caller holds the collection's lock."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import msgspec
from more_itertools import chunked
from msgspec import Struct

from hypergraph.graph.database import Database, Transaction
from hypergraph.model.details import RunDetails
from hypergraph.model.stored import SetAside
from hypergraph.model.views import Weights

_BATCH = 5_000


class StoredMember(Struct, rename="camel", omit_defaults=True, kw_only=True):
    """A page's `key`, and the properties of its IN_CLUSTER relationship. Clusters are numbered from 1."""

    key: str
    url: str
    title: str
    rank: int | None = None
    similarity: float
    poor_fit: bool
    runner_up: int | None = None
    runner_up_similarity: float
    by_words: int | None = None
    by_links: int | None = None
    disagreement: float
    duplicate_of: str | None = None
    memberships: list[float] | None = None  # EM's
    assigned: bool = False  # it joined after the run was made
    # What `explain` shows: the features that count most for its cluster, and in a second list by how much.
    words: list[str]
    words_pull: list[float]
    out_links: list[str]
    out_links_pull: list[float]
    in_links: list[str]
    in_links_pull: list[float]


class Nugget(Struct):
    kind: str
    key: str  # the key of the page, or the stem of the word, that it refers to
    text: str  # the word, or the page's title
    url: str | None
    score: float


class NewCluster(Struct):
    label: str
    members: list[StoredMember]
    nuggets: list[Nugget]


@dataclass(frozen=True)
class NewRun:
    weights: Weights
    notes: list[str]
    details: RunDetails
    clusters: list[NewCluster]
    aside: list[SetAside]


def save_run(database: Database, collection: str, run: NewRun) -> int:
    """One transaction, so that a run is visible whole or not at all. Returns its id."""
    properties = {
        "method": run.details.options.method,
        "k": len(run.clusters),
        "weights": run.weights,
        "seed": run.details.options.seed,
        "notes": run.notes,
        "drillDown": None if run.details.subset.within is None else True,
        "details": run.details.to_json(),
    }
    clusters = [
        {"label": cluster.label, "size": len(cluster.members), "nuggets": list(_ranked(cluster.nuggets))}
        for cluster in run.clusters
    ]

    def write(transaction: Transaction) -> int:
        (run_id,) = transaction.values(int, "runs/create", name=collection, properties=properties)
        transaction.execute("runs/add_clusters", run=run_id, clusters=clusters)
        _add_pages(transaction, run_id, [cluster.members for cluster in run.clusters], run.aside)
        return run_id

    return database.writing(write)


def extend_run(database: Database, run_id: int, members: list[list[StoredMember]], aside: list[SetAside]) -> None:
    """Add members to each of a run's clusters."""

    def write(transaction: Transaction) -> None:
        _add_pages(transaction, run_id, members, aside)
        transaction.execute("runs/count_members", run=run_id)

    database.writing(write)


def _add_pages(transaction: Transaction, run_id: int, members: list[list[StoredMember]], aside: list[SetAside]) -> None:
    for number, group in enumerate(members, 1):
        for batch in chunked(group, _BATCH):
            transaction.execute("runs/add_members", run=run_id, number=number, members=batch)
    transaction.execute("runs/add_set_aside", run=run_id, rows=aside)


def _ranked(nuggets: list[Nugget]) -> Iterator[dict[str, object]]:
    """Each with its place among those of its kind."""
    seen: Counter[str] = Counter()
    for nugget in nuggets:
        seen[nugget.kind] += 1
        yield msgspec.structs.asdict(nugget) | {"rank": seen[nugget.kind]}
