"""Opening the database: the user's own server if `NEO4J_URI` names one, and otherwise the managed one."""

import os
from contextlib import closing, suppress
from pathlib import Path

from hypergraph.errors import InputError
from hypergraph.graph.database import Database
from hypergraph.graph.failures import Halted
from hypergraph.model.results import ServerStatus
from hypergraph.progress import Progress, silent
from hypergraph.server.managed import USERNAME, ManagedServer


def own_uri(home: str | Path | None) -> str | None:
    """Naming a `home` chooses the managed server, whatever the environment says."""
    return (os.environ.get("NEO4J_URI") or None) if home is None else None


def connect(home: str | Path | None = None, progress: Progress = silent) -> Database:
    if uri := own_uri(home):
        username = os.environ.get("NEO4J_USERNAME") or USERNAME
        return Database(uri, username, os.environ.get("NEO4J_PASSWORD"), os.environ.get("NEO4J_DATABASE") or None)
    return connect_to(ManagedServer(home, progress=progress))


def connect_to(server: ManagedServer) -> Database:
    """Start the server if need be, or restart it if it has halted the database."""
    status = server.start()
    with suppress(Halted):
        return database_at(status.uri or "", server)
    return database_at(server.start(replacing=status.pid).uri or "", server)


def database_at(uri: str, server: ManagedServer) -> Database:
    """Of a server that is running there."""
    return Database(uri, USERNAME, server.password(), "neo4j", server)


def server_status(home: str | Path | None = None) -> ServerStatus:
    """Without starting the managed server. The user's own is asked, and may raise."""
    if not own_uri(home):
        return ManagedServer(home).status()
    with closing(connect()) as database:
        return ServerStatus(running=True, home=None, username=database.username, password_file=None, uri=database.uri)


def managed_server(home: str | Path | None, progress: Progress) -> ManagedServer:
    if own_uri(home):
        raise InputError(
            "NEO4J_URI names your own server, which Hypergraph does not manage. Unset it to use the managed one."
        )
    return ManagedServer(home, progress=progress)
