"""A connection to Neo4j. The driver's errors are translated here and nowhere else."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar

import neo4j
from neo4j import exceptions

import hypergraph_cypher as cypher
from hypergraph.errors import DatabaseError, HypergraphError
from hypergraph.graph.server import USERNAME, ManagedServer, ServerStatus
from hypergraph.parsing.urls import without_credentials
from hypergraph.progress import Progress, silent

FORMAT_VERSION = 1

Row = dict[str, Any]
T = TypeVar("T")


class Transaction:
    """Runs the queries of `hypergraph_cypher` by name."""

    def __init__(self, transaction: neo4j.ManagedTransaction) -> None:
        self._transaction = transaction

    def __call__(self, name: str, /, **parameters: Any) -> list[Row]:
        return list(self.stream(name, **parameters))

    def stream(self, name: str, /, **parameters: Any) -> Iterator[Row]:
        result = self._transaction.run(cypher.load(name), parameters)
        keys = result.keys()
        # Iterating a record checks each value in Python; these are plain values that need no check.
        return (dict(zip(keys, tuple.__iter__(record), strict=True)) for record in result)


class Database:
    def __init__(self, uri: str, username: str, password: str | None, name: str | None = None) -> None:
        self.uri = without_credentials(uri)
        self.username = username
        self.browser_url: str | None = None
        self._name = name
        if self.uri != uri:
            raise DatabaseError("Give the user and password in NEO4J_USERNAME and NEO4J_PASSWORD, not in the URI.")
        with self._translated():
            self._driver = neo4j.GraphDatabase.driver(
                uri,
                auth=None if password is None else (username, password),
                connection_timeout=10,
                max_transaction_retry_time=5,
                fetch_size=5000,
                telemetry_disabled=True,
                notifications_min_severity="OFF",
            )
        try:
            self._open()
        except BaseException:
            self.close()
            raise

    @classmethod
    def connect(cls, home: str | Path | None = None, progress: Progress = silent) -> "Database":
        """Open the server that `NEO4J_URI` names or, without it or given a `home`, the managed one."""
        environment = os.environ
        if home is None and (uri := environment.get("NEO4J_URI")):
            username = environment.get("NEO4J_USERNAME") or USERNAME
            return cls(uri, username, environment.get("NEO4J_PASSWORD"), environment.get("NEO4J_DATABASE") or None)
        server = ManagedServer(home, progress=progress)
        status = server.start()
        database = cls(status.uri or "", USERNAME, server.password(), "neo4j")
        database.browser_url = status.browser_url
        return database

    def close(self) -> None:
        self._driver.close()

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        return self.reading(lambda run: run(name, **parameters))

    def write(self, name: str, /, **parameters: Any) -> list[Row]:
        return self.writing(lambda run: run(name, **parameters))

    def reading(self, work: Callable[[Transaction], T]) -> T:
        with self.session() as session:
            return session.execute_read(lambda transaction: work(Transaction(transaction)))

    def writing(self, work: Callable[[Transaction], T]) -> T:
        """Do `work` in one transaction, which the driver may retry.

        Writers take turns, by a lock on the format marker: side by side they would deadlock on shared words.
        """

        def locked(transaction: neo4j.ManagedTransaction) -> T:
            run = Transaction(transaction)
            run("schema/lock")
            return work(run)

        with self.session() as session:
            return session.execute_write(locked)

    @contextmanager
    def session(self, **options: Any) -> Iterator[neo4j.Session]:
        with self._translated(), self._driver.session(database=self._name, **options) as session:
            yield session

    def _open(self) -> None:
        """Check that the database is ours and in a format we know, or claim it if it is unused."""
        with self.session() as session:
            state = session.run(cypher.load("schema/format")).single(strict=True)
            if state["version"] is None and state["occupied"]:
                raise DatabaseError(
                    f"The database at {self.uri} has Page, Word or other nodes under Hypergraph's labels, but no format "
                    "marker, so they are someone else's and nothing was touched. Set NEO4J_DATABASE to an empty "
                    "database, or unset NEO4J_URI to use the managed one."
                )
            if state["version"] not in (None, FORMAT_VERSION):
                raise DatabaseError(
                    f"The database at {self.uri} is in format {state['version']}, and this Hypergraph reads format "
                    f"{FORMAT_VERSION}. Upgrade Hypergraph to open it."
                )
            if state["version"] is None:
                for statement in cypher.statements("schema/create"):
                    session.execute_write(_consume, statement)

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except (exceptions.Neo4jError, exceptions.DriverError) as error:
            raise self._explain(error) from error

    def _explain(self, error: exceptions.Neo4jError | exceptions.DriverError) -> HypergraphError:
        if isinstance(error, exceptions.AuthError):
            return DatabaseError(
                f"Neo4j at {self.uri} refused the password of user {self.username!r}. "
                "Check NEO4J_USERNAME and NEO4J_PASSWORD."
            )
        if isinstance(error, exceptions.ConfigurationError):
            return DatabaseError(f"Cannot use {self.uri!r} as NEO4J_URI, which is like bolt://host:7687. {error}")
        if isinstance(error, exceptions.DriverError):
            return DatabaseError(
                f"Cannot reach Neo4j at {self.uri}. Start it, or check NEO4J_URI, and run the command again. "
                "What was stored is whole."
            )
        if error.code == "Neo.ClientError.Database.DatabaseNotFound":
            return DatabaseError(f"Neo4j at {self.uri} has no database {self._name!r}. Check NEO4J_DATABASE.")
        if isinstance(error, exceptions.ClientError):
            return DatabaseError(f"Neo4j refused the query: {error.message}")
        return DatabaseError(
            f"Neo4j failed: {error.message} Check that its disk and memory are not full, restart it "
            "(`hypergraph db stop` for the managed one) and run the command again. What was stored is whole."
        )


def server_status() -> ServerStatus:
    """Of the server that commands would use, without starting it. The user's own is asked, and may raise."""
    if not os.environ.get("NEO4J_URI"):
        return ManagedServer().status()
    with closing(Database.connect()) as database:
        return ServerStatus(True, None, database.username, None, database.uri)


def _consume(transaction: neo4j.ManagedTransaction, statement: str) -> None:
    transaction.run(statement, version=FORMAT_VERSION).consume()
