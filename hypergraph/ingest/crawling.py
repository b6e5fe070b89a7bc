"""A crawl into a collection."""

from contextlib import closing

from hypergraph.ingest.update import Update
from hypergraph.model.crawling import CrawlOptions
from hypergraph.parsing.pool import Parser
from hypergraph.sources.seeds import Seeds
from hypergraph.sources.web.crawler import Crawler, Memory
from hypergraph.sources.web.fetcher import Fetcher


def crawl(update: Update, seeds: Seeds, options: CrawlOptions, parser: Parser, memory: Memory) -> str | None:
    """Returns why it ended early, if it did."""
    with closing(Fetcher(seeds.named, options)) as fetcher:
        crawler = Crawler(seeds, options, fetcher, parser, memory)

        def expected() -> int:
            return min(len(update.tally.keys) + crawler.frontier.size, options.max_pages)

        update.take(crawler, "Crawling", expected)
    return crawler.stopped
