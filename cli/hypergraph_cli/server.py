"""Commands that manage the database."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from typer import Typer

from hypergraph import InputError
from hypergraph_cli import parameters as p
from hypergraph_cli import terminal

if TYPE_CHECKING:
    from hypergraph.graph.server import ManagedServer, ServerStatus

commands = Typer(help="Manage the Neo4j server in HYPERGRAPH_HOME.", no_args_is_help=True)


@contextmanager
def _managed() -> Iterator["ManagedServer"]:
    from hypergraph.graph.server import ManagedServer

    if os.environ.get("NEO4J_URI"):
        raise InputError(
            "NEO4J_URI names your own server, which Hypergraph does not manage. Unset it to use the managed one."
        )
    with terminal.displayed() as display:
        yield ManagedServer(progress=display)


def _show(status: "ServerStatus") -> None:
    terminal.say("Neo4j is running." if status.running else "Neo4j is not running.", bold=True)
    for name, value in vars(status).items():
        if value is not None and name != "running":
            terminal.say(f"  {name.replace('_', ' '):<14} {value}")


@commands.command()
def start(as_json: p.Json = False) -> None:
    """Start the server, downloading it if need be. Other commands do this by themselves."""
    with _managed() as server:
        result = server.start()
    terminal.emit(result, as_json, _show)


@commands.command()
def stop(as_json: p.Json = False) -> None:
    """Stop the server. Its data stays."""
    with _managed() as server:
        stopped = server.stop()
    terminal.emit(
        server.status(), as_json, lambda _: terminal.say("Stopped Neo4j." if stopped else "Neo4j was not running.")
    )


@commands.command()
def status(as_json: p.Json = False) -> None:
    """Say whether the server is running, and how to connect to it."""
    from hypergraph.graph.database import server_status

    terminal.emit(server_status(), as_json, _show)
