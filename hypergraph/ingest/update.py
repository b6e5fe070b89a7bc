"""What one import, crawl or search does to a collection: its pages and links. Their words follow."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from hypergraph.errors import InputError
from hypergraph.graph import collections, deleting, outlines, stored
from hypergraph.graph.batches import BatchWriter
from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.graph.stored import Version
from hypergraph.graph.writer import Writer
from hypergraph.ingest.review import Review
from hypergraph.ingest.spool import Spool
from hypergraph.ingest.tally import Tally
from hypergraph.ingest.templates import Templates, by_host
from hypergraph.model.counted import CountedPages
from hypergraph.model.outline import Outline
from hypergraph.model.records import Page, Record, Redirect, Skip
from hypergraph.model.results import Intake
from hypergraph.parsing.site.own import Site
from hypergraph.parsing.site.themes import host_of
from hypergraph.progress import Progress


@contextmanager
def opened(
    database: Database, name: str | None, suggested: str, source: str, query: str | None = None
) -> Iterator[Collection]:
    """Create or reopen a collection, and lock it."""
    deleting.sweep(database)
    name = collections.create(database, name, suggested, source, query)
    with collections.locked(database, name):
        collections.create(database, name, suggested, source, query)  # the command that held it may have deleted it
        yield collections.find(database, name)


@contextmanager
def on_trial(database: Database, collection: Collection) -> Iterator[None]:
    """A new collection does not outlive bad input. The caller holds its lock."""
    try:
        yield
    except InputError:
        if not (collection.has_pages or collection.has_runs):
            deleting.hide_collection(database, collection.name)
            deleting.sweep(database)
        raise


class Update:
    """Where there are pages to protect, records are `held` on disk, and written only if `commit` finds them sound.

    `collection` is as it is to be afterwards. `prepare` is called before the first write.
    `counted` gets the words of the pages.
    """

    def __init__(
        self,
        collection: Collection,
        writer: Writer,
        progress: Progress,
        prepare: Callable[[], None],
        counted: CountedPages,
        *,
        held: bool,
    ) -> None:
        self.tally = Tally()
        self._database, self._collection, self._writer, self._progress = writer.database, collection, writer, progress
        self._prepare = prepare
        self._spool: Spool[Record] | None = Spool() if held else None
        self._review = Review()
        self._counted = counted
        self._outcomes: Counter[str] = Counter()
        if not held:
            self._begin()

    def close(self) -> None:
        if self._spool:
            self._spool.close()

    def take(self, records: Iterable[Record], stage: str, total: Callable[[], int | None]) -> None:
        tallied = self._tallied(records, stage, total)
        if self._spool is None:
            self.write(tallied)
            return
        for record in tallied:
            self._spool.put(record)
            self._review.see(record)

    def commit(self, *, force: bool) -> None:
        """Write what was held. Raises InputError, with nothing changed, if no page came or too many would be lost."""
        withheld: dict[str, Skip] = {}
        at_stake = stored.versions(self._database, self._collection, list(self._review.answers))
        if at_stake and not force:
            self._see_own_texts(at_stake)
            withheld = self._review.judge(at_stake, self._collection.name, self._size())
        if not self.tally.keys and not (force and self._review.removes_any(at_stake)):
            raise self.tally.no_pages()
        if self._spool is None:
            return
        self._progress("Writing the pages")
        self._begin()
        self.tally.skipped.update(skip.reason for skip in withheld.values())
        self.write(_believed(self._spool, withheld, self.tally))

    def write(self, records: Iterable[Record]) -> None:
        """At once, with no review."""
        with BatchWriter(self._writer) as batches:
            for record in records:
                batches.put(record)
                if isinstance(record, Page) and not (record.is_provisional or record.is_linked):
                    self._counted.add(record.address.key, record.words)
        self._outcomes += batches.outcomes

    def finish(self, templates: Templates, stopped: str | None = None) -> Intake:
        """The steps that need all of the pages, but for writing their words."""
        templates.take_out(self._database, self._collection, self._counted, self._progress)
        aliases = self.tally.redirects + self._writer.settle_canonicals()
        skipped = dict(self.tally.skipped.most_common())
        return Intake(
            self._collection.name,
            self._size(),
            **self._outcomes,
            aliases=aliases,
            skipped=skipped,
            stopped=stopped,
            notes=self.tally.remarks,
        )

    def _see_own_texts(self, stored: list[Version]) -> None:
        """A stored text is without its template, so the review must see a changed page without it too."""
        changed = self._review.changed(stored)
        if not (changed and self._spool):
            return
        hosts = {host_of(key) for key in changed}
        on_hosts = by_host(outlines.outlined_pages(self._database, self._collection))
        sites = {host: Site.of(pages) for host, pages in on_hosts.items() if host in hosts}
        same = {page.key for page in stored} - changed
        for page in self._spool:
            if not (isinstance(page, Page) and page.outline) or page.address.key in same:
                continue
            if site := sites.get(host_of(page.address.key)):
                self._review.see_again(page, site.own_text(Outline.unpacked(page.outline)))

    def _begin(self) -> None:
        collections.record_update(self._database, self._collection)
        self._prepare()

    def _size(self) -> int:
        return next(
            info.pages for info in collections.list_collections(self._database) if info.name == self._collection.name
        )

    def _tallied(self, records: Iterable[Record], stage: str, total: Callable[[], int | None]) -> Iterator[Record]:
        for record in records:
            self.tally.count(record)
            yield record
            self._progress(stage, len(self.tally.keys), total())


def _believed(records: Iterable[Record], withheld: dict[str, Skip], tally: Tally) -> Iterator[Record]:
    """Each answer that is withheld gives way to the record of why."""
    for record in records:
        if not (isinstance(record, Page | Redirect) and record.address.key in withheld):
            yield record
        elif isinstance(record, Redirect):
            tally.redirects -= 1
    yield from withheld.values()
