"""A connection to Neo4j."""

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import neo4j

import hypergraph_cypher as cypher
from hypergraph.errors import DatabaseError
from hypergraph.graph.failures import Failures, Halted, unusable_uri
from hypergraph.parsing.urls import without_credentials
from hypergraph.progress import Progress, silent
from hypergraph.server.managed import USERNAME, ManagedServer, ServerStatus

FORMAT_VERSION = 2
LANES = 4

_log = logging.getLogger("hypergraph")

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
    def __init__(
        self,
        uri: str,
        username: str,
        password: str | None,
        name: str | None = None,
        server: ManagedServer | None = None,
    ) -> None:
        self.uri = _checked(uri)
        self.username = username
        self.browser_url = server.status().browser_url if server else None
        self._name, self._server = name, server
        self._failures = Failures(uri, username, name, server.remedy if server else None)
        with self._failures.translated():
            self._driver = neo4j.GraphDatabase.driver(
                uri,
                auth=None if password is None else (username, password),
                connection_timeout=10,
                max_transaction_retry_time=5 if uri.startswith("bolt") else 30,  # a cluster may be electing a leader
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
        return cls.managed(ManagedServer(home, progress=progress))

    @classmethod
    def managed(cls, server: ManagedServer) -> "Database":
        """Start the server if need be, or restart it if it has halted the database."""
        status = server.start()
        with suppress(Halted):
            return cls(status.uri or "", USERNAME, server.password(), "neo4j", server)
        return cls(server.start(replacing=status.pid).uri or "", USERNAME, server.password(), "neo4j", server)

    def close(self) -> None:
        self._driver.close()
        if self._server:
            self._server.note_commits()

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        return self.reading(lambda run: run(name, **parameters))

    def write(self, name: str, /, **parameters: Any) -> list[Row]:
        return self.writing(lambda run: run(name, **parameters))

    def reading(self, work: Callable[[Transaction], T]) -> T:
        with self.session() as session:
            return session.execute_read(lambda transaction: work(Transaction(transaction)))

    def writing(self, work: Callable[[Transaction], T], lane: int | None = None) -> T:
        """Do `work` in one transaction, which the driver may retry.

        Writers take turns, by a lock on the format marker: side by side they could deadlock.
        One that cannot conflict with any other names a `lane` instead, and takes turns only with that lane's.
        """

        def locked(transaction: neo4j.ManagedTransaction) -> T:
            run = Transaction(transaction)
            if lane is None:
                run("schema/lock")
            else:
                run("schema/lanes", lanes=[lane % LANES])
            return work(run)

        with self.session() as session:
            return session.execute_write(locked)

    @contextmanager
    def holding(self, lock: str) -> Iterator[None]:
        """Hold a lock across transactions. It is an open transaction, so the server frees it when its holder dies."""
        with self.session() as session:
            transaction = session.begin_transaction(metadata={"hypergraphLock": lock}, timeout=0)
            try:
                transaction.run(cypher.load("schema/hold"), name=lock).consume()
                self.write("schema/lanes", lanes=list(range(LANES)))  # waits for the last commits of a killed holder
                yield
            finally:
                with suppress(neo4j.exceptions.Neo4jError, neo4j.exceptions.DriverError):  # then it is gone already
                    transaction.close()

    def is_held(self, lock: str) -> bool:
        with self.session() as session:  # a session for writing, as in a cluster only the leader has the holder
            return bool(session.run(cypher.load("schema/held"), name=lock).single(strict=True)["held"])

    @contextmanager
    def session(self, **options: Any) -> Iterator[neo4j.Session]:
        # Without shared bookmarks, a read could go to a cluster's member that has not seen our last write.
        options["bookmark_manager"] = self._driver.execute_query_bookmark_manager
        with self._failures.translated(), self._driver.session(database=self._name, **options) as session:
            yield session

    def _open(self) -> None:
        """Check that the database is ours and in a format we know. Claim it if it is unused, and migrate it if it is old."""
        version = self._stored_version()
        if version == FORMAT_VERSION:
            return
        with self.session() as session:
            for statement in cypher.statements("schema/create"):
                session.execute_write(_consume, statement)
            if version is None:
                session.execute_write(_consume, cypher.load("schema/claim"))
                return
        _log.info(
            "Upgrading the database from format %s to %s. If this is interrupted, the next command goes on.",
            version,
            FORMAT_VERSION,
        )
        with self.holding("migration"), self.session() as session:
            while (version := self._stored_version()) != FORMAT_VERSION:
                for statement in cypher.statements(f"schema/from_{version}"):
                    session.run(statement).consume()

    def _stored_version(self) -> int | None:
        """None for a database that we have not used yet."""
        (state,) = self.read("schema/format")
        if state["version"] is None and state["occupied"]:
            raise DatabaseError(
                f"The database at {self.uri} has Page, Word or other nodes under Hypergraph's labels, but no format "
                "marker, so they are someone else's and nothing was touched. Set NEO4J_DATABASE to an empty "
                "database, or unset NEO4J_URI to use the managed one."
            )
        if state["version"] not in (None, *range(1, FORMAT_VERSION + 1)):
            raise DatabaseError(
                f"The database at {self.uri} is in format {state['version']}, and this Hypergraph reads formats up to "
                f"{FORMAT_VERSION}. Upgrade Hypergraph to open it."
            )
        version: int | None = state["migratingFrom"] or state["version"]
        return version


def server_status() -> ServerStatus:
    """Of the server that commands would use, without starting it. The user's own is asked, and may raise."""
    if not os.environ.get("NEO4J_URI"):
        return ManagedServer().status()
    with closing(Database.connect()) as database:
        return ServerStatus(True, None, database.username, None, database.uri)


def _checked(uri: str) -> str:
    if without_credentials(uri) != uri:
        raise DatabaseError("Give the user and password in NEO4J_USERNAME and NEO4J_PASSWORD, not in the URI.")
    try:
        parts = urlsplit(uri)
        _ = parts.port
    except ValueError as error:
        raise unusable_uri(uri, f"{error}.") from error
    if parts.scheme.startswith("http"):  # the driver would take it for a preview of another protocol
        raise unusable_uri(uri, "An http address is Neo4j Browser's, and not the database's.")
    return uri


def _consume(transaction: neo4j.ManagedTransaction, statement: str) -> None:
    transaction.run(statement, version=FORMAT_VERSION).consume()
