"""The driver's errors, as messages that name the cause and the way out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from msgspec import ValidationError
from neo4j import GraphDatabase, exceptions

from hypergraph.errors import DatabaseError, HypergraphError, InputError
from hypergraph_cypher import load

_HALTED = ("Neo.DatabaseError.Transaction.TransactionStartFailed", "Neo.TransientError.General.DatabaseUnavailable")


class Halted(DatabaseError):
    """The server answers, but has stopped serving the database, as it does after a write fails."""


@dataclass(frozen=True)
class Failures:
    uri: str
    username: str
    database: str | None
    remedy: Callable[[], str] | None  # only the managed server can be looked into

    @contextmanager
    def translated(self) -> Iterator[None]:
        try:
            yield
        except (exceptions.Neo4jError, exceptions.DriverError) as error:
            raise self._explain(error) from error
        except ValidationError as error:
            raise DatabaseError(
                f"The graph holds a value that Hypergraph did not write: {error}. "
                "Undo that change, and keep your own values under other names."
            ) from error
        except UnicodeEncodeError as error:
            raise InputError(f"{error.object[:80]!a} is not valid text. Set the terminal to UTF-8.") from error

    def _explain(self, error: exceptions.Neo4jError | exceptions.DriverError) -> HypergraphError:
        if isinstance(error, exceptions.AuthError):
            return DatabaseError(
                f"Neo4j at {self.uri} refused the password of user {self.username!r}. "
                "Check NEO4J_USERNAME and NEO4J_PASSWORD."
            )
        if isinstance(error, exceptions.ConfigurationError):
            return unusable_uri(self.uri, str(error))
        if isinstance(error, exceptions.DriverError):
            cause = str(error).strip().rpartition("\n")[2]
            return self._failed(f"Cannot reach Neo4j at {self.uri}: {cause}", "Start it, or check NEO4J_URI")
        if error.code == "Neo.ClientError.Database.DatabaseNotFound":
            return DatabaseError(f"Neo4j at {self.uri} has no database {self.database!r}. Check NEO4J_DATABASE.")
        if isinstance(error, exceptions.ClientError):
            return DatabaseError(f"Neo4j refused the query: {error.message}")
        kind = Halted if error.code in _HALTED else DatabaseError
        return self._failed(
            f"Neo4j failed: {error.message}", "Check that its disk and memory are not full, restart it", kind
        )

    def _failed(self, cause: str, usual_remedy: str, kind: type[DatabaseError] = DatabaseError) -> DatabaseError:
        remedy = self.remedy() if self.remedy else usual_remedy
        return kind(f"{cause.rstrip('.')}.\n{remedy}, and run the command again. What was stored is whole.")


def is_halted(uri: str, username: str, password: str) -> bool:
    """Whether a managed server answers without serving its database. Any other failure is left for its first use."""
    try:
        with (
            GraphDatabase.driver(uri, auth=(username, password), telemetry_disabled=True) as driver,
            driver.session(database="neo4j") as session,
        ):
            session.run(load("schema/probe")).consume()
    except (exceptions.Neo4jError, exceptions.DriverError) as error:
        return isinstance(error, exceptions.Neo4jError) and error.code in _HALTED
    return False


def unusable_uri(uri: str, cause: str) -> DatabaseError:
    return DatabaseError(f"Cannot use {uri!r} as NEO4J_URI, which is like bolt://host:7687. {cause}")
