"""The queries for browsing that the library runs itself, with typed rows."""

from msgspec import Struct

from hypergraph.graph import collections
from hypergraph.graph.database import Database
from hypergraph.graph.pages import find_page
from hypergraph.model.results import Neighbour, Similar
from hypergraph.model.runs import PageRef
from hypergraph_cypher.catalogue import browse_query


class BrokenLink(Struct, rename="camel"):
    url: str
    status: int
    links: int
    linked_from: str


class Orphan(Struct):
    url: str
    title: str | None
    words: int


class RobotsMarks(Struct):
    url: str
    title: str | None
    noindex: bool
    nofollow: int  # links


class ClusterLinks(Struct, rename="camel"):
    from_number: int
    from_label: str
    to_number: int
    to_label: str
    links: int


def similar_pages(database: Database, url: str, collection: str | None, limit: int) -> Similar:
    page = find_page(database, url, collection and collections.find(database, collection).name)[0]
    asked = {"url": page.url, "collection": page.collection, "limit": limit}
    return Similar(
        PageRef(page.url, page.title),
        cocited=_rows(database, Neighbour, "cocited", **asked),
        coupled=_rows(database, Neighbour, "coupled", **asked),
    )


def broken_links(database: Database, collection: str, limit: int) -> list[BrokenLink]:
    return _rows(database, BrokenLink, "broken_links", collection=collection, limit=limit)


def orphans(database: Database, collection: str, limit: int) -> list[Orphan]:
    return _rows(database, Orphan, "orphans", collection=collection, limit=limit)


def robots_marks(database: Database, collection: str, limit: int) -> list[RobotsMarks]:
    return _rows(database, RobotsMarks, "robots", collection=collection, limit=limit)


def cluster_links(database: Database, run_id: int, limit: int) -> list[ClusterLinks]:
    return _rows(database, ClusterLinks, "cluster_links", run=run_id, limit=limit)


def _rows[T](database: Database, kind: type[T], name: str, **parameters: object) -> list[T]:
    query = browse_query(name)
    return database.reading(
        lambda transaction: list(transaction.stream(kind, query.for_tables, query.defaults | parameters))
    )
