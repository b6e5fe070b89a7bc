"""The crawl loop: fetch what the frontier offers, parse it, and offer the frontier its links."""

import queue
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Protocol

import ada_url

from hypergraph import limits
from hypergraph.errors import PageError
from hypergraph.model.crawling import CrawlOptions
from hypergraph.model.records import EXCLUDED, Address, Dated, Document, Page, Record, Redirect, Skip, Stored, Unchanged
from hypergraph.parsing.formats import NOT_A_PAGE
from hypergraph.parsing.pool import Parser
from hypergraph.parsing.urls import address_of, is_web, resolve
from hypergraph.parsing.words import tokenize
from hypergraph.sources.seeds import Seeds
from hypergraph.sources.web.fetcher import CONNECTIONS, Fetcher
from hypergraph.sources.web.frontier import Frontier, Job
from hypergraph.sources.web.http import PERMANENT_REDIRECTS
from hypergraph.sources.web.replies import Reply
from hypergraph.sources.web.robots import Robots
from hypergraph.sources.web.scope import Scope, is_same_site
from hypergraph.sources.web.sitemaps import may_be_sitemap, read_sitemap
from hypergraph.sources.web.traps import Traps, shape

_ATTEMPTS = 3
_OUTAGE_ATTEMPTS = 7  # half a minute
_IN_FLIGHT = 64  # pages being fetched or parsed

Step = Iterator[Record]


class Memory(Protocol):
    """What an earlier crawl stored."""

    @property
    def pages(self) -> Mapping[str, Stored]: ...

    def links(self, key: str) -> list[str]: ...


