"""Commands that manage the database."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Typer

from hypergraph import InputError
from hypergraph_cli import parameters as p
from hypergraph_cli import terminal

if TYPE_CHECKING:
    from hypergraph.server.managed import ManagedServer, ServerStatus

commands = Typer(help="Manage the Neo4j server in HYPERGRAPH_HOME.", no_args_is_help=True)


@contextmanager
def _managed() -> Iterator["ManagedServer"]:
    from hypergraph.server.managed import ManagedServer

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


@commands.command()
def dump(path: Annotated[Path, Argument(metavar="FILE")] = Path("hypergraph.dump"), yes: p.Yes = False) -> None:
    """Write the whole database to one file. The server stops for it.

    Example: hypergraph db dump backup.dump
    """
    from hypergraph.reporting.destinations import check_suffix
    from hypergraph.server import backup

    check_suffix(path, "dump")
    if path.is_file():
        terminal.confirm(f"Overwrite {path}?", yes)
    with _managed() as server:
        backup.dump(server, path)
    terminal.say(f"Wrote {path}.")


@commands.command()
def load(path: Annotated[Path, Argument(metavar="FILE")], yes: p.Yes = False) -> None:
    """Replace the database with a dump.

    Example: hypergraph db load backup.dump
    """
    from hypergraph.server import backup

    with _managed() as server:
        if overwrite := server.has_data and path.is_file():
            terminal.confirm(f"Replace the database in {server.home}, with all of its collections and runs?", yes)
        kept = backup.load(server, path, overwrite=overwrite)
    terminal.say(f"Loaded {path}." + (f" The earlier data is in {kept} until the next load." if kept else ""))


@commands.command()
def repair(yes: p.Yes = False) -> None:
    """Give up the damaged part of the database's log, and all that was stored after it. A copy is kept.

    Only for a database that Hypergraph refuses to start. If you have a recent backup, load that instead.
    """
    from hypergraph.server import repairing

    with _managed() as server:
        if not (damage := repairing.damage(server)):
            terminal.say(
                "Nothing to repair: " + ("Neo4j is running." if server.status().running else "no log is damaged.")
            )
            return
        terminal.confirm(f"{damage} Give up the damaged part, and all that was stored after it?", yes)
        repairing.repair(server)
    terminal.say("Repaired. See what is left with `hypergraph collections`, and repeat the latest imports and runs.")
