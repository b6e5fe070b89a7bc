"""Getting pages into a collection: source, then parser, then writer."""

import logging
import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing, contextmanager
from dataclasses import replace

from hypergraph.errors import HypergraphError, InputError
from hypergraph.graph import collections
from hypergraph.graph.batches import BatchWriter
from hypergraph.graph.crawls import CrawlMemory
from hypergraph.graph.database import Database
from hypergraph.graph.writer import Writer
from hypergraph.parsing.pool import Parser
from hypergraph.progress import Progress
from hypergraph.records import Address, Document, Page, Record, Redirect, Skip, Unchanged
from hypergraph.results import Intake
from hypergraph.sources.folder import Folder
from hypergraph.sources.plan import Plan, Seeds
from hypergraph.sources.web.options import CrawlOptions

_log = logging.getLogger("hypergraph")


class Intaker:
    """One import, crawl or search, and its tally."""

    def __init__(self, database: Database, collection: str, parser: Parser, progress: Progress) -> None:
        self._database, self._parser, self._progress = database, parser, progress
        self._writer = Writer(database, collection, uuid.uuid4().hex)
        self._outcomes: Counter[str] = Counter()
        self._skipped: Counter[str] = Counter()
        self._first_skip: Skip | None = None
        self._keys: set[str] = set()
        self._visits = [self._writer.visit]
        self._blank = 0
        self._stopped: str | None = None

    def take(self, plan: Plan, options: CrawlOptions) -> None:
        if plan.crawls:
            self._database.write("ingest/forget_skips", name=self._writer.collection)
        for source in plan.files:
            writer = replace(self._writer, folder=source.identity if isinstance(source, Folder) else None)
            self.store(self._parser.stream(source), "Importing", lambda: plan.size, writer)
            if isinstance(source, Folder) and source.identity:
                self._reconcile(source, writer)
        for seeds in plan.crawls:
            self.crawl(seeds, options)
        if self._blank and self._blank == len(self._keys) and plan.crawls:
            raise InputError(
                "Found no text or links: the page is only script, and Hypergraph runs no JavaScript. "
                "Crawl a server-rendered version, or save the rendered pages and import them."
            )

    @property
    def is_empty(self) -> bool:
        return not self._keys

    def not_yet_taken(self, items: Iterable[Document | Unchanged]) -> list[Document | Unchanged]:
        return [item for item in items if isinstance(item, Document) or item.address.key not in self._keys]

    def drop_earlier_pages(self) -> None:
        earlier = self._database.read("ingest/earlier", name=self._writer.collection, visits=self._visits)
        self._outcomes["removed"] += self._writer.drop([row["key"] for row in earlier])

    def store(
        self, records: Iterable[Record], stage: str, total: Callable[[], int | None], writer: Writer | None = None
    ) -> None:
        with BatchWriter(writer or self._writer) as batches:
            for record in records:
                self._count(record)
                batches.put(record)
                self._progress(stage, len(self._keys), total())
        self._outcomes += batches.outcomes

    def finish(self) -> Intake:
        """Raises InputError, naming the cause, if no page came."""
        name = self._writer.collection
        if not self._keys:
            reasons = "; ".join(f"{reason} ({count})" for reason, count in self._skipped.most_common(3))
            example = f", for example at {self._first_skip.url}" if self._first_skip and self._first_skip.url else ""
            cause = f"{reasons}{example}" if reasons else "the source is empty, or holds only redirects"
            raise InputError(f"Found no pages: {cause}. {_advice(reasons)}")
        folded = self._writer.settle_canonicals()
        sizes = {info.name: info.pages for info in collections.list_collections(self._database)}
        if (pages := sizes.get(name)) is None:
            raise InputError(
                f"Another command deleted {name!r} while pages were being added to it. Run this one again."
            )
        counts = self._outcomes + Counter(aliases=folded)
        return Intake(name, pages, **counts, skipped=dict(self._skipped.most_common()), stopped=self._stopped)

    def _count(self, record: Record) -> None:
        if isinstance(record, Skip):
            self._skipped[record.reason] += 1
            self._first_skip = self._first_skip or record
        elif isinstance(record, Redirect):
            self._outcomes["aliases"] += 1
        elif isinstance(record, Page | Unchanged):
            if record.address.key in self._keys:
                self._skipped["repeats a URL, and the later page was kept"] += 1
            self._keys.add(record.address.key)
        if isinstance(record, Page):
            self._blank += record.only_script
            if record.bad_links:
                self._skipped["malformed link"] += record.bad_links

    def _reconcile(self, folder: Folder, writer: Writer) -> None:
        """Drop the pages whose files are gone or have another URL now, and find out where the links that reach no file lead."""
        name = writer.collection
        unseen = self._database.read("ingest/unseen", name=name, folder=writer.folder, visit=writer.visit)
        self._outcomes["removed"] += writer.drop(folder.missing(Address(**row) for row in unseen))
        targets = self._database.read("ingest/unfetched", name=name, prefix=folder.key)
        with BatchWriter(writer) as batches:
            for record in folder.explain(Address(**row) for row in targets):
                batches.put(record)

    def crawl(self, seeds: Seeds, options: CrawlOptions, *, resume: bool = True) -> None:
        from hypergraph.sources.web.crawler import Crawler
        from hypergraph.sources.web.fetcher import Fetcher

        with closing(Fetcher(seeds.named, options)) as fetcher:
            memory = CrawlMemory(self._database, self._writer.collection, options.max_pages, resume=resume)
            self._visits.append(memory.visit)
            if memory.resumed:
                _log.info("Resuming the unfinished crawl of %s.", self._writer.collection)
            crawler = Crawler(seeds.pages, options, fetcher, self._parser, memory, follow=seeds.follow)

            def expected() -> int:
                return min(len(self._keys) + crawler.frontier.size, options.max_pages)

            self.store([*seeds.skipped], "Crawling", expected)
            self.store(crawler, "Crawling", expected, replace(self._writer, visit=memory.visit))
        self._stopped = crawler.stopped or self._stopped
        if not crawler.stopped:
            memory.finish()


@contextmanager
def intake(
    database: Database,
    name: str | None,
    suggested: str,
    source: str,
    parser: Parser,
    progress: Progress,
    query: str | None = None,
) -> Iterator[Intaker]:
    """Open the collection for pages. A new one does not outlive bad input."""
    name, is_new = collections.open_collection(database, name, suggested, source, query)
    try:
        yield Intaker(database, name, parser, progress)
    except BrokenExecutor as error:
        raise HypergraphError("A parser process died, perhaps for lack of memory. Run the command again.") from error
    except InputError:
        if is_new:
            collections.delete_collection(database, name)
        raise


_ADVICE: Sequence[tuple[str, str]] = (
    ("robots.txt", "If the site is yours, allow the agent Hypergraph there, or import its files."),
    ("HTTP 401", "If the site needs a login, pass it with --header or --cookie."),
    ("HTTP 403", "If the site needs a login, pass it with --header or --cookie."),
    ("off the site", "If that is the site you want, crawl its URL."),
    ("private address", "If you trust that host, name it with --private-host."),
)


def _advice(reasons: str) -> str:
    return next((advice for cause, advice in _ADVICE if cause in reasons), "Check the source, and try again.")
