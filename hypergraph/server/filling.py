"""Filling a vacant managed database with Neo4j's offline importer, whole or not at all."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager

from hypergraph.graph.database import Database
from hypergraph.graph.tables import IMPORTER_ARGUMENTS, Counters, counters_if_vacant
from hypergraph.server.connecting import database_at
from hypergraph.server.java import Java
from hypergraph.server.managed import ManagedServer

type _Test = Callable[[Database], Counters | None]


@contextmanager
def reserved(server: ManagedServer, if_vacant: _Test = counters_if_vacant) -> Iterator[Counters | None]:
    """Stop the server, and keep other commands waiting. None means that the database holds something to keep."""
    with server.lock():
        if counters := _halt_if_vacant(server, if_vacant):
            shutil.rmtree(server.tables, ignore_errors=True)
            server.tables.mkdir()
            try:
                yield counters
            finally:
                shutil.rmtree(server.tables, ignore_errors=True)
            return
    yield None


@contextmanager
def filled(server: ManagedServer, held: ExitStack) -> Iterator[Database]:
    """The `reserved` database, made anew from its tables. Unless this block ends well, the next start finds it empty.

    The connection is left in `held`, whose end waits for the full-text index.
    """

    def fill(java: Java) -> None:  # parallel reading and writing takes a gigabyte more, and is no faster
        java.admin(
            "database", "import", "full", "neo4j", *IMPORTER_ARGUMENTS, "--high-parallel-io=off", folder=server.tables
        )

    with server.launching(fill=fill) as uri:
        database = held.enter_context(_until_indexed(database_at(uri, server)))
        database.create_indexes()
        yield database
        database.create_full_text_index()  # which costs less at once than commit by commit


@contextmanager
def _until_indexed(database: Database) -> Iterator[Database]:
    with closing(database):
        yield database
        database.await_indexes()


def _halt_if_vacant(server: ManagedServer, if_vacant: _Test) -> Counters | None:
    if not server.has_data:
        server.halt()
        return Counters()
    if not (uri := server.status().uri):
        return None
    end = server.log.end()
    with closing(database_at(uri, server)) as database:
        counters = if_vacant(database)
    if counters:
        server.halt()
    return counters if server.log.end() == end else None  # something may have been written after the question
