"""A search's results as a collection of their own, with their ranks and their in-links."""

import logging
import re
import uuid
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

import ada_url

from hypergraph.errors import InputError
from hypergraph.graph import collections, stored
from hypergraph.graph import search as stored_search
from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.graph.pages import whole_pages
from hypergraph.graph.writer import Writer
from hypergraph.ingest.memory import CrawlMemory
from hypergraph.ingest.ranking import best_pages
from hypergraph.ingest.templates import Templates
from hypergraph.ingest.update import Update, on_trial, opened
from hypergraph.ingest.words import PendingWords
from hypergraph.model.counted import CountedPages
from hypergraph.model.crawling import CrawlOptions
from hypergraph.model.options import SearchOptions
from hypergraph.model.records import Address, Content, Document, Listing, Record, Removal
from hypergraph.model.results import Intake
from hypergraph.model.stored import WholePage
from hypergraph.parallel import processes
from hypergraph.parallel.jobs import Jobs
from hypergraph.parsing.pool import Parser
from hypergraph.parsing.urls import address_of
from hypergraph.progress import Progress
lazy from hypergraph.ingest.crawling import crawl
lazy from hypergraph.sources.search import mediawiki, searxng
lazy from hypergraph.sources.search.api import JsonApi
lazy from hypergraph.sources.search.mediawiki import wikipedia
lazy from hypergraph.sources.seeds import Seeds, seed_address
lazy from hypergraph.sources.web.fetcher import Fetcher

_WIKIPEDIA_DELAY = 0.35  # seconds; Wikimedia allows 200 requests a minute

_log = logging.getLogger("hypergraph")


def search(database: Database, query: str, name: str | None, options: SearchOptions, progress: Progress) -> Intake:
    """Searching again under one name replaces the results. A collection that no search made is never replaced."""
    if not any(map(str.isalnum, query)):
        raise InputError("The query has no word to search for.")
    for option in options.unused():
        _log.warning("%s has no effect on the source %s.", option, options.source)
    within = options.within
    sources = [collection for collection in collections.every(database) if collection.query is None]
    if name in [collection.name for collection in sources]:
        if options.source != "graph" or within:
            raise InputError(
                f"The collection {name!r} holds other pages. Give the results a new name, or leave -c out."
            )
        name, within = None, name
    among = [collections.find(database, within)] if within else sources
    endpoint = _endpoint(options)
    # An endpoint's query may hold a token.
    place = address_of(endpoint).url.partition("?")[0] if endpoint else within or "the graph"
    source = f"search for {query!r} in {place}"
    with (
        opened(database, name, "-".join(re.findall(r"\w+", query.lower())), source, query) as collection,
        on_trial(database, collection),
        processes.watched(),
    ):
        if collection.query is None:
            raise InputError(f"The collection {collection.name!r} holds other pages. Name the results with -c.")
        writer = Writer(database, collection.id, uuid.uuid4().hex, "auto")

        def delete_the_last_search() -> None:
            writer.delete_skips()
            writer.delete_backlinks()

        after, counted = replace(collection, source=source, query=query), CountedPages()
        with closing(Update(after, writer, progress, delete_the_last_search, counted, held=True)) as update:
            earlier = [Address(page.key, page.url) for page in stored.origins(database, collection)]
            if endpoint is None:
                update.take(
                    Parser().stream(_from_graph(database, among, query, options.results)), "Searching", lambda: None
                )
            else:
                memory = CrawlMemory(database, collection, [], set(), options.results)
                _from_service(update, memory, query, endpoint, options)
            if not update.tally.keys:
                raise InputError(f"The {source} found nothing. Try fewer or other words, or another --source or --in.")
            update.commit(force=True)
            update.write(Removal(page) for page in earlier if page.key not in update.tally.keys)
            if endpoint is None:
                stored_search.copy_statuses(database, collection, among)
            intake = update.finish(Templates(Jobs()))
        PendingWords(database, collection, counted).write(progress)
        return intake


def _endpoint(options: SearchOptions) -> str | None:
    if options.source == "graph":
        return None

    given = options.endpoint or wikipedia(options.language)
    seed_address(given)
    url, page = ada_url.URL(given), "/search" if options.source == "searxng" else "/api.php"
    path = url.pathname.rstrip("/")
    url.pathname, url.hash = path if path.endswith((page, ".php")) else path + page, ""
    return url.href


def _from_graph(database: Database, among: list[Collection], query: str, limit: int) -> Iterator[Document | Record]:
    """Copies of the best pages, and then the links that the searched collections have to them."""
    matches = best_pages(database, among, query, limit)
    ranks = {match.key: rank for rank, match in enumerate(matches, 1)}
    results = []
    for collection in among:
        keys = [match.key for match in matches if match.collection == collection.id]
        for page in whole_pages(database, collection, keys):
            results.append(Address(page.key, page.url))
            yield Document(page.url, _content(page), Listing(rank=ranks[page.key], fetched=page.fetched))
    for collection in among:
        links = stored_search.in_links(database, collection, results)
        yield from (link for link in links if link.source.key not in ranks)


def _content(page: WholePage) -> Content:
    return Content(
        title=page.title,
        text=page.text,
        links=[(link.url, link.count, link.in_content, link.nofollow) for link in page.links],
        metadata=page.metadata,
        canonical=page.canonical or "",
        identifiers=frozenset(link.url for link in page.links),
        link_titles={link.url: link.title for link in page.links if link.title},
    )


def _from_service(update: Update, memory: CrawlMemory, query: str, endpoint: str, options: SearchOptions) -> None:
    manner = CrawlOptions(
        delay=CrawlOptions.delay if options.delay is None else options.delay, private_hosts=options.private_hosts
    )
    with closing(Fetcher([endpoint], manner)) as fetcher:
        if options.source != "searxng":
            # Another wiki asks only that requests come one at a time.
            usual = _WIKIPEDIA_DELAY if ".wikipedia.org" in endpoint else 0.0
            delay = usual if options.delay is None else options.delay
            wiki = mediawiki.MediaWiki(JsonApi(endpoint, fetcher, delay, "The endpoint is the wiki's api.php."))
            titles = wiki.search(query, options.results)
            update.take(
                Parser(chunk_pages=1).stream(wiki.records(titles, options.in_links)), "Fetching", lambda: len(titles)
            )
            return
        api = JsonApi(endpoint, fetcher, manner.delay, searxng.ADVICE)
        snippets = searxng.search(api, query, options.results, options.language)
    if options.fetch:
        seeds = Seeds(False, [(address_of(snippet.url), snippet.listing) for snippet in snippets], [endpoint])
        crawl(update, seeds, manner, Parser(), memory)
    # A result that could not be fetched is still a result: it has its snippet.
    rest = [snippet for snippet in snippets if snippet.listing.rank not in update.tally.ranks]
    update.take(Parser().stream(rest), "Storing results", lambda: len(snippets))