class Crawler:
    """Iterate once for the records. Seeds that are not to be followed are only fetched, wherever they redirect to."""

    def __init__(self, seeds: Seeds, options: CrawlOptions, fetcher: Fetcher, parser: Parser, memory: Memory) -> None:
        self.stopped: str | None = None  # why the crawl ended before it ran out of URLs
        self.frontier = Frontier(options.delay, options.per_host)
        self._options, self._fetcher, self._parser, self._memory = options, fetcher, parser, memory
        self._follow, self._secrets, self._unusable_seeds = seeds.follow, seeds.secrets, seeds.skipped
        starts = [(seeds.secrets.to_fetch(seed), listing) for seed, listing in seeds.pages]
        self._scope = Scope((seed for seed, _ in starts), options, logged_in=bool(fetcher.credentials or seeds.secrets))
        self._traps = Traps(options.max_pages)
        self._seen: set[str] = set()
        self._refused: dict[str, Skip] = {}  # reported last, as another way to one of them may yet be allowed
        self._sitemaps: set[str] = set()
        self._dates: dict[str, Dated] = {}  # by key
        self._finished: queue.SimpleQueue[Callable[[], Step]] = queue.SimpleQueue()
        self._threads = ThreadPoolExecutor(max(CONNECTIONS, options.per_host))
        self._in_flight = self._fetching = self._pages = 0
        for seed, listing in starts:
            is_sitemap = self._follow and seed.key.endswith((".xml", ".xml.gz"))
            self._enqueue(Job(seed, "sitemap" if is_sitemap else "page", listing, seed=True))

    def __iter__(self) -> Step:
        try:
            yield from map(self._secrets.record, self._crawl())
        finally:
            self._threads.shutdown(wait=False, cancel_futures=True)

    def _crawl(self) -> Step:
        yield from self._unusable_seeds
        yield from self._until_empty()
        if self._follow:
            self._look_at_the_rest()
            if not self.stopped:
                yield from self._until_empty()
        yield from self._refused.values()
        yield from (dated for key, dated in self._dates.items() if key in self._seen)

    def _look_at_the_rest(self) -> None:
        """A stored page that nothing links to any more may have vanished, or be excluded now."""
        for key, stored in self._memory.pages.items():
            if not is_web(stored.url):
                continue
            objection = self._scope.objection(address := Address(key, stored.url), 0)
            if objection == EXCLUDED:
                self._refuse(address, objection)
            elif objection is None:
                self._enqueue(Job(address, depth=self._options.depth or 0))

    def _until_empty(self) -> Step:
        while True:
            while self._has_room() and (job := self.frontier.take()):
                yield from self._start(job)
            if not self._in_flight and not (self.frontier.size and self._has_room()):
                break
            try:
                step = self._finished.get(timeout=self.frontier.seconds_until_ready() if self._has_room() else None)
            except queue.Empty:
                continue
            self._in_flight -= 1
            yield from step()
        if self.frontier.size:
            self.stopped = f"the limit of {self._options.max_pages:,} pages, with {self.frontier.size:,} URLs waiting"

    def _has_room(self) -> bool:
        # A job that had to queue for a thread would start later than its host was promised.
        has_thread = self._fetching < max(CONNECTIONS, self._options.per_host)
        return has_thread and self._in_flight < min(_IN_FLIGHT, self._options.max_pages - self._pages)

    def _start(self, job: Job) -> Step:
        host = self.frontier.host(job)
        # A page that comes round again after a redirect has just been made an alias, and must be stored anew.
        is_first_visit = job.kind == "page" and job.address.key not in job.redirects
        stored = self._memory.pages.get(job.address.key) if is_first_visit else None
        if job.kind != "robots":
            if job.origin not in host.robots or host.robots[job.origin].is_stale:
                host.robots.pop(job.origin, None)
                self.frontier.add(job, first=True)
                yield from self._start(Job(address_of(f"{job.origin}/robots.txt"), "robots"))
                return
            if stored and stored.current:
                yield from self._unchanged(job)
                return
            objection = host.given_up or host.robots[job.origin].objection(ada_url.normalize_url(job.address.url))
            if objection := objection or (None if job.seed else self._traps.objection(job.address.key, job.chain)):
                yield from self._skip(job, objection)
                return
        host.active += 1
        host.pause(host.delay)
        self._fetching += 1
        if job.kind == "page":
            future = self._threads.submit(self._fetcher.get, job.address.url, _conditions(stored), page=True)
        else:
            limit = limits.ROBOTS_BYTES if job.kind == "robots" else limits.SITEMAP_BYTES
            future = self._threads.submit(self._fetcher.follow, job.address.url, limit=limit)
        self._then(future, partial(self._fetched, job))

    def _then(self, future: Future[Any], handle: Callable[[Any], Step]) -> None:
        """Have the loop, and no other thread, handle the result."""
        self._in_flight += 1
        future.add_done_callback(lambda done: self._finished.put(lambda: handle(done.result())))

    def _fetched(self, job: Job, reply: Reply) -> Step:
        host = self.frontier.host(job)
        host.active -= 1
        self._fetching -= 1
        if self._will_retry(job, reply):
            self.frontier.add(replace(job, attempts=job.attempts + 1), first=True)
        elif job.kind == "robots":
            self._learn(job, Robots.of(reply))
        elif job.kind == "page" and reply.location is not None:
            yield from self._moved(job, reply.location, temporary=reply.status not in PERMANENT_REDIRECTS)
        elif reply.status == 304 and job.address.key in self._memory.pages:
            yield from self._unchanged(job)
        elif (
            job.kind == "page"
            and job.seed
            and self._follow
            and reply.status == 200
            and may_be_sitemap(reply.headers.get("content-type"), reply.body)
        ):
            self.frontier.add(replace(job, kind="sitemap"), first=True)
        elif reply.problem:
            yield from self._skip(job, host.given_up or reply.problem, reply.status)
        elif job.kind == "sitemap":
            yield from self._sitemap(job, reply.body)
        else:
            listing = replace(job.listing, etag=reply.headers.get("etag"), modified=reply.headers.get("last-modified"))
            declared = reply.headers.get("content-type"), reply.headers["x-robots-tag"]
            document = Document(job.address.url, reply.body, listing, *declared)
            self._then(self._parser.submit([document]), partial(self._parsed, job))

    def _will_retry(self, job: Job, reply: Reply) -> bool:
        """Giving a host up stops the crawl rather than ends it, so that the next one resumes."""
        host = self.frontier.host(job)
        host.has_answered |= reply.status is not None
        is_down = reply.unreachable and host.has_answered
        if host.given_up or not (reply.transient or is_down):
            return False
        wait = reply.back_off(job.attempts)
        again = job.attempts + 1 < (_OUTAGE_ATTEMPTS if is_down else _ATTEMPTS)
        if wait > limits.WAIT_SECONDS:
            host.given_up = f"HTTP {reply.status}, and Retry-After asks for a wait of {wait:,.0f} s"
            self.stopped = f"{job.origin}, which answered {host.given_up}"
        elif is_down and not again:
            host.given_up = reply.problem
            self.stopped = f"{job.origin}, which no longer answers: {reply.problem}"
        else:
            host.pause(wait)
        return again and not host.given_up

    def _learn(self, job: Job, robots: Robots) -> None:
        host = self.frontier.host(job)
        host.robots[job.origin] = robots
        host.delay = max(host.delay, robots.delay)
        host.pause(robots.delay)
        wanted = self._follow and self._options.sitemaps and self._options.depth is None
        if wanted and not robots.closed and any(waiting.kind == "page" for waiting in host.waiting):
            self._add_sitemaps(job, [*robots.rules.sitemaps] or [f"{job.origin}/sitemap.xml"])

    def _add_sitemaps(self, job: Job, urls: Iterable[str]) -> None:
        for address in _web_addresses(job.address.url, urls):
            if len(self._sitemaps) < limits.SITEMAPS:
                self._sitemaps.add(address.key)
                self._enqueue(Job(address, "sitemap"))

    def _sitemap(self, job: Job, body: bytes) -> Step:
        try:
            sitemap = read_sitemap(body)
        except PageError as error:
            yield from self._skip(job, str(error), 200)
        else:
            if job.seed and sitemap.is_feed:
                self._scope.widen(job.address, _web_addresses(job.address.url, sitemap.pages))
            elif job.seed and not (sitemap.pages or sitemap.sitemaps or sitemap.damaged):
                yield Skip(job.address.url, f"{NOT_A_PAGE}, and no sitemap or feed that lists any")
            for url, date in sitemap.dates.items():
                for address in _web_addresses(job.address.url, [url]):
                    if sitemap.is_feed or address.key not in self._dates:  # a sitemap has only the last change
                        self._dates[address.key] = Dated(address, date)
            self._add_sitemaps(job, sitemap.sitemaps)
            self._discover(job, sitemap.pages)
            if sitemap.damaged:
                yield from self._skip(job, "broken XML; the URLs before the fault were read", 200)

    def _parsed(self, job: Job, records: list[Record]) -> Step:
        (record,) = records
        if isinstance(record, Redirect):
            yield from self._moved(job, record.target.url, temporary=False)
            return
        yield record
        if isinstance(record, Page):
            self._pages += 1
            self._traps.saw(job.address.key, tokenize(record.text))
            links = [Address(key, link[0]) for key, link in record.links.items() if key not in self._seen]
            self._offer(job, [*links, *filter(None, [record.canonical])])

    def _unchanged(self, job: Job) -> Step:
        self._pages += 1
        yield Unchanged(job.address, job.listing)
        if self._follow:
            self._discover(job, self._memory.links(job.address.key))

    def _moved(self, job: Job, location: str, *, temporary: bool) -> Step:
        target = next(_web_addresses(job.address.url, [location]), None)
        if target is None or len(job.redirects) >= limits.REDIRECTS:
            yield from self._skip(job, "too many redirects" if target else "redirects to something that is no web page")
            return
        target = self._secrets.to_fetch(target)
        detour = job.detour or (temporary and job.address.key in self._memory.pages)
        onward = replace(job, address=target, redirects=(*job.redirects, job.address.key), attempts=0, detour=detour)
        same_site = is_same_site(job.address.url, target.url)
        if job.seed and same_site:
            self._fetcher.guard.inherit(ada_url.URL(job.address.url).hostname, ada_url.URL(target.url).hostname)
            if not detour:
                self._scope.follow(job.address, target)
        elif job.seed and self._follow and self._scope.objection(target, 0):
            yield from self._skip(job, f"redirects off the site, to {target.url}")
            return
        if target.key in onward.redirects:  # to HTTPS, or back from a page that set a cookie; a true loop runs out
            self.frontier.add(onward, first=True)
            return
        yield Redirect(job.address, target, temporary=temporary)
        if objection := None if job.seed else self._scope.objection(target, job.depth):
            self._refuse(target, objection)
        else:
            self._enqueue(onward, first=True)

    def _skip(self, job: Job, reason: str, status: int | None = None) -> Step:
        if job.kind == "page":
            yield Skip(job.address.url, reason, status)
        elif job.seed or not job.address.key.endswith("/sitemap.xml") or status == 200:  # a failed guess is no news
            yield Skip(job.address.url, f"sitemap: {reason}")

    def _discover(self, job: Job, urls: Iterable[str]) -> None:
        self._offer(job, _web_addresses(job.address.url, urls))

    def _offer(self, job: Job, addresses: Iterable[Address]) -> None:
        if not self._follow:
            return
        source_shape = shape(job.address.key)
        for address in map(self._secrets.to_fetch, addresses):
            if address.key in self._seen:
                continue
            if objection := self._scope.objection(address, job.depth + 1):
                self._refuse(address, objection)
            else:
                chain = job.chain + 1 if shape(address.key) == source_shape else 0
                self._enqueue(Job(address, depth=job.depth + 1, chain=chain))

    def _refuse(self, address: Address, reason: str) -> None:
        if address.key not in self._seen:
            self._refused[address.key] = Skip(address.url, reason)

    def _enqueue(self, job: Job, *, first: bool = False) -> None:
        if job.address.key not in self._seen:
            self._seen.add(job.address.key)
            self._refused.pop(job.address.key, None)
            self.frontier.add(job, first=first)


def _web_addresses(base: str, hrefs: Iterable[str]) -> Iterator[Address]:
    for href in hrefs:
        with suppress(ValueError):
            if (address := resolve(base, href)) and is_web(address.url):
                yield address


def _conditions(stored: Stored | None) -> dict[str, str]:
    validators = {"If-None-Match": stored.etag, "If-Modified-Since": stored.modified} if stored else {}
    return {name: value for name, value in validators.items() if value and value.isascii()}
