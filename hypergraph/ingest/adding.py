"""Importing and crawling: from the sources of a plan, through the parser, into a collection."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, replace

from hypergraph.errors import InputError
from hypergraph.graph import collections, stored
from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.graph.writer import Writer
from hypergraph.ingest import folders
from hypergraph.ingest.memory import CrawlMemory
from hypergraph.ingest.update import Update, opened
from hypergraph.model.patterns import Patterns
from hypergraph.model.records import EXCLUDED, Document, Record, Removal, Skip
from hypergraph.model.results import Intake
from hypergraph.parsing.pool import Parser
from hypergraph.progress import Progress
from hypergraph.sources.archives.choosing import BestCaptures
from hypergraph.sources.literature.papers import Papers
from hypergraph.sources.plan import Plan
lazy from hypergraph.ingest.crawling import crawl

_log = logging.getLogger("hypergraph")


@dataclass(frozen=True)
class Adding:
    database: Database
    plan: Plan
    parser: Parser
    progress: Progress
    force: bool

    def into(self, name: str | None) -> Intake:
        plan = self.plan
        if name is None and plan.folders and plan.folders[0].identity == plan.source:
            name = folders.moved_collection(self.database, plan.folders[0])
        with opened(self.database, name, plan.name, plan.source) as collection:
            intake = self._update(collection)
        if self.parser.extractor != "auto" and not self.parser.raw_pages and not plan.crawls:
            _log.warning("--extractor had no effect: these pages came as text, and not as HTML.")
        return intake

    def _update(self, collection: Collection) -> Intake:
        database, plan = self.database, self.plan
        origins = stored.origins(database, collection) if plan.crawls or plan.folders or plan.archives else []
        earlier = [(folder, folders.earlier_places(folder, origins, plan.folders)) for folder in plan.folders]
        memory = self._memory(collection, origins)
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
            for source in self._file_sources(collection, origins):
                update.take(
                    self.parser.stream(_admitted(source, plan.options.patterns)), "Importing", lambda: plan.size
                )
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

    def _file_sources(
        self, collection: Collection, origins: list[stored.Origin]
    ) -> Iterator[Iterable[Document | Record]]:
        """Archives and exports are each read as one, together with what the collection has of their kind."""
        yield from self.plan.files
        if self.plan.archives:
            yield BestCaptures(self.plan.archives, {page.key: page.captured for page in origins if page.captured})
        if self.plan.exports:
            self.progress("Matching the references")
            yield Papers(self.plan.exports, stored.paper_sources(self.database, collection))

    def _memory(self, collection: Collection, origins: list[stored.Origin]) -> CrawlMemory:
        """A stored page does not serve another extractor, nor a crawl whose links may carry a secret that it lacks."""
        may_reuse = bool(self.plan.crawls) and not any(seeds.secrets for seeds in self.plan.crawls)
        reusable = {page.key for page in origins if may_reuse and page.extractor == self.parser.extractor}
        return CrawlMemory(self.database, collection, origins, reusable, self.plan.options.max_pages)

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
