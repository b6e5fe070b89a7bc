"""A large first import. Neo4j's offline importer writes its links and words, and the one writer all else, as ever."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from hypergraph.graph.tables import Tables
from hypergraph.ingest.parsed import key_of
from hypergraph.model.counted import CountedPages
from hypergraph.model.records import Page, Record, WordCounts

LEAST_RELATIONSHIPS = 2_000_000  # with fewer, the importer does not repay stopping and starting the server
LEAST_PAGES = 2_000  # fewer seldom have as many


def divided(records: Iterable[Record], tables: Tables, counted: CountedPages) -> Iterator[Record]:
    """What is left to write. The `tables` get a page's links and words if it is the first record under its key."""
    seen: set[str] = set()
    written: list[str] = []
    for record in records:
        key = key_of(record)
        if isinstance(record, Page) and not record.is_provisional and key not in seen and tables.can_hold(record):
            tables.add_links(record)
            counted.add(key, record.words)
            written.append(key)
            record = replace(record, links={}, link_titles={}, words=WordCounts(), is_linked=True)
        seen.add(key)
        yield record
    tables.add_words(written, counted)
