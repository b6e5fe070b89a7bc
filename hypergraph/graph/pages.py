"""Reading a collection's pages."""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Literal

from more_itertools import chunked
from msgspec import Struct

from hypergraph.errors import InputError
from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database, Transaction
from hypergraph.model.records import NOTE_SUFFIXES
from hypergraph.model.stored import StoredLink, StoredPage, WholePage
from hypergraph.parsing.dois import doi_in, doi_url
from hypergraph.parsing.urls import address_of, without_credentials

_BATCH = 500
_MOST_LINKS = 2_000  # of a page that ties others; pairing them all takes the square of their number


class FoundPage(Struct):
    collection: str
    key: str
    url: str
    title: str
    run: int | None  # the latest that has it


class _Named(Struct):
    collection: str
    rank: int  # lower for a better kind of match
    key: str
    shown: str


class OutsideWork(Struct):
    key: str
    url: str
    title: str
    citing: list[str]  # their keys


class PageText(Struct):
    title: str
    text: str
    keywords: str
    description: str


class Overlap(Struct):
    key: str
    other: str
    count: int


def collection_pages(database: Database, collection: str) -> list[StoredPage]:
    return database.rows(StoredPage, "pages/list", name=collection)


def find_page(database: Database, name: str, collection: str | None) -> list[FoundPage]:
    """The page in the collection, or else in each that has it, the likeliest to be meant first.

    `name` is any spelling of its URL or its DOI, or else its title or a note's path.
    """
    for key in chain(_keys_for(name), _key_by_title(database, name, collection)):
        if found := database.rows(FoundPage, "pages/find", name=collection, key=key):
            return found
    place = "The graph" if collection is None else f"The collection {collection!r}"
    raise InputError(
        f"{place} has no page {without_credentials(name)[:200]}. Give a whole URL, as `hypergraph show` does, or a title."
    )


def _keys_for(name: str) -> Iterator[str]:
    doi = doi_in(name)
    for url in [name, *([doi_url(doi)] if doi else [])]:
        with suppress(ValueError):
            yield address_of(url).key
    with suppress(ValueError, OSError):
        yield address_of(Path(name).resolve().as_uri()).key


def _key_by_title(database: Database, name: str, collection: str | None) -> Iterator[str]:
    text = " ".join(unicodedata.normalize("NFC", name).lower().split())
    path = text.replace("\\", "/").removeprefix("./")
    paths = [path + suffix for suffix in ("", *NOTE_SUFFIXES)]
    found = database.rows(_Named, "pages/named", name=collection, text=text, paths=paths) if text else []
    best = [page for page in found if (page.collection, page.rank) == (found[0].collection, found[0].rank)]
    if len(best) > 1:
        shown = ", ".join(page.shown for page in best[:5])
        raise InputError(f"{len(best):,} pages are called {name!r}. Name one of them: {shown}")
    yield from (page.key for page in best)


def outside_works(database: Database, collection: Collection, keys: list[str]) -> list[OutsideWork]:
    """Those that at least two of the pages with `keys` cite."""
    return database.rows(OutsideWork, "pages/outside", collection=collection.id, keys=keys)


def texts_of(database: Database, collection: Collection, keys: list[str], characters: int) -> list[PageText]:
    """Each with only the first `characters` of its text."""
    return database.rows(PageText, "pages/texts", collection=collection.id, keys=keys, characters=characters)


def links_among(database: Database, collection: Collection, keys: list[str]) -> Iterator[tuple[str, StoredLink]]:
    """The links from one of `keys` to another, each after the key of its source."""
    wanted = set(keys)
    for batch in chunked(keys, _BATCH):
        lists = database.reading(partial(_links, collection=collection, keys=batch))
        for source, links in zip(batch, lists, strict=True):
            yield from ((source, link) for link in links if link.key in wanted)


def strongest_overlaps(
    database: Database, collection: Collection, keys: list[str], kind: Literal["cocitation", "coupling"], count: int
) -> list[Overlap]:
    """For each of `keys`, the `count` others with which it has most sources, or most targets, in common."""
    query = "pages/cocitation" if kind == "cocitation" else "pages/coupling"
    return database.rows(Overlap, query, collection=collection.id, keys=keys, count=count, most=_MOST_LINKS)


def whole_pages(database: Database, collection: Collection, keys: list[str] | None = None) -> Iterator[WholePage]:
    """The pages with `keys`, or else all."""

    def read(transaction: Transaction, batch: list[str]) -> list[WholePage]:
        pages = transaction.rows(WholePage, "pages/whole", collection=collection.id, keys=batch)
        lists = _links(transaction, collection, [page.key for page in pages])
        return [replace(page, links=links) for page, links in zip(pages, lists, strict=True)]

    if keys is None:
        keys = [page.key for page in collection_pages(database, collection.name)]
    for batch in chunked(keys, _BATCH):
        yield from database.reading(partial(read, batch=batch))


def _links(transaction: Transaction, collection: Collection, keys: list[str]) -> list[list[StoredLink]]:
    return transaction.values(list[StoredLink], "pages/links", collection=collection.id, keys=keys)
