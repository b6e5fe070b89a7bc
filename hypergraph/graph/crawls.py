"""What the graph remembers for a crawl, so that a stopped one resumes and a second one asks only for changes."""

import uuid

from hypergraph.graph.database import Database
from hypergraph.records import Stored


class CrawlMemory:
    def __init__(self, database: Database, collection: str, max_pages: int, *, resume: bool) -> None:
        self._database = database
        self._collection = collection
        rows = database.read("ingest/crawled", name=collection)
        had = sum(row["current"] for row in rows)
        # A crawl that already has all the pages it may take has nothing to resume: it is due to look for changes.
        self.resumed = resume and 0 < had < max_pages
        self.pages = {
            row["key"]: Stored(row["url"], row["etag"], row["modified"], self.resumed and row["current"])
            for row in rows
        }
        visit = None if self.resumed else uuid.uuid4().hex
        self.visit: str = database.write("ingest/begin_crawl", name=collection, visit=visit)[0]["visit"]

    def links(self, key: str) -> list[str]:
        """The URLs that a stored page links to. A second crawl gets aliases too, to see if they still redirect."""
        return [row["url"] for row in self._database.read("ingest/stored_links", key=key, aliases=not self.resumed)]

    def finish(self) -> None:
        self._database.write("ingest/end_crawl", name=self._collection)
