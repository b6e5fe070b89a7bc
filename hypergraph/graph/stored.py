"""What a collection holds already, for an update to be compared with."""

from typing import NamedTuple

from more_itertools import chunked

from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.model.records import Address

_BATCH = 5_000


class Origin(NamedTuple):
    """Where a stored page came from."""

    key: str
    url: str
    folder: str | None
    visit: str | None  # names the command that last saw it
    etag: str | None
    modified: str | None
    extractor: str


class Version(NamedTuple):
    """Enough of a page to tell whether another is a later version of it."""

    key: str
    url: str
    title: str
    text_digest: str | None
    characters: int
    sample: str  # the beginning and the end of its text


def origins(database: Database, collection: Collection) -> list[Origin]:
    return [Origin(**row) for row in database.read("ingest/stored_pages", collection=collection.id)]


def versions(database: Database, collection: Collection, keys: list[str]) -> list[Version]:
    """Of those among `keys` that the collection has."""
    batches = (database.read("ingest/versions", collection=collection.id, keys=part) for part in chunked(keys, _BATCH))
    return [Version(**row) for batch in batches for row in batch]


def links_of(database: Database, collection: Collection, key: str, *, aliases: bool) -> list[str]:
    """The URLs that a page links to and, with `aliases`, also those through which it does."""
    rows = database.read("ingest/stored_links", collection=collection.id, key=key, aliases=aliases)
    return [row["url"] for row in rows]


def unfetched_under(database: Database, collection: Collection, prefix: str) -> list[Address]:
    return [Address(**row) for row in database.read("ingest/unfetched", collection=collection.id, prefix=prefix)]


def aliases_under(database: Database, collection: Collection, prefix: str) -> list[Address]:
    return [Address(**row) for row in database.read("ingest/aliases", collection=collection.id, prefix=prefix)]
