"""Keeping a collection in step with the folders that it is imported from, wherever they move to."""

from collections import defaultdict
from collections.abc import Iterator

from hypergraph.errors import is_missing
from hypergraph.graph import collections, stored
from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.model.records import Address, Redirect, Skip
from hypergraph.parsing.urls import path_of
from hypergraph.sources.files.folder import Folder


def earlier_places(folder: Folder, origins: list[stored.Origin], beside: list[Folder]) -> dict[str, list[Address]]:
    """The stored pages that `folder` speaks for, by the folder that they came from: itself, or an earlier copy of it.

    The folders imported `beside` it speak for themselves.
    """
    places: defaultdict[str, list[Address]] = defaultdict(list)
    for page in origins:
        if page.folder:
            places[page.folder].append(Address(page.key, page.url))
    present = {other.identity for other in beside}
    return {
        place: pages
        for place, pages in places.items()
        if place == folder.identity or (place not in present and folder.is_same_site(place, pages))
    }


def moved_collection(database: Database, folder: Folder) -> str | None:
    """The collection that was made from this folder before it moved, if there is one."""
    known = collections.every(database)
    if any(collection.source == folder.identity for collection in known):
        return None
    for collection in known:
        was_at = path_of(collection.source)
        has_moved = was_at is not None and was_at.name == folder.place.name and is_missing(was_at)
        if has_moved and collection.source in earlier_places(folder, stored.origins(database, collection), []):
            return collection.name
    return None


def loose_ends(database: Database, collection: Collection, folder: Folder) -> Iterator[Redirect | Skip]:
    """Where the links that reach no page lead, and which aliases have lost their file."""
    aliases = folder.explain(stored.aliases_under(database, collection, folder.key))
    yield from (answer for answer in aliases if isinstance(answer, Skip) and answer.gone)
    yield from folder.explain(stored.unfetched_under(database, collection, folder.key))
