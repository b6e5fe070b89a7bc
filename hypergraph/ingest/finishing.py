"""Finishing a collection that a killed command, or a migration, left without some of its words."""

from collections.abc import Iterator
from contextlib import contextmanager

from hypergraph.graph import collections
from hypergraph.graph.database import Database
from hypergraph.progress import Progress


@contextmanager
def whole(database: Database, name: str, progress: Progress) -> Iterator[None]:
    """The collection has all of its words, and no other command changes it."""
    with collections.locked(database, name):
        collection = collections.find(database, name)
        if collection.unfinished:
            from hypergraph.ingest.words import write_words

            write_words(database, collection, progress)
        yield


def finish(database: Database, name: str, progress: Progress) -> None:
    """If another command is writing to the collection, this waits for it."""
    if collections.find(database, name).unfinished:
        with whole(database, name, progress):
            pass


def finish_abandoned(database: Database, progress: Progress) -> None:
    for collection in collections.every(database):
        if collection.unfinished and not collections.is_locked(database, collection.name):
            finish(database, collection.name, progress)
