"""Commands that make and read clusters."""

import copy
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from hypergraph import (
    ClusterOptions,
    Evaluation,
    Similar,
    Stats,
    Subset,
)
from hypergraph_cli import cards, groups, terminal
from hypergraph_cli import parameters as p
from hypergraph_cli.display import opened

commands = Typer()


@commands.command()
@groups.with_options(options=groups.clustering, subset=groups.subsetting, tuning=groups.tuning)
def cluster(
    *,
    collection: p.Collection = None,
    options: ClusterOptions,
    subset: Subset,
    within: Annotated[
        str | None, Option(metavar="CLUSTER", help="Drill down: cluster this cluster's or subtopic's pages again.")
    ] = None,
    run: Annotated[
        int | None, Option("--run", "-r", help="The run that --within refers to. By default the latest.")
    ] = None,
    as_json: p.Json = False,
    scheduler: p.Scheduler = None,
    tuning: dict[str, Any],
) -> None:
    """Cluster a collection, keep the run in the graph, and print it.

    Example: hypergraph cluster -c docs -k 12 --ignore-words "acme widget"
    """
    subset = replace(subset, within=int(within) if within and within.isdecimal() else within, run=run)
    with opened(scheduler) as graph:
        result = graph.cluster(collection, replace(options, **tuning), subset)
    terminal.emit(result, as_json, cards.show_run)
    if result.part:
        terminal.notice(f"Other commands keep to the whole run. Give them --run {result.id} for this part.")


@commands.command()
def show(
    number: Annotated[
        str | None, Argument(metavar="CLUSTER", help="Show only this one, such as 3 or 3.2, with its pages.")
    ] = None,
    collection: p.Collection = None,
    run: p.RunId = None,
    pages: Annotated[bool, Option("--pages", help="List every cluster's pages.")] = False,
    outline: Annotated[bool, Option("--outline", help="Print the whole tree of topics, and no cards.")] = False,
    as_json: p.Json = False,
) -> None:
    """Print a run again.

    Example: hypergraph show 3.2
    """
    with opened() as graph:
        result = graph.show(collection, run=run)
    if number is not None:
        details = copy.replace(result.details, weight_table=[], k_scores=[], trace=[], continues=None)
        result = replace(result, clusters=[result.cluster(number)], unclustered={}, details=details)
    with_cards = partial(cards.show_run, members=pages or number is not None)
    terminal.emit(result, as_json, cards.show_tree if outline else with_cards)


@commands.command()
def rename(
    number: Annotated[str, Argument(metavar="CLUSTER", help="A cluster or a subtopic, such as 3 or 3.2.")],
    label: str,
    collection: p.Collection = None,
    run: p.RunId = None,
) -> None:
    """Give a cluster a label of your own, which later runs keep.

    Example: hypergraph rename 3 "Getting started"
    """
    with opened() as graph:
        graph.rename(number, label, collection, run=run)
    terminal.say(f"Cluster {number} is now: {label}")


@commands.command()
def evaluate(
    collection: p.Collection = None,
    run: p.RunId = None,
    labels: Annotated[
        Path | None, Option(help="A url,label file. By default the labels stored with the pages.")
    ] = None,
    seeds: Annotated[int, Option(min=0, help="Also repeat the run's method from this many seeds.")] = 0,
    as_json: p.Json = False,
) -> None:
    """Score a run against labels or, without any, by cohesion and stability.

    Example: hypergraph evaluate --labels sections.csv
    """

    def show(result: Evaluation) -> None:
        names = ["labelled", "purity", "nmi", "ari"] if result.labelled else []
        names += ["cohesion", "stability"]
        terminal.records([{name: getattr(result, name) for name in names if getattr(result, name) is not None}])
        if result.leaves:
            terminal.say()
            terminal.say("The narrowest subtopics", bold=True, fg="cyan")
            terminal.records([result.leaves])
        if result.confusion:
            columns = sorted({label for row in result.confusion.values() for label in row})
            terminal.say()
            rows = ([number, *(row.get(label) for label in columns)] for number, row in result.confusion.items())
            terminal.table(["cluster", *columns], rows)
        if result.repeats:
            terminal.say()
            terminal.records([result.repeats])

    with opened() as graph:
        result = graph.evaluate(collection, run=run, labels=labels, seeds=seeds)
    terminal.emit(result, as_json, show)


@commands.command()
def stats(collection: p.Collection = None, as_json: p.Json = False) -> None:
    """Print the sizes of a collection's three views, before and after pruning.

    Example: hypergraph stats -c docs
    """

    def show(result: Stats) -> None:
        terminal.say(f"{result.collection}: {result.pages:,} pages", bold=True)
        terminal.records(result.views)

    with opened() as graph:
        result = graph.stats(collection)
    terminal.emit(result, as_json, show)


@commands.command()
def similar(url: p.PageName, collection: p.Collection = None, limit: p.Limit = 10, as_json: p.Json = False) -> None:
    """List the pages most co-cited and most coupled with one.

    Example: hypergraph similar https://example.org/docs/install.html
    """

    def show(result: Similar) -> None:
        for heading, rows in (
            ("Co-cited: pages that link to both", result.cocited),
            ("Coupled: pages that both link to", result.coupled),
        ):
            terminal.say(heading, bold=True, fg="cyan")
            terminal.records([{"count": row.count, "title": row.title, "url": row.url} for row in rows])

    with opened() as graph:
        result = graph.similar(url, collection, limit=limit)
    terminal.emit(result, as_json, show)
