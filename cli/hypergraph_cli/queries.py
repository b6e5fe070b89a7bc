"""Commands that open the graph itself."""

import json
from contextlib import suppress
from dataclasses import astuple
from typing import Annotated, Any
lazy import webbrowser

from typer import Argument, Option, Typer

from hypergraph import InputError, Table
from hypergraph_cli import parameters as p
from hypergraph_cli import terminal
from hypergraph_cli.display import opened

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
    parameters = {"collection": collection, "run": run} | dict(map(_parameter, parameter or ()))
    with opened() as graph:
        if text is None:
            result = Table(["name", "answers", "parameters"], [list(astuple(found)) for found in graph.queries()])
        else:
            result = graph.query(text, parameters, write=write)
    terminal.emit_table(result, as_csv, as_json)


def _parameter(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"--param takes NAME=VALUE, not {text!r}.")
    if name in ("word", "url", "collection") or (name == "cluster" and value[:1].isdecimal() and "." in value):
        return name, value  # as a number, the subtopic 3.10 would be 3.1
    with suppress(ValueError, RecursionError):
        return name, json.loads(value, parse_int=_small_integer)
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
    with opened() as graph:
        url = graph.browser_url(collection, run=run)
        status = graph.server_status()
    terminal.emit(
        {"url": url, "username": status.username, "password_file": status.password_file}, as_json, lambda _: print(url)
    )
    terminal.notice(f"Sign in as {status.username}, with the password in {status.password_file or 'NEO4J_PASSWORD'}.")
    if launch and not as_json:
        webbrowser.open(url)
