"""What the graph remembers for a crawl, so that a stopped one resumes and a second one asks only for changes."""

import uuid

from hypergraph.graph import stored
from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.model.records import Stored


class CrawlMemory:
    """Only the `reusable` pages may stand as they are stored. The others are fetched whole."""

    def __init__(
        self,
        database: Database,
        collection: Collection,
        origins: list[stored.Origin],
        reusable: set[str],
        max_pages: int,
    ) -> None:
        self._database, self._collection = database, collection
        had = {
            page.key for page in origins if page.key in reusable and collection.crawl and page.visit == collection.crawl
        }
        # A crawl that already has all the pages it may take has nothing to resume: it is due to look for changes.
        self.resumed = 0 < len(had) < max_pages
        self.visit = collection.crawl if self.resumed and collection.crawl else uuid.uuid4().hex
        self.pages = {
            page.key: Stored(page.url, page.etag, page.modified, self.resumed and page.key in had)
            if page.key in reusable
            else Stored(page.url, None, None, False)
            for page in origins
        }

    def links(self, key: str) -> list[str]:
        """The URLs that a stored page links to. A second crawl gets aliases too, to see if they still redirect."""
        return stored.links_of(self._database, self._collection, key, aliases=not self.resumed)
