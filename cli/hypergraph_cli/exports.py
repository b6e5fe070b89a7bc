"""Commands that write files, or send a run elsewhere."""

import os
import sys
from pathlib import Path
from typing import Annotated, cast

import typer
from typer import Argument, Option, Typer

from hypergraph import (
    InputError,
    limits,
)
from hypergraph.model.options import STRONGEST, CsvTable, Format, Network
from hypergraph.model.outputs import format_named_by
from hypergraph_cli import parameters as p
from hypergraph_cli import terminal
from hypergraph_cli.display import opened

commands = Typer()


@commands.command()
def report(collection: p.Collection = None, run: p.RunId = None, output: p.ReportPath = None) -> None:
    """Write a run as one HTML file that works offline.

    Example: hypergraph report -o topics.html
    """
    with opened() as graph:
        target = graph.report(output and terminal.destination(output), collection, run=run)
    if isinstance(target, Path):
        terminal.notice(f"Wrote the report to {target}.")


@commands.command()
def export(
    kind: Annotated[
        Format | None, Option("--format", "-f", help="By default the output's suffix, or else jsonl.")
    ] = None,
    collection: p.Collection = None,
    run: p.RunId = None,
    output: Annotated[
        Path | None, Option("--output", "-o", help="By default standard output. For notes and browser, a folder.")
    ] = None,
    table: Annotated[CsvTable, Option(help="What a CSV row is.")] = "pages",
    ties: Annotated[Network, Option(help="The edges of a GEXF or GraphML file.")] = "links",
    strongest: Annotated[int, Option(min=1, help="Co-citation or coupling pairs to keep for each page.")] = STRONGEST,
    topic: Annotated[
        str | None, Option(help="For a reading list or notes: only this cluster or subtopic, such as 3 or 3.2.")
    ] = None,
) -> None:
    """Export pages, a run, a reading list, index notes, or the files for Bloom and Browser.

    Example: hypergraph export --format gexf --ties cocitation -o site.gexf
    """
    kind = kind or cast("Format", (output and format_named_by(output)) or "jsonl")
    output = output or (Path("hypergraph-browser") if kind == "browser" else None)
    with opened() as graph:
        target = terminal.destination(output)
        graph.export(kind, target, collection, run=run, table=table, ties=ties, strongest=strongest, topic=topic)
    if isinstance(target, Path):
        terminal.notice(f"Wrote {target}.")


@commands.command()
def copy(
    uri: Annotated[str, Argument(help="The other server, such as neo4j+s://ID.databases.neo4j.io.")],
    collection: p.Collection = None,
    run: p.RunId = None,
    username: Annotated[str, Option(help="On the other server.")] = "neo4j",
    database: Annotated[str | None, Option(help="On the other server.")] = None,
    nodes: Annotated[int, Option(help="The most that it may hold.")] = limits.AURA_NODES,
    relationships: Annotated[int, Option(help="The most that it may hold.")] = limits.AURA_RELATIONSHIPS,
    as_json: p.Json = False,
) -> None:
    """Copy a run to another server, trimmed to fit Aura Free.

    Words and texts stay behind. The password is asked for, or taken from HYPERGRAPH_TARGET_PASSWORD.

    Example: hypergraph copy neo4j+s://1234abcd.databases.neo4j.io
    """
    password = os.environ.get("HYPERGRAPH_TARGET_PASSWORD")
    if password is None and not sys.stdin.isatty():
        raise InputError("Set HYPERGRAPH_TARGET_PASSWORD to the other server's password.")
    password = password or typer.prompt(f"Password of {username}", hide_input=True, err=True)
    with opened() as graph:
        result = graph.copy(
            uri, username, password, collection, run=run, database=database, nodes=nodes, relationships=relationships
        )
    terminal.emit(result, as_json, lambda copied: terminal.records([copied]))
