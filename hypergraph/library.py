"""The library's front door. Its heavy imports are lazy, so that a quick question does not wait for SciPy."""

import logging
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from contextlib import closing, nullcontext
from pathlib import Path
from typing import Any, Self

lazy import networkx

from hypergraph import limits
from hypergraph.audit import FINDING_KINDS
from hypergraph.audit.plan import plan_of
from hypergraph.errors import file_errors
from hypergraph.graph import answers, browsing, collections, deleting, runs
from hypergraph.graph.copying import copy_run
from hypergraph.graph.database import Database
from hypergraph.ingest.store import Store
from hypergraph.model.crawling import CrawlOptions
from hypergraph.model.options import (
    NO_LIMIT,
    STRONGEST,
    ClusterOptions,
    CsvTable,
    Example,
    Extractor,
    Format,
    Network,
    SearchOptions,
    Subset,
    check_count,
)
from hypergraph.model.results import (
    CollectionInfo,
    Comparison,
    Copied,
    Evaluation,
    Explanation,
    Finding,
    Intake,
    NamedQuery,
    Outcome,
    Placement,
    RunInfo,
    ServerStatus,
    Similar,
    SkippedUrl,
    Stats,
    Step,
    Table,
)
from hypergraph.model.runs import Run
from hypergraph.parallel.dask import DaskWorkers
from hypergraph.parallel.threads import THREADS
from hypergraph.progress import Progress, silent
from hypergraph.reporting.destinations import check_report_path
from hypergraph.reporting.exporting import Export
from hypergraph.reporting.output import Output
from hypergraph.server import connecting
from hypergraph.topics.comparing import choose_runs, compare
from hypergraph.topics.explaining import explain
lazy from hypergraph.audit.context import Audit
lazy from hypergraph.ingest.adding import Reading, added
lazy from hypergraph.ingest.removing import delete_collection
lazy from hypergraph.ingest.searching import search
lazy from hypergraph.ingest.words import PendingWords
lazy from hypergraph.model.report import Report
lazy from hypergraph.reporting.exports.networks import network
lazy from hypergraph.reporting.report.making import make_report, report_of
lazy from hypergraph.reporting.report.page import hand_over
lazy from hypergraph.server.administration import Administration
lazy from hypergraph.sources.example import write_example
lazy from hypergraph.topics.assigning import assign
lazy from hypergraph.topics.building import build_run
lazy from hypergraph.topics.evaluating import evaluate
lazy from hypergraph.topics.selection import select
lazy from hypergraph.topics.statistics import statistics

_log = logging.getLogger("hypergraph")


