"""Commands that open the graph itself."""

import json
from contextlib import suppress
from typing import Annotated, Any

from typer import Argument, Option, Typer

from hypergraph import InputError
from hypergraph_cli import parameters as p
from hypergraph_cli import terminal

commands = Typer()


@commands.command()
def query(
    text: Annotated[
        str | None, Argument(metavar="NAME-or-CYPHER", help="Leave it out to list the named queries.")
    ] = None,
    collection: p.Collection = None,
    run: p.RunId = None,
    parameter: Annotated[
        list[str] | None, Option("--param", "-p", metavar="NAME=VALUE", help="JSON, or else text. Repeatable.")
    ] = None,
    write: Annotated[bool, Option("--write", help="Let your own Cypher change the graph.")] = False,
    as_csv: p.Csv = False,
    as_json: p.Json = False,
) -> None:
    """Run a named query, or your own Cypher. It is read-only without --write.

    Example: hypergraph query members -p cluster=3 --csv
    """
    from hypergraph.model.results import Table
    from hypergraph_cypher.catalogue import browse_queries

    if text is None:
        rows = [[found.name, found.answers, [*found.required, *found.defaults]] for found in browse_queries().values()]
        result = Table(["name", "answers", "parameters"], rows)
    else:
        with terminal.graph() as graph:
            result = graph.query(
                text, {"collection": collection, "run": run} | dict(map(_parameter, parameter or ())), write=write
            )
    terminal.emit_table(result, as_csv, as_json)


def _parameter(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"--param takes NAME=VALUE, not {text!r}.")
    with suppress(ValueError, RecursionError):
        return name, value if name in ("word", "url", "collection") else json.loads(value, parse_int=_small_integer)
    return name, value


def _small_integer(digits: str) -> int | float:
    return int(digits) if len(digits) < 19 else float(digits)  # Neo4j's integers have 64 bits


@commands.command()
def browse(
    collection: p.Collection = None,
    run: p.RunId = None,
    launch: Annotated[bool, Option("--open/--no-open", help="Open the web browser, or only print the URL.")] = True,
    as_json: p.Json = False,
) -> None:
    """Open Neo4j Browser on a run."""
    import webbrowser

    from hypergraph.graph.database import server_status

    with terminal.graph() as graph:
        url = graph.browser_url(collection, run=run)
    status = server_status()
    terminal.emit(
        {"url": url, "username": status.username, "password_file": status.password_file}, as_json, lambda _: print(url)
    )
    terminal.notice(f"Sign in as {status.username}, with the password in {status.password_file or 'NEO4J_PASSWORD'}.")
    if launch and not as_json:
        webbrowser.open(url)
