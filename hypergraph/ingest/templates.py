"""The step between the pages and their words: taking each site's template out of its pages, and telling their kinds and dates.

It is a function of the stored outlines alone, so adding pages in several steps ends as one import of them all would.
"""

from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from dataclasses import replace
from itertools import tee
from typing import TypeGuard

import msgspec
from more_itertools import chunked, map_reduce

from hypergraph.graph import outlines
from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.model.counted import CountedPages
from hypergraph.model.outline import OutlinedPage
from hypergraph.model.records import CONTENT, Page, Record
from hypergraph.parallel.jobs import Jobs
from hypergraph.parallel.threads import finished
from hypergraph.parsing.site.dates import dates_of
from hypergraph.parsing.site.kinds import kinds_of
from hypergraph.parsing.site.own import OwnPage, Site, own_pages
from hypergraph.parsing.site.themes import host_of
from hypergraph.progress import Progress

_CHUNK = 100  # pages


class Templates:
    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._expected: dict[str, set[str]] = {}  # by host, the keys of the pages that were dealt with `ahead`
        self._known: dict[str, OwnPage] = {}  # by key, without text and words

    def ahead(self, records: Iterable[Record], outlined: Iterable[OutlinedPage]) -> Iterator[Record]:
        """The records of a first import with the template already out, so that each page is written once.

        `outlined` are the pages that it is expected to leave. If it leaves others, `take_out` starts anew.
        """
        on_hosts = by_host(sorted(outlined, key=lambda page: page.key))
        self._expected = {host: {page.key for page in pages} for host, pages in on_hosts.items()}
        sites = {host: Site.of(pages) for host, pages in on_hosts.items()}

        def is_due(record: Record) -> TypeGuard[Page]:
            return isinstance(record, Page) and bool(record.outline) and host_of(record.address.key) in sites

        chunks, again = tee(chunked(records, _CHUNK))
        jobs = (self._submit([page.outlined() for page in chunk if is_due(page)], sites) for chunk in again)
        for results, chunk in zip(map(iter, self._jobs.in_order(jobs)), chunks, strict=True):
            for record in chunk:
                if is_due(record):
                    self._known[record.address.key] = _remembered(own := next(results))
                    record = _with_own_text(record, own)
                yield record

    def take_out(self, database: Database, collection: Collection, counted: CountedPages, progress: Progress) -> None:
        """The caller holds the collection's lock. The words of each page whose text changes are added to `counted`."""
        pages = outlines.outlined_pages(database, collection)
        aliases = outlines.aliases_of(database, collection) if pages else {}
        done = 0
        for host, on_host in by_host(pages).items():
            if self._is_as_expected(host, on_host):
                known = [self._known[page.key] for page in on_host]
            else:
                known, sites = [], {host: Site.of(on_host)}
                for chunk in self._jobs.in_order(self._submit(some, sites) for some in chunked(on_host, _CHUNK)):
                    progress("Taking out the template", done + len(known), len(pages))
                    outlines.set_texts(database, collection, _changed_texts(chunk, counted))
                    known += map(_remembered, chunk)
            outlines.set_kinds(database, collection, _changed_kinds(on_host, known, aliases))
            done += len(on_host)

    def _is_as_expected(self, host: str, stored: list[OutlinedPage]) -> bool:
        are_the_same = {page.key for page in stored} == self._expected.get(host)
        return are_the_same and all(page.own_digest == self._known[page.key].digest for page in stored)

    def _submit(self, pages: list[OutlinedPage], sites: dict[str, Site]) -> Future[list[OwnPage]]:
        if not pages:
            return finished([])
        theirs = {host: sites[host] for host in by_host(pages)}
        return self._jobs.submit(own_pages, pages, theirs, size=sum(len(page.outline) for page in pages))


def by_host(pages: list[OutlinedPage]) -> dict[str, list[OutlinedPage]]:
    return map_reduce(pages, lambda page: host_of(page.key))


def _remembered(page: OwnPage) -> OwnPage:
    """Only what its kind is told by."""
    return msgspec.structs.replace(page, text="", content_links=[], counted=None)


def _with_own_text(page: Page, own: OwnPage) -> Page:
    assert own.counted
    content = set(own.content_links)
    return replace(
        page,
        text=own.text,
        metadata=replace(page.metadata, language=own.counted.language),
        words=own.counted.words,
        links={key: (url, times, key in content, nofollow) for key, (url, times, _, nofollow) in page.links.items()},
        text_digest=own.counted.text_digest,
        heading=own.heading,
        own_digest=own.digest,
    )


def _changed_texts(pages: list[OwnPage], counted: CountedPages) -> list[outlines.OwnText]:
    """Their words go to `counted`."""
    texts = []
    for page in pages:
        if page.counted:
            language, words, text_digest = page.counted
            texts.append(
                outlines.OwnText(
                    page.key, page.heading, page.text, language, text_digest, page.digest, page.content_links
                )
            )
            counted.add(page.key, words)
    return texts


def _changed_kinds(
    pages: list[OutlinedPage], known: list[OwnPage], aliases: dict[str, str]
) -> list[outlines.KindAndDate]:
    """Of one host's pages."""
    profiles = {page.key: page.profile for page in known if page.profile and not page.kind}
    for profile in profiles.values():
        profile.follow(aliases)
    plain_kinds = {page.key: page.kind for page in known if page.kind}
    kinds = {page.key: CONTENT for page in pages} | kinds_of(profiles) | plain_kinds
    dates = dates_of(pages, kinds)
    changed = [page.key for page in pages if (page.kind, page.date) != (kinds[page.key], dates[page.key])]
    return [outlines.KindAndDate(key, kinds[key], dates[key]) for key in changed]
