"""A search's results as a collection, with their ranks and their neighbourhood."""

import re
from contextlib import closing

import ada_url

from hypergraph.errors import InputError
from hypergraph.graph import collections
from hypergraph.graph.database import Database
from hypergraph.intake import Intaker, intake
from hypergraph.options import SearchOptions
from hypergraph.parsing.pool import Parser
from hypergraph.parsing.urls import address_of
from hypergraph.progress import Progress
from hypergraph.records import Address, Listing, Unchanged
from hypergraph.results import Intake
from hypergraph.sources.web.options import CrawlOptions

_WIKIPEDIA_DELAY = 0.35  # seconds; Wikimedia allows 200 requests a minute
_TERMS = re.compile(r'"([^"]*)"|(\S+)')
_MOST_TERMS = 100


def search(database: Database, query: str, name: str | None, options: SearchOptions, progress: Progress) -> Intake:
    """Searching again under one name replaces the results. A collection that no search made is never replaced."""
    if not any(map(str.isalnum, query)):
        raise InputError("The query has no word to search for.")
    within = options.within
    if name in (row["name"] for row in database.read("results/collection_names") if row["query"] is None):
        if options.source != "graph" or within:
            raise InputError(
                f"The collection {name!r} holds other pages. Give the results a new name, or leave -c out."
            )
        name, within = None, name
    within = within and collections.existing(database, within)
    endpoint = _endpoint(options)
    place = (
        address_of(endpoint).url.partition("?")[0] if endpoint else within or "the graph"
    )  # a query may hold a token
    source = f"search for {query!r} in {place}"
    with intake(database, name, "-".join(re.findall(r"\w+", query.lower())), source, Parser(), progress, query) as job:
        if endpoint is None:
            _from_graph(database, job, query, within, options.results)
        else:
            _from_service(database, job, query, endpoint, options)
        if job.is_empty:
            raise InputError(f"The {source} found nothing. Try fewer or other words, or another --source.")
        job.drop_earlier_pages()
        result = job.finish()
    database.write("ingest/set_query", name=result.collection, query=query)
    return result


def lucene(query: str) -> str:
    """Every word and "quoted phrase" must occur, and counts double in a title. Nothing in the query is syntax."""
    terms = [phrase or word for phrase, word in _TERMS.findall(query)][:_MOST_TERMS]
    quoted = ['"' + re.sub(r'["\\]', " ", term) + '"' for term in terms]
    return " AND ".join(f"(title:{term}^2 OR text:{term})" for term in quoted)


def _endpoint(options: SearchOptions) -> str | None:
    if options.source == "graph":
        return None
    from hypergraph.sources.mediawiki import wikipedia
    from hypergraph.sources.plan import seed_address

    given = options.endpoint or wikipedia(options.language)
    seed_address(given)
    url, page = ada_url.URL(given), "/search" if options.source == "searxng" else "/api.php"
    path = url.pathname.rstrip("/")
    url.pathname, url.hash = path if path.endswith((page, ".php")) else path + page, ""
    return url.href


def _from_graph(database: Database, job: Intaker, query: str, within: str | None, limit: int) -> None:
    rows = database.read("features/search", query=lucene(query), within=within, limit=limit)
    job.store(
        [Unchanged(Address(**row), Listing(rank=rank)) for rank, row in enumerate(rows, 1)],
        "Searching",
        lambda: len(rows),
    )


def _from_service(database: Database, job: Intaker, query: str, endpoint: str, options: SearchOptions) -> None:
    from hypergraph.sources import mediawiki, searxng
    from hypergraph.sources.plan import Seeds
    from hypergraph.sources.web.api import JsonApi
    from hypergraph.sources.web.fetcher import Fetcher

    crawl = CrawlOptions(
        delay=CrawlOptions.delay if options.delay is None else options.delay, private_hosts=options.private_hosts
    )
    with closing(Fetcher([endpoint], crawl)) as fetcher:
        if options.source != "searxng":
            # Another wiki asks only that requests come one at a time.
            delay = options.delay if options.delay is not None else _WIKIPEDIA_DELAY * (".wikipedia.org" in endpoint)
            wiki = mediawiki.MediaWiki(JsonApi(endpoint, fetcher, delay, "The endpoint is the wiki's api.php."))
            titles = wiki.search(query, options.results)
            job.store(
                Parser(chunk_pages=1).stream(wiki.records(titles, options.in_links)), "Fetching", lambda: len(titles)
            )
            return
        snippets = searxng.search(JsonApi(endpoint, fetcher, crawl.delay, searxng.ADVICE), query, options.results)
    seeds = [(address_of(snippet.url), snippet.listing) for snippet in snippets]
    if options.fetch:
        job.crawl(Seeds(False, seeds, [endpoint]), crawl, resume=False)
    # A result that could not be fetched is still a result: it has its snippet, unless the graph has the page itself.
    stored = database.read("ingest/digests", keys=[address.key for address, _ in seeds])
    whole = {row["key"] for row in stored if row["readable"]}
    rest = [
        Unchanged(*seed) if seed[0].key in whole else snippet for seed, snippet in zip(seeds, snippets, strict=True)
    ]
    job.store(Parser().stream(job.not_yet_taken(rest)), "Storing results", lambda: len(seeds))
