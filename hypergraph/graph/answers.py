"""The queries for browsing that the library runs itself, with typed rows."""

from msgspec import Struct

from hypergraph.graph import collections
from hypergraph.graph.database import Database
from hypergraph.graph.pages import find_page
from hypergraph.model.options import NO_LIMIT
from hypergraph.model.report import Tie
from hypergraph.model.results import Neighbour, Similar
from hypergraph.model.runs import PageRef
from hypergraph_cypher.catalogue import browse_query


class Authority(Struct):
    url: str
    title: str
    links: int
    outside: bool  # it is only cited


class Orphan(Struct):
    url: str
    words: int
    noindex: bool


class RobotsMarks(Struct):
    url: str
    title: str | None
    noindex: bool
    nofollow: int  # links


def similar_pages(database: Database, url: str, collection: str | None, limit: int) -> Similar:
    page = find_page(database, url, collection and collections.find(database, collection).name)[0]
    asked = {"url": page.url, "collection": page.collection, "limit": limit}
    return Similar(
        PageRef(page.url, page.title),
        cocited=_rows(database, Neighbour, "cocited", **asked),
        coupled=_rows(database, Neighbour, "coupled", **asked),
    )


def authorities(database: Database, collection: str, limit: int) -> list[Authority]:
    return _rows(database, Authority, "authorities", collection=collection, limit=limit)


def orphans(database: Database, collection: str) -> list[Orphan]:
    return _rows(database, Orphan, "orphans", collection=collection, limit=NO_LIMIT)


def robots_marks(database: Database, collection: str) -> list[RobotsMarks]:
    return _rows(database, RobotsMarks, "robots", collection=collection, limit=NO_LIMIT)


def cluster_links(database: Database, run_id: int) -> list[Tie]:
    return _rows(database, Tie, "cluster_links", run=run_id, limit=NO_LIMIT)


def _rows[T](database: Database, kind: type[T], name: str, **parameters: object) -> list[T]:
    query = browse_query(name)
    return database.reading(
        lambda transaction: list(transaction.stream(kind, query.for_tables, query.defaults | parameters))
    )
