"""Writing a run to the graph. The caller holds the collection's lock."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import msgspec
from more_itertools import chunked, map_reduce
from msgspec import Struct

from hypergraph.graph.database import LANES, Database, Transaction
from hypergraph.model.details import RunDetails
from hypergraph.model.runs import parent_of
from hypergraph.model.stored import SetAside
from hypergraph.model.views import Weights

_MEMBERS, _TOPICS = 5_000, 500  # in a query

_Nodes = dict[str, str]  # the element id of each topic, by its path. They hold within one transaction


class SubtopicFit(Struct, array_like=True):
    path: str
    similarity: float
    poor_fit: bool


class StoredMember(Struct, rename="camel", omit_defaults=True, kw_only=True):
    """A page's `key` and `subtopics`, and the properties of its IN_CLUSTER relationship. Clusters are numbered from 1."""

    key: str
    subtopics: list[SubtopicFit] = []
    url: str
    title: str
    digest: str | None = None  # of its text
    rank: int | None = None
    date: str | None = None
    authors: list[str] = []
    path: str | None = None
    is_review: bool = False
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


class Start(Struct):
    key: str
    url: str
    title: str
    reason: str


class NewTopic(Struct, kw_only=True):
    """A cluster or a subtopic."""

    path: str
    id: int
    label: str
    renamed: bool = False
    start: Start | None
    nuggets: list[Nugget]


@dataclass(frozen=True)
class NewRun:
    weights: Weights
    notes: list[str]
    details: RunDetails
    topics: list[NewTopic]
    members: list[list[StoredMember]]  # of each cluster
    aside: list[SetAside]


def save_run(database: Database, collection: str, run: NewRun) -> int:
    """One transaction, so that a run is visible whole or not at all. Returns its id."""
    properties = {
        "method": run.details.options.method,
        "k": len(run.members),
        "weights": run.weights,
        "seed": run.details.options.seed,
        "notes": run.notes,
        "drillDown": None if run.details.subset.within is None else True,
        "details": run.details.to_json(),
    }

    def write(transaction: Transaction) -> int:
        transaction.execute("schema/lanes", lanes=list(range(LANES)))  # the pages' words may still be being written
        (run_id,) = transaction.values(int, "runs/create", name=collection, properties=properties)
        nodes = _add_topics(transaction, run_id, run.topics)
        _add_pages(transaction, run_id, nodes, run.members, run.aside)
        return run_id

    return database.writing(write)


def extend_run(database: Database, run_id: int, members: list[list[StoredMember]], aside: list[SetAside]) -> None:
    """Add members to each of a run's clusters, and to their subtopics."""

    def write(transaction: Transaction) -> None:
        nodes = dict(transaction.values(tuple[str, str], "runs/topic_nodes", run=run_id))
        _add_pages(transaction, run_id, nodes, members, aside)

    database.writing(write)


def _add_topics(transaction: Transaction, run_id: int, topics: list[NewTopic]) -> _Nodes:
    nodes: _Nodes = {}
    levels = map_reduce(topics, lambda topic: topic.path.count("."))
    for depth in sorted(levels):
        rows = [
            {"parent": nodes.get(parent_of(topic.path)), "properties": _properties(topic)} for topic in levels[depth]
        ]
        query = "runs/add_subtopics" if depth else "runs/add_clusters"
        nodes.update(*transaction.values(list[tuple[str, str]], query, run=run_id, rows=rows))
    for batch in chunked(topics, _TOPICS):
        cards = [
            {"node": nodes[topic.path], "start": topic.start, "nuggets": list(_ranked(topic.nuggets))}
            for topic in batch
        ]
        transaction.execute("runs/add_cards", run=run_id, cards=cards)
    return nodes


def _properties(topic: NewTopic) -> dict[str, object]:
    return {
        "number": int(topic.path.rpartition(".")[2]),
        "path": topic.path,
        "id": topic.id,
        "label": topic.label,
        "renamed": topic.renamed or None,
        "keywords": [nugget.text for nugget in topic.nuggets if nugget.kind == "keyword"],
    }


def _add_pages(
    transaction: Transaction, run_id: int, nodes: _Nodes, members: list[list[StoredMember]], aside: list[SetAside]
) -> None:
    rows = ((nodes[str(number)], member) for number, group in enumerate(members, 1) for member in group)
    for batch in chunked(rows, _MEMBERS):
        transaction.execute("runs/add_members", run=run_id, nodes=nodes, rows=batch)
    transaction.execute("runs/add_set_aside", run=run_id, rows=aside)
    transaction.execute("runs/count_members", run=run_id)


def _ranked(nuggets: list[Nugget]) -> Iterator[dict[str, object]]:
    """Each with its place among those of its kind."""
    seen: Counter[str] = Counter()
    for nugget in nuggets:
        seen[nugget.kind] += 1
        yield msgspec.structs.asdict(nugget) | {"rank": seen[nugget.kind]}
