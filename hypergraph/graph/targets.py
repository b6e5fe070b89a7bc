"""Reading what is known of the targets of links."""

from msgspec import Struct

from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.model.records import NO_FILE


class BrokenLink(Struct, rename="camel"):
    key: str
    url: str
    status: int
    has_no_file: bool  # in the folder that the site was imported from
    pages: list[str]  # the URLs of all that link to it
    in_content: list[str]


def broken_links(database: Database, collection: Collection) -> list[BrokenLink]:
    return database.rows(BrokenLink, "pages/broken", collection=collection.id, noFile=NO_FILE)


def count_downloads(database: Database, collection: Collection) -> int:
    """Of the targets that are there, and are no pages."""
    return database.values(int, "pages/downloads", collection=collection.id)[0]


def page_keys(database: Database, collection: Collection) -> list[str]:
    return database.values(list[str], "pages/keys", collection=collection.id)[0]


def linked_keys(database: Database, collection: Collection, keys: list[str]) -> list[list[str]]:
    """For each page, those that its text links to."""
    return database.values(list[str], "pages/linked_keys", collection=collection.id, keys=keys)
