"""Finding, creating and locking collections."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count

from hypergraph import limits
from hypergraph.errors import InputError
from hypergraph.graph.database import Database, Transaction
from hypergraph.model.results import CollectionInfo, SkippedUrl

_log = logging.getLogger("hypergraph")


@dataclass(frozen=True)
class Collection:
    id: int  # the `collectionId` of its pages, aliases and words
    name: str
    source: str
    query: str | None  # of the search that filled it, unless pages have been added since
    inputs: list[str]  # the files and folders that it was imported from, as URLs
    crawl: str | None  # names its unfinished crawl
    unfinished: bool  # whether some pages may lack their words
    has_pages: bool
    has_runs: bool


def every(database: Database) -> list[Collection]:
    """The latest first."""
    return database.rows(Collection, "collections/all")


def list_collections(database: Database) -> list[CollectionInfo]:
    """The latest first."""
    return database.rows(CollectionInfo, "collections/sizes")


def skipped(database: Database, name: str | None) -> list[SkippedUrl]:
    return database.rows(SkippedUrl, "collections/skipped", name=find(database, name).name)


def find(database: Database, name: str | None) -> Collection:
    """The collection of that name, or else the latest."""
    by_name = {collection.name: collection for collection in every(database)}
    if not by_name:
        missing = (
            "There are no collections yet" if name is None else f"There is no collection named {name!r}, or any other"
        )
        raise InputError(f"{missing}. Make one with `hypergraph import PATH` or `hypergraph crawl URL`.")
    if name is not None and name not in by_name:
        raise InputError(f"There is no collection named {name!r}. There are: {', '.join([*by_name][:20])}.")
    return by_name[name or next(iter(by_name))]


def check_name(name: str | None) -> None:
    if name is not None and not (name.strip() and name.isprintable() and len(name) <= limits.NAME_CHARACTERS):
        raise InputError(f"A collection's name is 1 to {limits.NAME_CHARACTERS} printable characters.")


def create(database: Database, name: str | None, suggested: str, source: str, query: str | None = None) -> str:
    """Create a collection unless it exists, and return its name.

    Without a `name` it takes `suggested`, numbered if another source has that name.
    """
    check_name(name)
    suggested = "".join(filter(str.isprintable, suggested))[:100] or "pages"

    def work(transaction: Transaction) -> str:
        sources = {found.name: found.source for found in transaction.rows(Collection, "collections/all")}
        candidates = (suggested if number == 1 else f"{suggested}-{number}" for number in count(1))
        chosen = name or next(candidate for candidate in candidates if sources.get(candidate, source) == source)
        if chosen not in sources:
            transaction.execute("collections/create", name=chosen, source=source, query=query)
        return chosen

    return database.writing(work)


def record_update(database: Database, collection: Collection) -> None:
    """Store the collection's source, query, inputs and crawl, and mark it as the latest and as unfinished."""
    facts = {name: getattr(collection, name) for name in ("name", "source", "query", "inputs", "crawl")}
    database.execute("collections/update", **facts)


def end_crawl(database: Database, name: str) -> None:
    database.execute("collections/end_crawl", name=name)


@contextmanager
def locked(database: Database, name: str) -> Iterator[None]:
    """Keep every other command from changing the collection."""
    if is_locked(database, name):
        _log.info("Waiting for another command, which is working on %s.", name)
    with database.holding(f"collection {name}"):
        yield


def is_locked(database: Database, name: str) -> bool:
    return database.is_held(f"collection {name}")
