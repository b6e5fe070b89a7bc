"""Importing and crawling: from the sources of a plan, through the parser, into a collection."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, nullcontext, suppress
from dataclasses import dataclass, replace

from hypergraph.errors import InputError
from hypergraph.graph import collections, stored
from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.graph.tables import Tables
from hypergraph.graph.writer import Writer
from hypergraph.ingest import folders, offline
from hypergraph.ingest.memory import CrawlMemory
from hypergraph.ingest.store import Store
from hypergraph.ingest.update import Update, opened
from hypergraph.model.patterns import Patterns
from hypergraph.model.records import EXCLUDED, Address, Document, Page, Record, Removal, Skip
from hypergraph.model.results import Intake
from hypergraph.parsing.pool import Parser
from hypergraph.progress import Progress
from hypergraph.server import filling
from hypergraph.server.managed import ManagedServer
from hypergraph.sources.archives.choosing import BestCaptures
from hypergraph.sources.literature.papers import Papers
from hypergraph.sources.plan import Plan
lazy from hypergraph.ingest.crawling import crawl

_log = logging.getLogger("hypergraph")


@dataclass(frozen=True)
class Adding:
    store: Store
    plan: Plan
    parser: Parser
    progress: Progress
    force: bool

    def into(self, name: str | None) -> Intake:
        collections.check_name(name)
        size, server = self.plan.size, self.store.managed
        may_be_large = not self.plan.crawls and (size is None or size >= offline.LEAST_PAGES)
        if server and may_be_large and filling.is_vacant(server):
            intake = self._first(server, name)
        else:
            intake = self._into(self.store.database, name)
        if self.parser.extractor != "auto" and not self.parser.raw_pages and not self.plan.crawls:
            _log.warning("--extractor had no effect: these pages came as text, and not as HTML.")
        return intake

    def _first(self, server: ManagedServer, name: str | None) -> Intake:
        """Into a vacant database, by the offline importer if there turns out to be enough."""
        records, is_large = offline.look_ahead(self._with_progress(self._parsed({}, {})))
        with filling.reserved(server) if is_large else nullcontext() as counters:
            if not counters:
                return self._into(self.store.database, name, records)
            self.store.close()
            with closing(offline.Rest()) as rest:
                with closing(Tables(server.tables, counters)) as tables:
                    rest.divide(records, tables, self.parser)
                with filling.filled(server) as database:
                    return self._into(database, name, rest)

    def _into(self, database: Database, name: str | None, parsed: Iterable[Record] | None = None) -> Intake:
        plan = self.plan
        if name is None and plan.folders and plan.folders[0].identity == plan.source:
            name = folders.moved_collection(database, plan.folders[0])
        with opened(database, name, plan.name, plan.source) as collection:
            return self._update(database, collection, parsed)

    def _update(self, database: Database, collection: Collection, parsed: Iterable[Record] | None) -> Intake:
        """`parsed` are the files' records, if they have been read already."""
        plan = self.plan
        origins = stored.origins(database, collection) if plan.crawls or plan.folders or plan.archives else []
        earlier = [(folder, folders.earlier_places(folder, origins, plan.folders)) for folder in plan.folders]
        memory = self._memory(database, collection, origins)
        writer = Writer(database, collection.id, memory.visit, self.parser.extractor)
        has_moved = any(collection.source in places for _, places in earlier)
        after = replace(
            collection,
            source=plan.source if has_moved and len(earlier) == 1 else collection.source,
            query=None,  # it is no longer a search's to replace
            inputs=list(dict.fromkeys([*collection.inputs, *plan.inputs])),
            crawl=memory.visit if plan.crawls else collection.crawl,
        )

        def delete_skips() -> None:
            for prefix in [""] if plan.crawls else [folder.key for folder in plan.folders]:
                writer.delete_skips(prefix)

        only_resumes = memory.resumed and not plan.has_files and all(page.current for page in memory.pages.values())
        held = collection.has_pages and not only_resumes
        with closing(Update(after, writer, self.progress, delete_skips, held=held)) as update:
            if parsed is None:
                captured = {page.key: page.captured for page in origins if page.captured}
                parsed = self._parsed(captured, stored.paper_sources(database, collection) if plan.exports else {})
            update.take(parsed, "Importing", lambda: plan.size)
            if isinstance(parsed, offline.Rest):
                parsed.settle(database, collection)
            stopped = self._crawl(update, memory)
            gone = [page for folder, places in earlier for pages in places.values() for page in folder.missing(pages)]
            removals = [Removal(page) for page in gone if page.key not in update.tally.keys]
            update.take(removals, "Importing", lambda: plan.size)
            if update.tally.keys and not (update.tally.has_content or plan.crawls or self.force):
                raise InputError(
                    "Found no text or links on any page. Check the source, or keep such pages with --force."
                )
            update.commit(force=self.force)
            for folder in plan.folders:
                update.write(folders.loose_ends(database, collection, folder))
                update.write(folder.dates())
            if plan.crawls and not stopped:
                collections.end_crawl(database, collection.name)
            return update.finish(self.parser, stopped)

    def _parsed(self, captured: Mapping[str, str], papers: Mapping[Address, bytes]) -> Iterator[Record]:
        """Archives and exports are each read as one, together with what the collection has of their kind."""
        plan = self.plan

        def records(source: Iterable[Document | Record]) -> Iterator[Record]:
            return self.parser.stream(_admitted(source, plan.options.patterns))

        for source in plan.files:
            yield from records(source)
        if plan.archives:
            yield from records(BestCaptures(plan.archives, captured))
        if plan.exports:
            self.progress("Matching the references")
            yield from records(Papers(plan.exports, papers))

    def _with_progress(self, records: Iterable[Record]) -> Iterator[Record]:
        pages = 0
        for record in records:
            pages += isinstance(record, Page)
            self.progress("Reading the pages", pages, self.plan.size)
            yield record

    def _memory(self, database: Database, collection: Collection, origins: list[stored.Origin]) -> CrawlMemory:
        """A stored page does not serve another extractor, nor a crawl whose links may carry a secret that it lacks."""
        may_reuse = bool(self.plan.crawls) and not any(seeds.secrets for seeds in self.plan.crawls)
        reusable = {page.key for page in origins if may_reuse and page.extractor == self.parser.extractor}
        return CrawlMemory(database, collection, origins, reusable, self.plan.options.max_pages)

    def _crawl(self, update: Update, memory: CrawlMemory) -> str | None:
        """Returns why it ended early, if it did."""
        if not self.plan.crawls:
            return None

        if memory.resumed:
            _log.info("Resuming the unfinished crawl.")
        stopped = None
        try:
            for seeds in self.plan.crawls:
                stopped = crawl(update, seeds, self.plan.options, self.parser, memory) or stopped
        except KeyboardInterrupt:
            with suppress(InputError):  # keep what was fetched, if it is sound
                update.commit(force=self.force)
            raise
        if not memory.pages and 0 < update.tally.only_script == len(update.tally.keys):
            raise InputError(
                "Found no text or links: the page is only script, and Hypergraph runs no JavaScript. "
                "Crawl a server-rendered version, or save the rendered pages and import them."
            )
        return stopped


def _admitted(items: Iterable[Document | Record], patterns: Patterns) -> Iterator[Document | Record]:
    """A file's path is matched from its folder down, as the folders above it say nothing of the page."""
    for item in items:
        if isinstance(item, Document) and not patterns.admit(item.url.removeprefix(item.root.rstrip("/"))):
            yield Skip(item.url, EXCLUDED)
        else:
            yield item
