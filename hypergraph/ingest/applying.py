"""Bringing a collection in line with a plan: the records of its files, its crawls, and what its folders no longer have."""

import logging
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass, replace

from hypergraph.errors import InputError
from hypergraph.graph import collections, stored
from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.graph.writer import Writer
from hypergraph.ingest import folders
from hypergraph.ingest.memory import CrawlMemory
from hypergraph.ingest.templates import Templates
from hypergraph.ingest.update import Update
from hypergraph.model.counted import CountedPages
from hypergraph.model.records import Record, Removal
from hypergraph.model.results import Intake
from hypergraph.parsing.pool import Parser
from hypergraph.progress import Progress
from hypergraph.sources.plan import Plan
lazy from hypergraph.ingest.crawling import crawl

_log = logging.getLogger("hypergraph")


@dataclass(frozen=True)
class Applying:
    """Whoever uses it holds the collection's lock."""

    database: Database
    collection: Collection
    plan: Plan
    parser: Parser
    progress: Progress
    force: bool

    def apply(
        self, records: Iterable[Record], origins: list[stored.Origin], templates: Templates, counted: CountedPages
    ) -> Intake:
        """The pages' words are left in `counted`, to be written."""
        database, collection, plan = self.database, self.collection, self.plan
        earlier = [(folder, folders.earlier_places(folder, origins, plan.folders)) for folder in plan.folders]
        memory = self._memory(origins)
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
        with closing(Update(after, writer, self.progress, delete_skips, counted, held=held)) as update:
            size = plan.size
            update.take(records, "Importing", lambda: size)
            stopped = self._crawl(update, memory)
            gone = [page for folder, places in earlier for pages in places.values() for page in folder.missing(pages)]
            removals = [Removal(page) for page in gone if page.key not in update.tally.keys]
            update.take(removals, "Importing", lambda: size)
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
            return update.finish(templates, stopped)

    def _memory(self, origins: list[stored.Origin]) -> CrawlMemory:
        """A stored page does not serve another extractor, nor a crawl whose links may carry a secret that it lacks."""
        may_reuse = bool(self.plan.crawls) and not any(seeds.secrets for seeds in self.plan.crawls)
        reusable = {page.key for page in origins if may_reuse and page.extractor == self.parser.extractor}
        return CrawlMemory(self.database, self.collection, origins, reusable, self.plan.options.max_pages)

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
