"""Importing and crawling: reading the sources of a plan, and choosing how their pages and words are written."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from hypergraph.errors import InputError
from hypergraph.graph import collections, stored
from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.graph.tables import Counters, Tables, counters_if_vacant
from hypergraph.ingest import folders, offline
from hypergraph.ingest.applying import Applying
from hypergraph.ingest.parsed import Parsed
from hypergraph.ingest.spool import Spool
from hypergraph.ingest.store import Store
from hypergraph.ingest.templates import Templates
from hypergraph.ingest.update import on_trial, opened
from hypergraph.ingest.words import PendingWords
from hypergraph.model.counted import CountedPages
from hypergraph.model.crawling import CrawlOptions
from hypergraph.model.options import Extractor, check_choice
from hypergraph.model.patterns import Patterns
from hypergraph.model.records import EXCLUDED, Address, Document, Record, Skip
from hypergraph.model.results import Intake
from hypergraph.parallel import processes
from hypergraph.parallel.jobs import Jobs
from hypergraph.parsing.pool import Parser
from hypergraph.progress import Progress
from hypergraph.server import filling
from hypergraph.server.managed import ManagedServer
from hypergraph.sources.plan import Plan, plan
lazy from hypergraph.sources.archives.choosing import BestCaptures
lazy from hypergraph.sources.literature.papers import Papers

_MANY_PAGES = 300  # of which even the first are parsed by the workers

_log = logging.getLogger("hypergraph")


class Reading(NamedTuple):
    """How the sources are to be read."""

    base_url: str | None
    crawl: CrawlOptions
    extractor: Extractor
    force: bool
    executor: Executor | None


class Added(NamedTuple):
    intake: Intake
    database: Database
    words: PendingWords | None  # of all of the collection's pages. None if the graph has them already


class _Written(NamedTuple):
    intake: Intake
    database: Database
    collection: Collection  # as it was before


@contextmanager
def added(
    store: Store, sources: Sequence[str | Path], name: str | None, reading: Reading, progress: Progress
) -> Iterator[Added]:
    """Within the block the collection is locked, and a new one still lacks its words. They are written at its end."""
    with ExitStack() as held:
        planned = plan(sources, reading.base_url, reading.crawl, held, reading.executor)
        check_choice("extractor", reading.extractor, Extractor)
        collections.check_name(name)
        jobs = Jobs(reading.executor, are_many=(planned.size or 0) >= _MANY_PAGES)
        parser, counted = Parser(reading.extractor, jobs), CountedPages()
        with closing(Parsed()) as parsed, processes.watched():
            adding = _Adding(store, planned, parser, parsed, counted, progress, force=reading.force)
            intake, database, before = adding.write_pages(name, held)
        if parser.extractor != "auto" and not parser.raw_pages and not planned.crawls:
            _log.warning("--extractor had no effect: these pages came as text, and not as HTML.")
        words = PendingWords(database, before, counted)
        if before.has_pages:
            words.write(progress)
            yield Added(intake, database, None)
            return
        try:
            yield Added(intake, database, words)
        except InputError, OSError:  # the caller's, and no fault of the pages or the database
            words.write(progress)
            raise
        words.write(progress)


class _Adding:
    def __init__(
        self,
        store: Store,
        plan: Plan,
        parser: Parser,
        parsed: Parsed,
        counted: CountedPages,
        progress: Progress,
        *,
        force: bool,
    ) -> None:
        self._store, self._plan, self._parser, self._progress, self._force = store, plan, parser, progress, force
        self._templates, self._counted, self._parsed = Templates(parser.jobs), counted, parsed
        self._has_read_all = False

    def write_pages(self, name: str | None, held: ExitStack) -> _Written:
        """The collection's lock is left in `held`."""
        plan, server = self._plan, self._store.managed
        may_be_large = not plan.crawls and (plan.size is None or plan.size >= offline.LEAST_PAGES)
        if not (server and may_be_large and not server.has_data):  # the offline importer would only stop it again
            self._store.open_soon()
        for source in plan.files:
            self._read(source)
        if server and may_be_large and self._is_for_the_importer(server):
            self._store.close()
            with filling.reserved(server) as counters:
                if counters:
                    return self._fill(server, counters, name, held)
        return self._write(self._store.database, name, held)

    def _is_for_the_importer(self, server: ManagedServer) -> bool:
        """Whether the database is vacant, and there is enough to fill it with."""

        def is_enough() -> bool:
            return self._parsed.relationships >= offline.LEAST_RELATIONSHIPS

        if not (is_enough() or self._plan.archives or self._plan.exports):
            return False
        if server.has_data and not counters_if_vacant(self._store.as_it_is):
            return False
        self._read_the_rest({}, {})
        return is_enough()

    def _fill(self, server: ManagedServer, counters: Counters, name: str | None, held: ExitStack) -> _Written:
        rest: Spool[Record] = Spool()
        with closing(rest):
            with closing(Tables(server.tables, counters)) as tables:
                for done, record in enumerate(offline.divided(self._settled(), tables, self._counted)):
                    self._progress("Preparing the links and words", min(done, self._parsed.pages), self._parsed.pages)
                    rest.put(record)
            with filling.filled(server, held) as database:
                return self._write(database, name, held, rest)

    def _write(
        self, database: Database, name: str | None, held: ExitStack, records: Iterable[Record] | None = None
    ) -> _Written:
        plan = self._plan
        if name is None and plan.folders and plan.folders[0].identity == plan.source:
            name = folders.moved_collection(database, plan.folders[0])
        collection = held.enter_context(opened(database, name, plan.name, plan.source))
        with on_trial(database, collection):
            origins = stored.origins(database, collection) if plan.crawls or plan.folders or plan.archives else []
            papers = stored.paper_sources(database, collection) if plan.exports else {}
            self._read_the_rest({page.key: page.captured for page in origins if page.captured}, papers)
            if records is None:
                records = self._parsed if collection.has_pages else self._settled()
            applying = Applying(database, collection, plan, self._parser, self._progress, self._force)
            return _Written(applying.apply(records, origins, self._templates, self._counted), database, collection)

    def _settled(self) -> Iterator[Record]:
        return self._templates.ahead(self._parsed, self._parsed.outlined.values())

    def _read_the_rest(self, captured: Mapping[str, str], papers: Mapping[Address, bytes]) -> None:
        """Archives and exports are each read as one, together with what the collection has of their kind."""
        if self._has_read_all:
            return
        self._has_read_all = True
        if self._plan.archives:
            self._read(BestCaptures(self._plan.archives, captured))
        if self._plan.exports:
            self._progress("Matching the references")
            self._read(Papers(self._plan.exports, papers))

    def _read(self, source: Iterable[Document | Record]) -> None:
        size = self._plan.size
        for record in self._parser.stream(_admitted(source, self._plan.options.patterns)):
            self._parsed.add(record)
            self._progress("Reading the pages", self._parsed.pages, size)


def _admitted(items: Iterable[Document | Record], patterns: Patterns) -> Iterator[Document | Record]:
    """A file's path is matched from its folder down, as the folders above it say nothing of the page."""
    for item in items:
        if isinstance(item, Document) and not patterns.admit(item.url.removeprefix(item.root.rstrip("/"))):
            yield Skip(item.url, EXCLUDED)
        else:
            yield item
