"""Commands that list and delete what is stored."""

from typing import Annotated

from typer import Option, Typer

from hypergraph import InputError
from hypergraph.model.counts import count
from hypergraph_cli import parameters as p
from hypergraph_cli import terminal
from hypergraph_cli.display import opened

commands = Typer()


@commands.command()
def collections(as_json: p.Json = False) -> None:
    """List the collections, the latest first."""
    with opened() as graph:
        result = graph.collections()
    terminal.emit(result, as_json, terminal.records)


@commands.command()
def runs(
    collection: Annotated[str | None, Option("--collection", "-c", help="Only this collection's.")] = None,
    as_json: p.Json = False,
) -> None:
    """List the runs, the latest first."""
    with opened() as graph:
        result = graph.runs(collection)
    terminal.emit(result, as_json, terminal.records)


@commands.command()
def delete(
    collection: Annotated[
        str | None, Option("--collection", "-c", help="The collection to delete, with its runs.")
    ] = None,
    run: Annotated[int | None, Option("--run", "-r", help="The run to delete.")] = None,
    yes: p.Yes = False,
) -> None:
    """Delete a collection, with its pages and runs, or one run.

    Example: hypergraph delete -c docs
    """
    if collection is None and run is None:
        raise InputError("Name what to delete: -c COLLECTION or --run ID.")
    with opened() as graph:
        if run is not None:
            found = graph.run_info(collection, run=run)
            what = f"run {run} of {found.collection}, with its {count(found.clusters, 'cluster')}"
            terminal.confirm(f"Delete {what}?", yes)
            graph.delete_run(run)
        elif collection is not None:
            what = f"the collection {collection}"
            if info := next((info for info in graph.collections() if info.name == collection), None):
                what += f", with its {count(info.pages, 'page')} and {count(info.runs, 'run')}"
                terminal.confirm(f"Delete {what}?", yes)
            graph.delete_collection(collection)
    terminal.say(f"Deleted {what}.")
