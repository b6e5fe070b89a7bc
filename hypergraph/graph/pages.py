"""Reading single pages, and a collection's pages for export."""

from collections.abc import Iterator

from hypergraph.errors import InputError
from hypergraph.graph.database import Database, Row
from hypergraph.parsing.urls import address_of, without_credentials
from hypergraph.results import Neighbour, PageRef, Similar

_BATCH = 500


def find_page(database: Database, url: str) -> tuple[str, PageRef]:
    """The page's key and name, from any spelling of its URL."""
    try:
        rows = database.read("features/find_page", key=address_of(url).key)
    except ValueError:
        rows = []
    if not rows:
        raise InputError(
            f"The graph has no page {without_credentials(url)[:200]}. Give a whole URL, as `hypergraph show` does."
        )
    return rows[0]["key"], PageRef(rows[0]["url"], rows[0]["title"])


def similar_pages(database: Database, url: str, limit: int) -> Similar:
    key, page = find_page(database, url)
    cocited, coupled = (database.read(f"features/{kind}", key=key, limit=limit) for kind in ("cocited", "coupled"))
    return Similar(page, [Neighbour(**row) for row in cocited], [Neighbour(**row) for row in coupled])


def whole_pages(database: Database, collection: str) -> Iterator[Row]:
    """Each page with its text and links, a batch at a time."""
    keys = [row["key"] for row in database.read("features/pages", name=collection)]
    for start in range(0, len(keys), _BATCH):
        yield from database.read("results/whole_pages", name=collection, keys=keys[start : start + _BATCH])
