"""What a collection holds already, for an update to be compared with."""

from more_itertools import chunked
from msgspec import Struct

from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.model.records import Address

_BATCH = 5_000


class Origin(Struct, frozen=True):
    """Where a stored page came from."""

    key: str
    url: str
    folder: str | None
    visit: str | None  # names the command that last saw it
    etag: str | None
    modified: str | None
    extractor: str
    captured: str | None  # if it is from a web archive


class Version(Struct, frozen=True):
    """Enough of a page to tell whether another is a later version of it."""

    key: str
    url: str
    title: str
    digest: str
    text_digest: str | None
    characters: int
    sample: str  # the beginning and the end of its text


class _Place(Struct):
    key: str
    url: str


class _Paper(_Place):
    sources: bytes


def origins(database: Database, collection: Collection) -> list[Origin]:
    return database.rows(Origin, "stored/origins", collection=collection.id)


def versions(database: Database, collection: Collection, keys: list[str]) -> list[Version]:
    """Of those among `keys` that the collection has."""
    found = []
    for batch in chunked(keys, _BATCH):
        found += database.rows(Version, "stored/versions", collection=collection.id, keys=batch)
    return found


def links_of(database: Database, collection: Collection, key: str, *, aliases: bool) -> list[str]:
    """The URLs that a page links to and, with `aliases`, also those through which it does."""
    return database.values(str, "stored/links", collection=collection.id, key=key, aliases=aliases)


def unfetched_under(database: Database, collection: Collection, prefix: str) -> list[Address]:
    places = database.rows(_Place, "stored/unfetched", collection=collection.id, prefix=prefix)
    return [Address(place.key, place.url) for place in places]


def aliases_under(database: Database, collection: Collection, prefix: str) -> list[Address]:
    places = database.rows(_Place, "stored/aliases", collection=collection.id, prefix=prefix)
    return [Address(place.key, place.url) for place in places]


def paper_sources(database: Database, collection: Collection) -> dict[Address, bytes]:
    """The packed records of each paper."""
    papers = database.rows(_Paper, "stored/papers", collection=collection.id)
    return {Address(paper.key, paper.url): paper.sources for paper in papers}
