"""Writing a run to the graph. The caller holds the collection's lock."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import msgspec
from more_itertools import chunked, map_reduce
from msgspec import Struct

from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database, Transaction
from hypergraph.graph.deleting import delete_drafts
from hypergraph.model.details import RunDetails
from hypergraph.model.runs import parent_of
from hypergraph.model.stored import SetAside
from hypergraph.model.views import Weights

_MEMBERS, _TOPICS = 5_000, 500  # in a query

_Nodes = dict[str, str]  # the element id of each topic, by its path. They hold while it is not deleted
_Step = Callable[[Transaction], None]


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


def save_run(database: Database, collection: Collection, run: NewRun) -> int:
    """Returns its id. It is visible whole or not at all: one that takes several transactions is a draft until the last."""
    properties = {
        "method": run.details.options.method,
        "k": len(run.members),
        "weights": run.weights,
        "seed": run.details.options.seed,
        "notes": run.notes,
        "drillDown": None if run.details.subset.within is None else True,
        "details": run.details.to_json(),
    }

    is_large = sum(map(len, run.members)) + len(run.aside) > _MEMBERS

    def begin(transaction: Transaction) -> tuple[int, _Nodes]:
        (run_id,) = transaction.values(int, "runs/create", name=collection.name, properties=properties)
        nodes = _nodes_of(transaction, run_id) | _add_topics(transaction, run_id, run.topics)
        if is_large:
            transaction.execute("runs/make_draft", run=run_id)
        else:
            _add_pages(transaction, collection, run_id, nodes, run.members, run.aside)
        return run_id, nodes

    def publish(transaction: Transaction) -> None:
        transaction.execute("runs/publish", collection=collection.id)
        transaction.execute("runs/count_members", run=run_id)

    delete_drafts(database, collection)
    run_id, nodes = database.writing(begin)
    if is_large:
        for step in _steps(collection, nodes, run.members, run.aside):
            database.writing(step)
        database.writing(publish)
    return run_id


def extend_run(
    database: Database, collection: Collection, run_id: int, members: list[list[StoredMember]], aside: list[SetAside]
) -> None:
    """Add members to each of a run's clusters, and to their subtopics."""
    database.writing(
        lambda transaction: _add_pages(transaction, collection, run_id, _nodes_of(transaction, run_id), members, aside)
    )


def _nodes_of(transaction: Transaction, run_id: int) -> _Nodes:
    """With that of the run itself, under `run`."""
    return dict(transaction.values(tuple[str, str], "runs/topic_nodes", run=run_id))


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
    transaction: Transaction,
    collection: Collection,
    run_id: int,
    nodes: _Nodes,
    members: list[list[StoredMember]],
    aside: list[SetAside],
) -> None:
    for step in _steps(collection, nodes, members, aside):
        step(transaction)
    transaction.execute("runs/count_members", run=run_id)


def _steps(
    collection: Collection, nodes: _Nodes, members: list[list[StoredMember]], aside: list[SetAside]
) -> Iterator[_Step]:
    """Each puts a batch of the pages into the run."""

    def step(query: str, rows: Sequence[object]) -> _Step:
        return lambda transaction: transaction.execute(query, collection=collection.id, nodes=nodes, rows=rows)

    rows = ((str(number), member) for number, group in enumerate(members, 1) for member in group)
    yield from (step("runs/add_members", batch) for batch in chunked(rows, _MEMBERS))
    yield from (step("runs/add_set_aside", batch) for batch in chunked(aside, _MEMBERS))


def _ranked(nuggets: list[Nugget]) -> Iterator[dict[str, object]]:
    """Each with its place among those of its kind."""
    seen: Counter[str] = Counter()
    for nugget in nuggets:
        seen[nugget.kind] += 1
        yield msgspec.structs.asdict(nugget) | {"rank": seen[nugget.kind]}
