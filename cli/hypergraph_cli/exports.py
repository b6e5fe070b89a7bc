"""Commands that write files."""

import sys
from pathlib import Path
from typing import Annotated, Literal

from typer import Option, Typer

from hypergraph_cli import parameters as p
from hypergraph_cli import terminal

commands = Typer()


@commands.command()
def export(
    kind: Annotated[Literal["jsonl"], Option("--format", "-f")] = "jsonl",
    collection: p.Collection = None,
    output: Annotated[Path | None, Option("--output", "-o", help="By default standard output.")] = None,
) -> None:
    """Export a collection's pages.

    Example: hypergraph export --format jsonl -o pages.jsonl
    """
    with terminal.graph() as graph:
        graph.export(kind, output or sys.stdout, collection)
