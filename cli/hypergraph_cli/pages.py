"""Commands that bring pages in."""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from hypergraph import (
    ClusterOptions,
    CrawlOptions,
    InputError,
    Intake,
    Run,
    SearchOptions,
    Subset,
)
from hypergraph.model.options import EXAMPLE_FOLDERS, Example, SearchSource
from hypergraph_cli import cards, groups, terminal
from hypergraph_cli import parameters as p
from hypergraph_cli.display import Display, opened

commands = Typer()

_FILE_NAME = re.compile(r"[^/]+\.(?:txt|csv|tsv|jsonl?|warc|gz|html?|xml|bib|ris|md|py)", re.IGNORECASE)


@commands.command()
@groups.with_options(options=groups.clustering, subset=groups.subsetting, crawl=groups.crawling)
def run(
    sources: Annotated[list[str], Argument(metavar="SOURCE", help="URLs to crawl, or folders and files to import.")],
    *,
    collection: p.NewCollection = None,
    options: ClusterOptions,
    subset: Subset,
    base_url: p.BaseUrl = None,
    crawl: CrawlOptions,
    extractor: p.ExtractorName = "auto",
    force: p.Force = False,
    scheduler: p.Scheduler = None,
    report: Annotated[bool, Option(help="Write the HTML report.")] = True,
    output: p.ReportPath = None,
    as_json: p.Json = False,
) -> None:
    """Fetch or import, cluster, print, and write the report.

    Example: hypergraph run https://example.org/docs/ -k 8
    """
    if output and not report:
        raise InputError("-o names the report's file, and --no-report asks for none. Give one of them.")
    if output in terminal.STANDARD_OUTPUT:
        raise InputError("Standard output has the clusters. Name a file, or use `hypergraph report -o -` afterwards.")
    display = Display()

    def show(result: Intake | Run | Path) -> None:
        display.clear()
        if isinstance(result, Intake):
            cards.show_intake(result, aside=True)
        elif isinstance(result, Path):
            terminal.notice(f"Wrote the report to {result}.")
        else:
            terminal.emit(result, as_json, cards.show_run)

    with opened(scheduler, display) as graph:
        graph.run(
            *sources,
            collection=collection,
            base_url=base_url,
            crawl=crawl,
            extractor=extractor,
            force=force,
            options=options,
            subset=subset,
            report=output or report,
            on_result=show,
        )


@commands.command()
@groups.with_options(options=groups.crawling)
def crawl(
    urls: Annotated[list[str], Argument(metavar="URL", help="Where to start: pages, sitemaps or feeds.")],
    *,
    collection: p.NewCollection = None,
    options: CrawlOptions,
    extractor: p.ExtractorName = "auto",
    force: p.Force = False,
    scheduler: p.Scheduler = None,
    as_json: p.Json = False,
) -> None:
    """Crawl a site.

    It stays on the seed's host and under its folder. A stopped crawl resumes, and a finished one is brought up to date.

    Example: hypergraph crawl https://example.org/docs/ --exclude /archive/
    """
    seeds = [_with_scheme(url) for url in urls]
    with opened(scheduler) as graph:
        intake = graph.add(*seeds, collection=collection, crawl=options, extractor=extractor, force=force)
    terminal.emit(intake, as_json, cards.show_intake)


def _with_scheme(typed: str) -> str:
    """A URL that was typed without `https://`. What is a file's name, or looks like one, stays as it is."""
    is_file_name = typed.startswith((".", "/", "~")) or _FILE_NAME.fullmatch(typed)
    return typed if "://" in typed or is_file_name or Path(typed).is_file() else f"https://{typed}"


@commands.command("import")
@groups.with_options(crawl=groups.crawling)
def import_(
    paths: Annotated[
        list[Path],
        Argument(metavar="PATH", help="Sites, notes, literature exports, web archives, JSON, URL lists or dmoz dumps."),
    ],
    *,
    collection: p.NewCollection = None,
    base_url: p.BaseUrl = None,
    crawl: CrawlOptions,
    extractor: p.ExtractorName = "auto",
    force: p.Force = False,
    scheduler: p.Scheduler = None,
    as_json: p.Json = False,
) -> None:
    """Import pages from folders and files.

    Example: hypergraph import ./public --base-url https://example.org/
    """
    with opened(scheduler) as graph:
        intake = graph.add(
            *paths, collection=collection, base_url=base_url, crawl=crawl, extractor=extractor, force=force
        )
    terminal.emit(intake, as_json, cards.show_intake)


@commands.command()
@groups.with_options(options=groups.clustering, subset=groups.subsetting)
def search(
    query: str,
    *,
    source: Annotated[SearchSource, Option(help="Where to search.")] = "graph",
    endpoint: Annotated[str | None, Option(help="A MediaWiki's api.php, or a SearXNG instance.")] = None,
    collection: Annotated[
        str | None, Option("--collection", "-c", help="A name for the results. By default the query.")
    ] = None,
    within: Annotated[
        str | None,
        Option(
            "--in",
            metavar="COLLECTION",
            help="Search only this collection. By default all but the results of searches.",
        ),
    ] = None,
    results: Annotated[int, Option(help="How many results to take.")] = SearchOptions.results,
    in_links: Annotated[int, Option(help="In-links to ask a wiki for, for each result.")] = SearchOptions.in_links,
    fetch: Annotated[bool, Option(help="Fetch SearXNG's results, or cluster their snippets only.")] = True,
    delay: Annotated[float | None, Option(metavar="SECONDS", help="Between requests to one host.")] = None,
    private_host: Annotated[list[str] | None, Option(help="A host of results that may have a private address.")] = None,
    options: ClusterOptions,
    subset: Subset,
    as_json: p.Json = False,
) -> None:
    """Search, and cluster the results by meaning.

    With --source wikipedia, --language also chooses the edition. SearXNG is asked for that language.

    Example: hypergraph search mercury --source wikipedia
    """
    how = SearchOptions(
        source=source,
        endpoint=endpoint,
        results=results,
        in_links=in_links,
        within=within,
        language=subset.language,
        fetch=fetch,
        delay=delay,
        private_hosts=private_host or (),
    )
    with opened() as graph:
        intake = graph.search(query, collection, how)
        cards.show_intake(intake, aside=True)
        result = graph.cluster(intake.collection, options, subset)
    terminal.emit(result, as_json, cards.show_run)


@commands.command()
def example(
    folder: Annotated[
        Path | None, Argument(help="A folder that does not exist yet. By default one in examples.")
    ] = None,
    kind: Annotated[Example, Option(help="Which one.")] = "site",
) -> None:
    """Write one of the small samples that the guides use."""
    folder = folder or Path("examples", EXAMPLE_FOLDERS[kind])
    with opened() as graph:
        graph.example(folder, kind)
    terminal.notice(f"Wrote {folder}. Try: hypergraph run {folder}")


@commands.command()
def skipped(collection: p.Collection = None, as_json: p.Json = False) -> None:
    """List the URLs that did not become pages, and why."""
    with opened() as graph:
        result = graph.skipped(collection)
    terminal.emit(result, as_json, terminal.records)
