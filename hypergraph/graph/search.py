"""What a search of the stored collections reads."""

import re

from msgspec import Struct

from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.model.records import Address, Backlink


class Match(Struct, frozen=True):
    collection: int
    key: str
    title: str
    words: int  # how many different ones it has


class _Language(Struct):
    language: str
    pages: int


class _Use(Struct):
    collection: int
    key: str
    count: int


class _InLink(Struct, rename="camel"):
    key: str
    url: str
    title: str
    target: str
    count: int
    in_content: bool


def matches(database: Database, among: list[Collection], terms: list[str]) -> list[Match]:
    """The pages that have every one of `terms`, each a word or a phrase. Nothing in them is syntax."""
    quoted = ['"' + re.sub(r'["\\]', " ", term) + '"' for term in terms]
    query = " AND ".join(f"(title:{term} OR text:{term})" for term in quoted)
    return database.rows(Match, "search/matches", collections=_ids(among), query=query)


def languages(database: Database, among: list[Collection]) -> dict[str, int]:
    """The number of pages in each."""
    return {row.language: row.pages for row in database.rows(_Language, "search/languages", collections=_ids(among))}


def uses(database: Database, among: list[Collection], prefix: str, stems: set[str]) -> dict[tuple[int, str], int]:
    """How often each page, by its collection's id and its key, has a word with that beginning and one of `stems`."""
    rows = database.rows(_Use, "search/uses", collections=_ids(among), prefix=prefix, stems=sorted(stems))
    return {(row.collection, row.key): row.count for row in rows}


def in_links(database: Database, collection: Collection, targets: list[Address]) -> list[Backlink]:
    by_key = {target.key: target for target in targets}
    return [
        Backlink(Address(row.key, row.url), row.title, by_key[row.target], row.count, row.in_content)
        for row in database.rows(_InLink, "search/in_links", collection=collection.id, keys=list(by_key))
    ]


def copy_statuses(database: Database, results: Collection, searched: list[Collection]) -> None:
    """So that a link that is broken in the searched collections is broken among the results too."""
    database.execute("search/statuses", collection=results.id, others=_ids(searched))


def _ids(collections: list[Collection]) -> list[int]:
    return [collection.id for collection in collections]
