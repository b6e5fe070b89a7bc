"""The links and words of a first collection, as the CSV files that Neo4j's offline importer reads.

They hold only what there is much of: relationships, and the nodes at their ends. The pages' contents follow by `writer.py`.
"""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from more_itertools import chunked
from msgspec import Struct

from hypergraph.graph.database import FORMAT_VERSION, Database
from hypergraph.model.counted import CountedPages
from hypergraph.model.records import Page

_PAGES = 2_000  # whose words are formatted together

IMPORTER_ARGUMENTS = (
    "--id-type=actual",  # the nodes are numbered as the store will have them, in the order of these files
    "--nodes=HypergraphFormat=format.csv",
    "--nodes=Page=pages.csv",
    "--nodes=Word=words.csv",
    "--relationships=LINKS_TO=links.csv",
    "--relationships=CONTAINS=uses.csv",
)
"""For a run in the tables' folder."""


class Counters(Struct, rename="camel"):
    """The last ids that a database gave out."""

    last_collection: int = 0
    last_run: int = 0


def counters_if_vacant(database: Database) -> Counters | None:
    """None unless that is all that the database holds."""
    return _unless_indexed(database, database.rows(Counters, "schema/vacant"))


def counters_if_all_is_deleted(database: Database, least: int) -> Counters | None:
    """None unless all else waits to be swept away, and has at `least` so many relationships."""
    return _unless_indexed(database, database.rows(Counters, "delete/only_remains", least=least))


def _unless_indexed(database: Database, counters: list[Counters]) -> Counters | None:
    """An index of the user's own would be lost with the store."""
    return counters[0] if counters and not database.values(str, "schema/other_indexes") else None


class Tables:
    """For the collection that will be created next. They are whole once they are closed."""

    def __init__(self, folder: Path, counters: Counters) -> None:
        self._folder, self._counters = folder, counters
        self._pages: dict[str, int] = {}  # numbers, by key
        self._urls = [""]  # by number. The first node is the format marker
        self._titles: dict[str, str] = {}  # of cited works
        self._words: list[tuple[str, str]] = []  # each one's text and stem
        self._links = (folder / "links.csv").open("w")
        self._links.write(":START_ID,:END_ID,count:long,inContent:boolean,nofollow:boolean\n")
        self._uses = (folder / "uses.csv").open("w")
        self._uses.write(":START_ID,:END_ID,count:long\n")

    @staticmethod
    def can_hold(page: Page) -> bool:
        """The importer takes a line end or a control character for the end of a row."""
        urls = (link[0] for link in page.links.values())
        return "".join([*page.address, *page.links, *urls, *page.link_titles.values()]).isprintable()

    def add_links(self, page: Page) -> None:
        source = self._number(*page.address)
        self._titles |= page.link_titles
        self._links.writelines(
            f"{source},{self._number(key, url)},{times},{'true' if in_content else 'false'},{'true' * nofollow}\n"
            for key, (url, times, in_content, nofollow) in page.links.items()
        )

    def add_words(self, keys: list[str], counted: CountedPages) -> None:
        """Of the pages whose links were added. No links may follow."""
        self._words = counted.words
        for batch in chunked(keys, _PAGES):
            pages, words, counts = counted.uses(batch)
            numbers = np.array([self._pages[key] for key in batch])
            rows = np.column_stack([numbers[pages], len(self._urls) + words, counts])
            self._uses.write("%d,%d,%d\n" * len(rows) % tuple(rows.ravel().tolist()))

    def close(self) -> None:
        self._links.close()
        self._uses.close()
        counters, collection = self._counters, self._counters.last_collection + 1
        marker = (0, FORMAT_VERSION, counters.last_collection, counters.last_run)
        self._write("format.csv", ":ID,version:long,lastCollection:long,lastRun:long", [marker])
        pages = (
            (number, collection, key, self._urls[number], title := self._titles.get(key), "true" if title else None)
            for key, number in self._pages.items()
        )
        self._write("pages.csv", ":ID,collectionId:long,key,url,title,outside:boolean", pages)
        words = ((number, collection, text, stem) for number, (text, stem) in enumerate(self._words, len(self._urls)))
        self._write("words.csv", ":ID,collectionId:long,text,stem", words)
        self._pages, self._urls, self._titles, self._words = {}, [], {}, []

    def _number(self, key: str, url: str) -> int:
        number = self._pages.setdefault(key, len(self._urls))
        if number == len(self._urls):
            self._urls.append(url)
        return number

    def _write(self, name: str, header: str, rows: Iterable[Sequence[object]]) -> None:
        with (self._folder / name).open("w", encoding="utf-8", newline="") as file:
            file.write(f"{header}\n")
            csv.writer(file, lineterminator="\n", quoting=csv.QUOTE_STRINGS).writerows(rows)
