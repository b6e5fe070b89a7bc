"""Commands that answer questions about a run."""

from dataclasses import replace
from itertools import groupby
from typing import Annotated

from typer import Argument, Typer

from hypergraph import (
    Comparison,
    CrawlOptions,
    Explanation,
    InputError,
)
from hypergraph.model.counts import count
from hypergraph_cli import cards, groups, terminal
from hypergraph_cli import parameters as p
from hypergraph_cli.display import opened
from hypergraph_cli.terminal import say

commands = Typer()


@commands.command()
def explain(url: p.PageName, collection: p.Collection = None, run: p.RunId = None, as_json: p.Json = False) -> None:
    """Say why a page is in its cluster, and name the runner-up.

    Example: hypergraph explain https://example.org/docs/install.html
    """

    def show(result: Explanation) -> None:
        say(f"{result.page.title}  {result.page.url}".strip(), bold=True)
        if result.cluster is None:
            say(f"Set aside: {result.label}")
            return
        remark = ", a poor fit" if result.poor_fit else ""
        say(f"Cluster    {result.cluster}. {result.label} (similarity {result.similarity:.2f}{remark})", fg="cyan")
        for place, subtopic in enumerate(result.subtopics):
            heading = "" if place else "Subtopics"
            say(f"{heading:<10} {subtopic.path}. {subtopic.label} (similarity {subtopic.similarity:.2f})")
        if result.runner_up:
            say(
                f"Runner-up  {result.runner_up}. {result.runner_up_label} (similarity {result.runner_up_similarity:.2f})"
            )
        if result.duplicate_of:
            say(f"Copy of    {result.duplicate_of}")
        for heading, reasons in (
            ("Words", result.words),
            ("Links to", result.out_links),
            ("Links from", result.in_links),
        ):
            for place, (name, amount) in enumerate(reasons.items()):
                say(f"{'' if place else heading:<10} {amount:+.3f}  {name}")

    with opened() as graph:
        result = graph.explain(url, collection, run=run)
    terminal.emit(result, as_json, show)


@commands.command()
@groups.with_options(crawl=groups.crawling)
def assign(
    sources: Annotated[
        list[str] | None, Argument(metavar="SOURCE", help="URLs, folders or files to add first.")
    ] = None,
    *,
    collection: p.Collection = None,
    run: p.RunId = None,
    base_url: p.BaseUrl = None,
    crawl: CrawlOptions,
    force: p.Force = False,
    as_json: p.Json = False,
) -> None:
    """Place new pages in a run, without clustering again.

    The new pages are those of the run's collection that it has not seen.

    Example: hypergraph assign drafts.jsonl
    """
    if not sources and (base_url or force or replace(crawl, headers={}) != CrawlOptions()):
        raise InputError("Those options say how to read a source, and none is named. Name one, or leave them out.")
    with opened() as graph:
        found = graph.run_info(collection, run=run)
        if sources:
            cards.show_intake(
                graph.add(*sources, collection=found.collection, base_url=base_url, crawl=crawl, force=force),
                aside=True,
            )
        result = graph.assign(run=found.id)
    terminal.emit(
        result, as_json, lambda rows: terminal.records(rows, "The run has every page of its collection already.")
    )


@commands.command()
def compare(
    before: Annotated[int | None, Argument(help="A run. By default the one before the other.")] = None,
    after: Annotated[int | None, Argument(help="A later run. By default the latest of the same collection.")] = None,
    collection: p.Collection = None,
    limit: p.Limit = 10,
    as_json: p.Json = False,
) -> None:
    """Show which clusters grew, shrank, split or are new, and which pages differ.

    Example: hypergraph compare 3 7
    """

    def show(result: Comparison) -> None:
        say(f"From run {result.before} to run {result.after}", bold=True)
        terminal.records(result.changes)
        for kind, pages in groupby(result.pages, key=lambda page: page.kind):
            rows = [
                {"before": page.before, "after": page.after, "title": page.title, "url": page.url} for page in pages
            ]
            more = ", and -n shows more" if len(rows) > limit else ""
            say()
            say(f"{kind.title()}: {count(len(rows), 'page')}{more}", bold=True, fg="cyan")
            terminal.records(rows[:limit])

    with opened() as graph:
        result = graph.compare(before, after, collection)
    terminal.emit(result, as_json, show)
