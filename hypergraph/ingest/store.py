"""The database as commands use it: opened at first need, and with no import left half done."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from hypergraph.errors import DatabaseError, HypergraphError, file_errors
from hypergraph.graph import collections, runs
from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.model.runs import Run
from hypergraph.parallel.background import Background
from hypergraph.progress import Progress
from hypergraph.server.connecting import connect, own_uri
from hypergraph.server.managed import ManagedServer
lazy from hypergraph.ingest.finishing import finish_pages

_log = logging.getLogger("hypergraph")


class Store:
    """A killed command, or a migration, can leave a collection without some of its words. This finishes it."""

    def __init__(self, home: str | Path | None, progress: Progress) -> None:
        self._home, self._progress = home, progress
        self._connection: Database | None = None
        self._opening: Background[Database] | None = None
        self._has_finished_all = False

    def open_soon(self) -> None:
        """Connect, and start the managed server, while the caller does something else."""
        if not (self._connection or self._opening):
            self._opening = Background(partial(connect, self._home))

    def close(self) -> None:
        if self._opening:
            with suppress(HypergraphError, OSError):  # of a connection that is no longer wanted
                self._connection = self._opening.cancel()
        if self._connection:
            self._connection.close()
            if server := self.managed:
                server.share_classes()
        self._connection, self._opening, self._has_finished_all = None, None, False

    @property
    def managed(self) -> ManagedServer | None:
        """None if the server is the user's own."""
        return None if own_uri(self._home) else ManagedServer(self._home, progress=self._progress)

    @property
    def as_it_is(self) -> Database:
        """The database, with nothing finished first."""
        if self._connection is None:
            with file_errors():
                self._connection = self._connected()
        return self._connection

    @property
    def database(self) -> Database:
        """A new connection first finishes what no running command holds. That may fail, as on a full disk."""
        if not self._has_finished_all:
            database, self._has_finished_all = self.as_it_is, True
            try:
                for collection in collections.every(database):
                    if collection.unfinished and not collections.is_locked(database, collection.name):
                        self.finished(collection.name)
            except DatabaseError as error:
                _log.warning("Could not finish the words of an interrupted import. %s", error)
                self.close()
                self._has_finished_all = True
        return self.as_it_is

    @contextmanager
    def locked(self, collection: str | None, run_id: int | None = None) -> Iterator[str]:
        """The collection's name. It has all of its words, and no other command changes it."""
        name = runs.collection_name(self.database, collection, run_id)
        with collections.locked(self.database, name):
            found = collections.find(self.database, name)
            if found.unfinished:
                finish_pages(self.database, found, self._progress)
            yield name

    def finished(self, collection: str | None, run_id: int | None = None) -> Collection:
        """The collection, once it has all of its words. If another command is writing them, this waits."""
        found = collections.find(self.database, runs.collection_name(self.database, collection, run_id))
        if found.unfinished:
            with self.locked(found.name):
                pass
        return found

    def finished_run(self, collection: str | None, run_id: int | None) -> Run:
        """A run, once its collection has all of its words."""
        return runs.load_run(self.database, self.finished(collection, run_id).name, run_id)

    def _connected(self) -> Database:
        if self._opening is None:
            return connect(self._home, self._progress)
        try:
            return self._opening.result(self._progress)
        except BaseException:
            self.close()
            raise
        finally:
            self._opening = None