class Hypergraph:
    """A graph of pages in Neo4j: the server that `NEO4J_URI` names or, without it or given a `home`, the managed one.

    It connects at first need. Wherever `collection` or `run` is left out, the latest is meant.
    With the address of a Dask `scheduler`, its workers parse the pages and hold the shards of k-means.
    """

    def __init__(
        self, home: str | Path | None = None, *, scheduler: str | None = None, progress: Progress = silent
    ) -> None:
        self._home, self._scheduler, self._progress = home, scheduler, progress
        self._store = Store(home, progress)
        self._remote: DaskWorkers | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """End the connection. A managed server stays up."""
        self._store.close()
        if self._remote:
            self._remote.close()
        self._remote = None

    @file_errors()
    def run(
        self,
        *sources: str | Path,
        collection: str | None = None,
        base_url: str | None = None,
        crawl: CrawlOptions = CrawlOptions(),
        extractor: Extractor = "auto",
        force: bool = False,
        options: ClusterOptions = ClusterOptions(),
        subset: Subset = Subset(),
        report: bool | str | Path = True,
        on_result: Callable[[Intake | Run | Path], None] = lambda result: None,
    ) -> Outcome:
        """`add`, `cluster` and `report` in one. `report` is its file, or True for the default name, or False for none.

        `on_result` gets the intake, the run and the report's path, each as soon as it is there. The graph may get its
        words after those, and has them all when this returns.
        """
        output = None if isinstance(report, bool) else Path(report)
        if output:
            check_report_path(output, sources)
        reading = Reading(base_url, crawl, extractor, force, self._executor)
        with added(self._store, sources, collection, reading, self._progress) as (intake, database, words):
            on_result(intake)
            run, made = self._cluster(database, intake.collection, options, subset, on_result, words)
            if report is False:
                return Outcome(intake, run, None)
            on_result(path := Path(str(hand_over(database, made, output, self._progress))))
            return Outcome(intake, run, path)

    # Bringing pages in

    @file_errors()
    def add(
        self,
        *sources: str | Path,
        collection: str | None = None,
        base_url: str | None = None,
        crawl: CrawlOptions = CrawlOptions(),
        extractor: Extractor = "auto",
        force: bool = False,
    ) -> Intake:
        """Crawl the URLs and import the folders and files. Without a name, the collection is named after the first.

        An update that would lose much of the collection raises InputError and changes nothing, unless `force` is set.
        """
        reading = Reading(base_url, crawl, extractor, force, self._executor)
        with added(self._store, sources, collection, reading, self._progress) as (intake, _, _):
            return intake

    @file_errors()
    def search(self, query: str, collection: str | None = None, options: SearchOptions = SearchOptions()) -> Intake:
        """Make a collection of a search's results. Clustering it leaves the query's words out."""
        return search(self._store.database, query, collection, options, self._progress)

    def skipped(self, collection: str | None = None) -> list[SkippedUrl]:
        """Each URL that did not become a page, with the reason."""
        return collections.skipped(self._store.database, collection)

    @staticmethod
    @file_errors()
    def example(folder: str | Path, kind: Example = "site") -> None:
        """Write one of the small samples that the guides use."""
        write_example(Path(folder), kind)

    # Making and changing runs

    def cluster(
        self, collection: str | None = None, options: ClusterOptions = ClusterOptions(), subset: Subset = Subset()
    ) -> Run:
        """Cluster a collection, and keep the run in the graph. It carries on the topics of an earlier one, if it can."""
        with self._store.locked(collection, subset.run) as name:
            return self._cluster(self._store.database, name, options, subset, lambda run: None)[0]

    def assign(self, collection: str | None = None, *, run: int | None = None) -> list[Placement]:
        """Add to a run the pages that joined its collection since, without clustering again."""
        with self._store.locked(collection, run) as name:
            return assign(self._store.database, self.show(name, run=run))

    def rename(self, cluster: int | str, label: str, collection: str | None = None, *, run: int | None = None) -> None:
        """Name a cluster, or a subtopic such as "3.2". Later runs keep the name for as long as they have the topic."""
        runs.rename_cluster(self._store.database, self.show(collection, run=run), cluster, label)

    # Asking

    def show(self, collection: str | None = None, *, run: int | None = None) -> Run:
        return runs.load_run(self._store.database, collection, run)

    def stats(self, collection: str | None = None) -> Stats:
        return statistics(self._store.database, self._store.finished(collection))

    def similar(self, url: str, collection: str | None = None, *, limit: int = 10) -> Similar:
        """The pages most co-cited and most coupled with one, in its collection: by default the latest that has it."""
        check_count("limit", limit, least=0)
        return answers.similar_pages(self._store.database, url, collection, limit)

    def explain(self, url: str, collection: str | None = None, *, run: int | None = None) -> Explanation:
        """The words and links that put a page in its cluster, and the runner-up. By default, in the latest run that has it."""
        return explain(self._store.database, url, collection, run)

    def audit(
        self,
        collection: str | None = None,
        *,
        run: int | None = None,
        kinds: Iterable[str] = FINDING_KINDS,
        limit: int = NO_LIMIT,
    ) -> dict[str, list[Finding]]:
        """Ranked lists of what a site's owner should look at, each cut at `limit`."""
        check_count("limit", limit, least=0)
        audit = self._audit(collection, run)
        return {kind: audit.named(audit.findings(kind)[:limit]) for kind in kinds}

    def plan(self, collection: str | None = None, *, run: int | None = None) -> list[Step]:
        """The findings that are worth acting on, ranked across the lists by what mending them would gain."""
        audit = self._audit(collection, run)
        plan = plan_of({kind: audit.findings(kind) for kind in FINDING_KINDS})
        return audit.named(Step(**vars(finding), kind=kind) for kind, finding in plan)

    def evaluate(
        self, collection: str | None = None, *, run: int | None = None, labels: str | Path | None = None, seeds: int = 0
    ) -> Evaluation:
        """Score a run against the stored labels or a `url,label` file, or without labels by cohesion and stability.

        With `seeds`, its method is also repeated from that many seeds, and nothing is stored.
        """
        check_count("seeds", seeds, least=0)
        return evaluate(self._store.database, self._store.finished_run(collection, run), labels, seeds, self._progress)

    def compare(self, before: int | None = None, after: int | None = None, collection: str | None = None) -> Comparison:
        """Match the clusters of two runs: by default the latest, and the one before it in its collection.

        Given only `before`, the other is the latest of its collection, or if it is that itself, the latest of all.
        """
        return compare(self._store.database, *choose_runs(self._store.database, before, after, collection))

    def query(self, name_or_cypher: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False) -> Table:
        """Run one of the named `queries`, or any Cypher. Without `write`, the server refuses changes."""
        return browsing.query(self._store.database, name_or_cypher, parameters or {}, write=write)

    @staticmethod
    def queries() -> list[NamedQuery]:
        return browsing.named_queries()

    def collections(self) -> list[CollectionInfo]:
        return collections.list_collections(self._store.database)

    def runs(self, collection: str | None = None) -> list[RunInfo]:
        """The runs of one collection, or by default of all, the latest first."""
        return runs.list_runs(self._store.database, collection)

    def run_info(self, collection: str | None = None, *, run: int | None = None) -> RunInfo:
        """The run that `show` would give, without reading its clusters."""
        return runs.run_info(self._store.database, collection, run)

    # Handing on

    @file_errors()
    def report(self, output: Output | None = None, collection: str | None = None, *, run: int | None = None) -> Output:
        """Returns where it went: by default to a file in the working folder that is named after the collection."""
        database, owner = self._store.database, self._store.finished(collection, run)
        report = report_of(database, runs.find_run(database, owner.name, run).id)
        return hand_over(database, report, output, self._progress)

    @file_errors()
    def export(
        self,
        kind: Format,
        output: Output,
        collection: str | None = None,
        *,
        run: int | None = None,
        table: CsvTable = "pages",
        ties: Network = "links",
        strongest: int = STRONGEST,
        topic: int | str | None = None,
    ) -> None:
        """`table` is for CSV, `ties` and `strongest` for GEXF and GraphML, and `topic` for RIS, BibTeX and notes.

        `notes` and `browser` fill a folder.
        """
        export = Export(kind, table, ties, strongest, topic)
        if export.is_set_up:
            if collection is not None or run is not None:
                _log.warning("-c and --run have no effect: the files for %s serve every collection.", kind.title())
            export.write_set_up(output)
            return
        self._store.finished(collection, run)
        export.write_data(output, self._store.database, collection, run)

    def network(
        self,
        collection: str | None = None,
        *,
        run: int | None = None,
        ties: Network = "links",
        strongest: int = STRONGEST,
    ) -> networkx.Graph[str]:
        """A run's pages as a networkx graph. Co-citation and coupling keep each page's `strongest` pairs."""
        return network(self._store.database, self._store.finished_run(collection, run), ties, strongest)

    def browser_url(self, collection: str | None = None, *, run: int | None = None) -> str:
        """Neo4j Browser, with the connection and a query for the run filled in."""
        return browsing.browser_url(self._store.database, collection, run, self.server_status().browser_url)

    def copy(
        self,
        uri: str,
        username: str,
        password: str,
        collection: str | None = None,
        *,
        run: int | None = None,
        database: str | None = None,
        nodes: int = limits.AURA_NODES,
        relationships: int = limits.AURA_RELATIONSHIPS,
    ) -> Copied:
        """Copy a run to another server, without words or texts, and trimmed so that the server stays within the limits."""
        head = runs.find_run(self._store.database, collection, run)
        with closing(Database(uri, username, password, database)) as target:
            return copy_run(self._store.database, head, target, nodes, relationships)

    # Deleting

    @file_errors()
    def delete_collection(self, name: str) -> None:
        """Delete a collection with its pages and runs."""
        delete_collection(self._store, name)

    def delete_run(self, run: int) -> None:
        deleting.delete_run(self._store.database, runs.find_run(self._store.database, None, run).id)

    # The server

    @file_errors()
    def server_status(self) -> ServerStatus:
        """Whether it is running, and how to connect to it. A managed server is not started for this."""
        return connecting.server_status(self._home)

    @property
    def server(self) -> Administration:
        """Start, stop, dump, load or repair the managed server. This ends the connection, until it is next needed."""
        self._store.close()
        return Administration(connecting.managed_server(self._home, self._progress))

    @property
    def _dask(self) -> DaskWorkers | None:
        if self._scheduler and not self._remote:
            self._remote = DaskWorkers(self._scheduler)
        return self._remote

    @property
    def _executor(self) -> Executor | None:
        return self._dask.executor if self._dask else None

    def _audit(self, collection: str | None, run: int | None) -> Audit:
        audit = Audit(self._store.database, self._store.finished_run(collection, run))
        self._progress(f"Auditing run {audit.run.id} of {audit.run.collection}")
        return audit

    def _cluster(
        self,
        database: Database,
        collection: str,
        options: ClusterOptions,
        subset: Subset,
        on_run: Callable[[Run], None],
        words: PendingWords | None = None,
    ) -> tuple[Run, Report]:
        self._progress("Reading words and links")
        selection = select(database, collection, subset, words.counted if words else None)
        meanwhile = words.meanwhile() if words else nullcontext()
        run = build_run(database, selection, options, self._dask or THREADS, self._progress, meanwhile)
        on_run(run)
        self._progress("Drawing the map, and making the plan")
        return run, make_report(database, run, selection.features)
