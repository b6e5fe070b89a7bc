"""Commands that manage the database."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Typer

from hypergraph import ServerStatus
from hypergraph.model.outputs import check_suffix
from hypergraph_cli import parameters as p
from hypergraph_cli import terminal
from hypergraph_cli.display import opened

commands = Typer(help="Manage the Neo4j server in HYPERGRAPH_HOME.", no_args_is_help=True)


def _show(status: ServerStatus) -> None:
    terminal.say("Neo4j is running." if status.running else "Neo4j is not running.", bold=True)
    for name, value in vars(status).items():
        if value is not None and name != "running":
            terminal.say(f"  {name.replace('_', ' '):<14} {value}")


@commands.command()
def start(as_json: p.Json = False) -> None:
    """Start the server, downloading it if need be. Other commands do this by themselves."""
    with opened() as graph:
        result = graph.server.start()
    terminal.emit(result, as_json, _show)


@commands.command()
def stop(as_json: p.Json = False) -> None:
    """Stop the server. Its data stays."""
    with opened() as graph:
        stopped = graph.server.stop()
        result = graph.server_status()
    terminal.emit(result, as_json, lambda _: terminal.say("Stopped Neo4j." if stopped else "Neo4j was not running."))


@commands.command()
def status(as_json: p.Json = False) -> None:
    """Say whether the server is running, and how to connect to it."""
    with opened() as graph:
        result = graph.server_status()
    terminal.emit(result, as_json, _show)


@commands.command()
def dump(path: Annotated[Path, Argument(metavar="FILE")] = Path("hypergraph.dump"), yes: p.Yes = False) -> None:
    """Write the whole database to one file. The server stops for it.

    Example: hypergraph db dump backup.dump
    """
    check_suffix(path, "dump")
    if path.is_file():
        terminal.confirm(f"Overwrite {path}?", yes)
    with opened() as graph:
        graph.server.dump(path)
    terminal.say(f"Wrote {path}.")


@commands.command()
def load(path: Annotated[Path, Argument(metavar="FILE")], yes: p.Yes = False) -> None:
    """Replace the database with a dump.

    Example: hypergraph db load backup.dump
    """
    with opened() as graph:
        server = graph.server
        if overwrite := server.has_data and path.is_file():
            terminal.confirm(f"Replace the database in {server.home}, with all of its collections and runs?", yes)
        kept = server.load(path, overwrite=overwrite)
    terminal.say(f"Loaded {path}." + (f" The earlier data is in {kept} until the next load." if kept else ""))


@commands.command()
def repair(yes: p.Yes = False) -> None:
    """Give up the damaged part of the database's log, and all that was stored after it. A copy is kept.

    Only for a database that Hypergraph refuses to start. If you have a recent backup, load that instead.
    """
    with opened() as graph:
        if not (damage := graph.server.damage()):
            terminal.say(
                "Nothing to repair: " + ("Neo4j is running." if graph.server_status().running else "no log is damaged.")
            )
            return
        terminal.confirm(f"{damage} Give up the damaged part, and all that was stored after it?", yes)
        graph.server.repair()
    terminal.say("Repaired. See what is left with `hypergraph collections`, and repeat the latest imports and runs.")
