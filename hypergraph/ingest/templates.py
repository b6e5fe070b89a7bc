"""The step between the pages and their words: taking each site's template out of its pages, and telling their kinds and dates.

It is a function of the stored outlines alone, so adding pages in several steps ends as one import of them all would.
"""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future

from more_itertools import chunked, map_reduce

from hypergraph.graph import outlines
from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.ingest.words import CountedPages
from hypergraph.model.outline import OutlinedPage
from hypergraph.model.records import CONTENT, WordCounts
from hypergraph.parsing.pool import Parser
from hypergraph.parsing.site.dates import dates_of
from hypergraph.parsing.site.kinds import kinds_of
from hypergraph.parsing.site.own import OwnPage, Site, own_pages
from hypergraph.parsing.site.profile import Profile
from hypergraph.parsing.site.themes import host_of
from hypergraph.progress import Progress

_CHUNK = 100  # pages


def take_out_templates(
    database: Database, collection: Collection, parser: Parser, counted: CountedPages, progress: Progress
) -> None:
    """The caller holds the collection's lock. The words of each page whose text changes are added to `counted`."""
    pages = outlines.outlined_pages(database, collection)
    aliases = outlines.aliases_of(database, collection) if pages else {}
    done = 0
    for on_host in by_host(pages).values():
        profiles: dict[str, Profile] = {}
        plain_kinds: dict[str, str] = {}
        for chunk in own_pages_of(on_host, parser):
            progress("Taking out the template", done, len(pages))
            outlines.set_texts(database, collection, own_texts(chunk, counted.add))
            plain_kinds |= {page.key: page.kind for page in chunk if page.kind}
            profiles |= {page.key: page.profile for page in chunk if page.profile and not page.kind}
            done += len(chunk)
        for profile in profiles.values():
            profile.follow(aliases)
        kinds = {page.key: CONTENT for page in on_host} | kinds_of(profiles) | plain_kinds
        dates = dates_of(on_host, kinds)
        changed = [page.key for page in on_host if (page.kind, page.date) != (kinds[page.key], dates[page.key])]
        outlines.set_kinds(database, collection, [outlines.KindAndDate(key, kinds[key], dates[key]) for key in changed])


def by_host(pages: list[OutlinedPage]) -> dict[str, list[OutlinedPage]]:
    return map_reduce(pages, lambda page: host_of(page.key))


def own_pages_of(pages: list[OutlinedPage], parser: Parser) -> Iterator[list[OwnPage]]:
    """Of one host's pages, in chunks."""
    site = Site.of(pages)
    pending: deque[Future[list[OwnPage]]] = deque()
    for chunk in chunked(pages, _CHUNK):
        pending.append(parser.run(own_pages, chunk, site, size=sum(len(page.outline) for page in chunk)))
        if len(pending) > parser.capacity:
            yield pending.popleft().result()
    yield from (future.result() for future in pending)


def own_texts(pages: list[OwnPage], add_words: Callable[[str, WordCounts], None]) -> list[outlines.OwnText]:
    """Of the pages whose text has changed. Their words go to `add_words`, with their keys."""
    texts = []
    for page in pages:
        if page.counted:
            language, words, text_digest = page.counted
            texts.append(
                outlines.OwnText(
                    page.key, page.heading, page.text, language, text_digest, page.digest, page.content_links
                )
            )
            add_words(page.key, words)
    return texts
