"""Reading a run's tree of topics back."""

from collections import defaultdict
from dataclasses import replace

from more_itertools import first, map_reduce
from msgspec import Struct

from hypergraph.graph.database import Database
from hypergraph.graph.saving import Start
from hypergraph.model.runs import Cluster, Member, PageRef, parent_of


class _TopicRow(Struct):
    number: int
    path: str
    id: int
    label: str
    renamed: bool
    members: list[tuple[str, Member]]  # of a cluster, by key
    fits: list[tuple[str, float, bool]]  # of a subtopic's members: key, similarity and poor fit
    start: Start | None
    nuggets: list[tuple[str, str, str | None]]  # kind, text and URL


def read_clusters(database: Database, run_id: int) -> list[Cluster]:
    rows = database.rows(_TopicRow, "runs/clusters", run=run_id)
    by_key = {key: member for row in rows for key, member in row.members}
    families = map_reduce(rows, lambda row: parent_of(row.path))

    def beneath(path: str) -> list[Cluster]:
        return [_cluster(row, _members(row, by_key), beneath(row.path)) for row in families.get(path, [])]

    return beneath("")


def _members(row: _TopicRow, by_key: dict[str, Member]) -> list[Member]:
    members = [member for _, member in row.members]
    for key, similarity, poor_fit in row.fits:
        members.append(replace(by_key[key], similarity=similarity, poor_fit=poor_fit))
    return sorted(members, key=lambda member: (-member.similarity, member.url))


def _cluster(row: _TopicRow, members: list[Member], children: list[Cluster]) -> Cluster:
    ranks = {member.url: member.rank for member in members}
    pages: defaultdict[str, list[PageRef]] = defaultdict(list)
    for kind, text, url in row.nuggets:
        if url is not None:
            pages[kind].append(PageRef(url, text, ranks.get(url)))
    return Cluster(
        number=row.number,
        label=row.label,
        members=members,
        keywords=[text for kind, text, _ in row.nuggets if kind == "keyword"],
        summary=first(pages["summary"], None),
        review=first(pages["review"], None),
        breakthrough=first(pages["breakthrough"], None),
        references=pages["reference"],
        citations=pages["citation"],
        start=PageRef(row.start.url, row.start.title, ranks.get(row.start.url)) if row.start else None,
        start_reason=row.start.reason if row.start else "",
        path=row.path,
        id=row.id,
        renamed=row.renamed,
        children=children,
    )
