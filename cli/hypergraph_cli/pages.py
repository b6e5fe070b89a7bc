"""Commands that bring pages in."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Typer

from hypergraph import ClusterOptions, CrawlOptions, Subset
from hypergraph_cli import groups, terminal
from hypergraph_cli import parameters as p

commands = Typer()


@commands.command()
@groups.with_options(options=groups.clustering, subset=groups.subsetting, crawl=groups.crawling)
def run(
    sources: Annotated[list[str], Argument(metavar="SOURCE...", help="URLs to crawl, or folders and files to import.")],
    *,
    collection: p.NewCollection = None,
    options: ClusterOptions,
    subset: Subset,
    base_url: p.BaseUrl = None,
    crawl: CrawlOptions,
    extractor: p.ExtractorName = "auto",
    as_json: p.Json = False,
) -> None:
    """Fetch or import pages, cluster them, and print the topics.

    Example: hypergraph run https://example.org/docs/ -k 8
    """
    from hypergraph_cli import cards

    with terminal.graph() as graph:
        intake = graph.add(*sources, collection=collection, base_url=base_url, crawl=crawl, extractor=extractor)
        cards.show_intake(intake, aside=True)
        result = graph.cluster(intake.collection, options, subset)
    terminal.emit(result, as_json, cards.show_run)


@commands.command()
@groups.with_options(options=groups.crawling)
def crawl(
    urls: Annotated[list[str], Argument(metavar="URL...", help="Where to start: pages or sitemaps.")],
    *,
    collection: p.NewCollection = None,
    options: CrawlOptions,
    extractor: p.ExtractorName = "auto",
    as_json: p.Json = False,
) -> None:
    """Crawl a site, staying on the seed's host and under its folder.

    A stopped crawl resumes, and a finished one is brought up to date.

    Example: hypergraph crawl https://example.org/docs/ --exclude /archive/
    """
    from hypergraph_cli import cards

    seeds = [url if "://" in url else f"https://{url}" for url in urls]
    with terminal.graph() as graph:
        intake = graph.add(*seeds, collection=collection, crawl=options, extractor=extractor)
    terminal.emit(intake, as_json, cards.show_intake)


@commands.command("import")
@groups.with_options(crawl=groups.crawling)
def import_(
    paths: Annotated[list[Path], Argument(metavar="PATH...", help="Folders of HTML, or JSONL files.")],
    *,
    collection: p.NewCollection = None,
    base_url: p.BaseUrl = None,
    crawl: CrawlOptions,
    extractor: p.ExtractorName = "auto",
    as_json: p.Json = False,
) -> None:
    """Import pages from folders and files.

    Example: hypergraph import ./public --base-url https://example.org/
    """
    from hypergraph_cli import cards

    with terminal.graph() as graph:
        intake = graph.add(*paths, collection=collection, base_url=base_url, crawl=crawl, extractor=extractor)
    terminal.emit(intake, as_json, cards.show_intake)
