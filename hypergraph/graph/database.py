"""A connection to Neo4j."""

import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, Protocol
from urllib.parse import urlsplit

import msgspec
import neo4j
from msgspec import Struct

import hypergraph_cypher as cypher
from hypergraph.errors import DatabaseError
from hypergraph.graph.failures import Failures, unusable_uri
from hypergraph.model.builtins import to_builtins
from hypergraph.parsing.urls import without_credentials

FORMAT_VERSION = 2
LANES = 4

_MADE_MEANWHILE = (
    "Neo.ClientError.Schema.EquivalentSchemaRuleAlreadyExists"  # by another command, despite IF NOT EXISTS
)

_log = logging.getLogger("hypergraph")


class Host(Protocol):
    """What a server that Hypergraph manages adds to a connection."""

    def remedy(self) -> str:
        """What to do about a failure of the server."""

    def note_commits(self) -> None:
        """Called when the connection closes."""


class _Format(Struct, rename="camel"):
    occupied: bool
    version: int | None
    migrating_from: int | None


class Transaction:
    """Runs the queries of `hypergraph_cypher` by name. Structs and dataclasses among the parameters become maps."""

    def __init__(self, transaction: neo4j.ManagedTransaction) -> None:
        self._transaction = transaction

    def execute(self, query: str, /, **parameters: object) -> None:
        self._run(cypher.load(query), parameters).consume()

    def rows[T](self, kind: type[T], query: str, /, **parameters: object) -> list[T]:
        """Each record as a `kind`, whose fields are named after the columns. A value of another type raises."""
        return list(self.stream(kind, cypher.load(query), parameters))

    def values[T](self, kind: type[T], query: str, /, **parameters: object) -> list[T]:
        """The first column of each record."""
        return [msgspec.convert(record[0], kind) for record in self._run(cypher.load(query), parameters)]

    def stream[T](self, kind: type[T], text: str, parameters: Mapping[str, object]) -> Iterator[T]:
        """As `rows`, but one at a time, and from a query's `text`."""
        result = self._run(text, parameters)
        columns = result.keys()
        # Iterating a record checks each value in Python; these are plain values that need no check.
        return (msgspec.convert(dict(zip(columns, tuple.__iter__(record), strict=True)), kind) for record in result)

    def _run(self, text: str, parameters: Mapping[str, object]) -> neo4j.Result:
        return self._transaction.run(text, to_builtins(parameters))


class Database:
    def __init__(
        self, uri: str, username: str, password: str | None, name: str | None = None, host: Host | None = None
    ) -> None:
        self.uri = _checked(uri)
        self.username = username
        self._name, self._host = name, host
        self._failures = Failures(uri, username, name, host.remedy if host else None)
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

    def close(self) -> None:
        self._driver.close()
        if self._host:
            self._host.note_commits()

    def rows[T](self, kind: type[T], query: str, /, **parameters: object) -> list[T]:
        return self.reading(lambda transaction: transaction.rows(kind, query, **parameters))

    def values[T](self, kind: type[T], query: str, /, **parameters: object) -> list[T]:
        return self.reading(lambda transaction: transaction.values(kind, query, **parameters))

    def execute(self, query: str, /, **parameters: object) -> None:
        self.writing(lambda transaction: transaction.execute(query, **parameters))

    def reading[T](self, work: Callable[[Transaction], T]) -> T:
        with self.session() as session:
            return session.execute_read(lambda transaction: work(Transaction(transaction)))

    def writing[T](self, work: Callable[[Transaction], T], lane: int | None = None) -> T:
        """Do `work` in one transaction, which the driver may retry.

        Writers take turns, by a lock on the format marker: side by side they could deadlock.
        One that cannot conflict with any other names a `lane` instead, and takes turns only with that lane's.
        """

        def locked(transaction: Transaction) -> T:
            if lane is None:
                transaction.execute("schema/lock")
            else:
                transaction.execute("schema/lanes", lanes=[lane % LANES])
            return work(transaction)

        with self.session() as session:
            return session.execute_write(lambda transaction: locked(Transaction(transaction)))

    @contextmanager
    def holding(self, lock: str) -> Iterator[None]:
        """Hold a lock across transactions. It is an open transaction, so the server frees it when its holder dies."""
        with self.session() as session:
            transaction = session.begin_transaction(metadata={"hypergraphLock": lock}, timeout=0)
            try:
                transaction.run(cypher.load("schema/hold"), name=lock).consume()
                self.execute("schema/lanes", lanes=list(range(LANES)))  # waits for the last commits of a killed holder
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

    def create_indexes(self) -> None:
        """With the constraints, but without the full-text index."""
        self._run_each("schema/create")
        self.await_indexes()

    def create_full_text_index(self) -> None:
        """The server fills it in the background."""
        self._run_each("schema/full_text")

    def await_indexes(self) -> None:
        self._run_each("schema/await")

    def _run_each(self, statements: str) -> None:
        with self.session() as session:
            for statement in cypher.statements(statements):
                try:
                    session.execute_write(_consume, statement)
                except neo4j.exceptions.ClientError as error:
                    if error.code != _MADE_MEANWHILE:
                        raise

    def _open(self) -> None:
        """Check that the database is ours and in a format we know. Claim it if it is unused, and migrate it if it is old."""
        version = self._stored_version()
        if version == FORMAT_VERSION:
            return
        self.create_full_text_index()
        self.create_indexes()
        if version is None:
            self._run_each("schema/claim")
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
        (state,) = self.rows(_Format, "schema/format")
        if state.version is None and state.occupied:
            raise DatabaseError(
                f"The database at {self.uri} has Page, Word or other nodes under Hypergraph's labels, but no format "
                "marker, so they are someone else's and nothing was touched. Set NEO4J_DATABASE to an empty "
                "database, or unset NEO4J_URI to use the managed one."
            )
        if state.version not in (None, *range(1, FORMAT_VERSION + 1)):
            raise DatabaseError(
                f"The database at {self.uri} is in format {state.version}, and this Hypergraph reads formats up to "
                f"{FORMAT_VERSION}. Upgrade Hypergraph to open it."
            )
        return state.migrating_from or state.version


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
