"""A large first import. Neo4j's offline importer writes its links and words, and the one writer all else, as ever."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from hypergraph.graph import outlines, words
from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.graph.tables import Tables
from hypergraph.ingest.spool import Spool
from hypergraph.ingest.templates import by_host, own_pages_of, own_texts
from hypergraph.model.outline import OutlinedPage
from hypergraph.model.records import CONTENT, Page, Record, Redirect, Removal, Skip, WordCounts
from hypergraph.parsing.pool import Parser
from hypergraph.parsing.urls import skipped_address

LEAST_RELATIONSHIPS = 2_000_000  # with fewer, the importer does not repay stopping and starting the server
LEAST_PAGES = 2_000  # fewer seldom have as many, so they are written as they are read
_CHARACTERS_TO_A_WORD = 20  # of a text, to each different one


def look_ahead(records: Iterator[Record]) -> tuple[Iterator[Record], bool]:
    """The same records, and whether they are enough for the importer."""
    head: list[Record] = []
    relationships = 0
    for record in records:
        head.append(record)
        if isinstance(record, Page):
            relationships += len(record.links) + (len(record.words.words) or len(record.text) // _CHARACTERS_TO_A_WORD)
        if relationships >= LEAST_RELATIONSHIPS:
            break

    def again() -> Iterator[Record]:
        head.reverse()
        while head:  # each is let go as it is used
            yield head.pop()
        yield from records

    return again(), relationships >= LEAST_RELATIONSHIPS


class Rest:
    """What is left to write once the importer has run. Iterating gives the records."""

    def __init__(self) -> None:
        self._records: Spool[Record] = Spool()
        self._texts: Spool[list[outlines.OwnText]] = Spool()
        self._seen: set[str] = set()  # keys
        self._linked: dict[str, OutlinedPage | None] = {}  # the pages in the tables that no later record replaced

    def close(self) -> None:
        self._records.close()
        self._texts.close()

    def __iter__(self) -> Iterator[Record]:
        return iter(self._records)

    def divide(self, records: Iterable[Record], tables: Tables, parser: Parser) -> None:
        """The `tables` get a page's links and words if it is the first record under its key."""
        for record in records:
            key = _key_of(record)
            if isinstance(record, Page) and key not in self._seen and tables.can_hold(record):
                record = self._unlinked(record, tables)
            else:
                self._linked.pop(key, None)
            self._seen.add(key)
            self._records.put(record)
        for pages in by_host(sorted(filter(None, self._linked.values()), key=lambda page: page.key)).values():
            for chunk in own_pages_of(pages, parser):
                self._texts.put(own_texts(chunk, tables.add_words))

    def settle(self, database: Database, collection: Collection) -> None:
        """Once the records are written: store the texts that the words in the tables were counted from."""
        for texts in self._texts:
            outlines.set_texts(database, collection, texts)
        words.mark_written(database, collection, list(self._linked))

    def _unlinked(self, page: Page, tables: Tables) -> Page:
        key = page.address.key
        tables.add_links(page)
        tables.add_words(key, page.words)
        self._linked[key] = _outlined(page)
        return replace(page, links={}, link_titles={}, words=WordCounts([], [], []), is_linked=True)


def _key_of(record: Record) -> str:
    """Of the page that it may add, replace or remove. Empty if there is none."""
    if isinstance(record, Skip):
        address = skipped_address(record)
        return address.key if address and record.gone else ""
    return record.address.key if isinstance(record, Page | Redirect | Removal) else ""


def _outlined(page: Page) -> OutlinedPage | None:
    if not page.outline:
        return None
    about = page.metadata
    return OutlinedPage(
        key=page.address.key,
        title=page.title,
        description=about.description,
        kind=about.kind or CONTENT,
        date="",
        given_date=about.date,
        listed_date="",
        outline=page.outline,
        theme=page.theme or "",
        own_digest=None,
        words_pending=True,
    )
