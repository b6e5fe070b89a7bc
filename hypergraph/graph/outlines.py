"""Reading the pages' outlines, and storing what is derived from them."""

from more_itertools import chunked
from msgspec import Struct

from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.model.outline import OutlinedPage

_BATCH = 5_000


class OwnText(Struct, rename="camel"):
    key: str
    heading: str | None
    text: str
    language: str
    text_digest: str | None
    own_digest: str
    content_links: list[str]


class KindAndDate(Struct):
    key: str
    kind: str
    date: str


class _Alias(Struct):
    alias: str
    page: str


def outlined_pages(database: Database, collection: Collection) -> list[OutlinedPage]:
    return database.rows(OutlinedPage, "outlines/all", collection=collection.id)


def aliases_of(database: Database, collection: Collection) -> dict[str, str]:
    """The key of each alias's page."""
    return {row.alias: row.page for row in database.rows(_Alias, "outlines/aliases", collection=collection.id)}


def set_texts(database: Database, collection: Collection, texts: list[OwnText]) -> None:
    if texts:
        database.execute("outlines/set_texts", collection=collection.id, rows=texts)


def set_kinds(database: Database, collection: Collection, pages: list[KindAndDate]) -> None:
    for batch in chunked(pages, _BATCH):
        database.execute("outlines/set_kinds", collection=collection.id, rows=batch)
