"""The library's front door. Each method imports what it needs, so that a quick question does not wait for SciPy."""

import logging
from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from hypergraph import limits
from hypergraph.errors import DatabaseError, InputError
from hypergraph.graph import browsing, collections, deleting, pages, runs
from hypergraph.graph.database import Database
from hypergraph.ingest import finishing
from hypergraph.model.crawling import CrawlOptions
from hypergraph.model.options import (
    FINDING_KINDS,
    STRONGEST,
    ClusterOptions,
    CsvTable,
    Extractor,
    FindingKind,
    Format,
    Network,
    SearchOptions,
    Subset,
    check_choice,
    check_export,
)
from hypergraph.model.results import (
    CollectionInfo,
    Comparison,
    Copied,
    Evaluation,
    Explanation,
    Finding,
    Intake,
    Placement,
    Run,
    RunInfo,
    Similar,
    Stats,
    Table,
)
from hypergraph.parallel.dask import DaskWorkers
from hypergraph.progress import Progress, silent
from hypergraph.reporting.destinations import report_path
from hypergraph.reporting.exports import formats as exporting
from hypergraph.reporting.exports.formats import Output

if TYPE_CHECKING:
    import networkx

_log = logging.getLogger("hypergraph")


class Hypergraph:
    """A graph of pages in Neo4j: the server that `NEO4J_URI` names or, without it or given a `home`, the managed one.

    It connects at first need. Wherever `collection` or `run` is left out, the latest is meant.
    With the address of a Dask `scheduler`, its workers parse the pages and hold the shards of k-means.
    """

    def __init__(
        self, home: str | Path | None = None, *, scheduler: str | None = None, progress: Progress = silent
    ) -> None:
        self._home = home
        self._progress = progress
        self._scheduler = scheduler
        self._connection: Database | None = None
        self._remote: DaskWorkers | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """End the connection. A managed server stays up."""
        if self._connection:
            self._connection.close()
        if self._remote:
            self._remote.close()
        self._connection = self._remote = None

    @property
    def _workers(self) -> DaskWorkers | None:
        if self._scheduler and not self._remote:
            self._remote = DaskWorkers(self._scheduler)
        return self._remote

    @property
    def _database(self) -> Database:
        """A new connection first finishes what a killed command left. That must not stand in the way, as on a full disk."""
        if self._connection is None:
            try:
                finishing.finish_abandoned(self._connected(), self._progress)
            except DatabaseError as error:
                if self._connection is None:
                    raise
                _log.warning("Could not finish the words of an interrupted import. %s", error)
                self.close()
        return self._connected()

    def _connected(self) -> Database:
        self._connection = self._connection or Database.connect(self._home, self._progress)
        return self._connection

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
        from hypergraph.ingest.adding import Adding
        from hypergraph.parsing.pool import Parser
        from hypergraph.sources.plan import plan

        planned = plan(sources, base_url, crawl)
        check_choice("extractor", extractor, Extractor)
        parser = Parser(extractor, self._workers.executor if self._workers else None)
        return Adding(self._database, planned, parser, self._progress, force).into(collection)

    def search(self, query: str, collection: str | None = None, options: SearchOptions = SearchOptions()) -> Intake:
        """Make a collection of a search's results. Clustering it leaves the query's words out."""
        from hypergraph.ingest.searching import search

        return search(self._database, query, collection, options, self._progress)

    def skipped(self, collection: str | None = None) -> list[dict[str, str]]:
        """Each URL that did not become a page, with the reason."""
        return self._database.read("results/skipped", name=self._name(collection))

    def cluster(
        self,
        collection: str | None = None,
        options: ClusterOptions = ClusterOptions(),
        subset: Subset = Subset(),
    ) -> Run:
        """Cluster a collection, and keep the run in the graph."""
        from hypergraph.topics.building import cluster_collection

        name = self._name(collection, subset.run)
        with finishing.whole(self._database, name, self._progress):
            return cluster_collection(self._database, name, options, subset, self._workers, self._progress)

    def show(self, collection: str | None = None, *, run: int | None = None) -> Run:
        return runs.load_run(self._database, collection, run)

    def stats(self, collection: str | None = None) -> Stats:
        from hypergraph.topics.building import statistics

        return statistics(self._database, self._finished(collection))

    def similar(self, url: str, collection: str | None = None, *, limit: int = 10) -> Similar:
        """The pages most co-cited and most coupled with one, in its collection: by default the latest that has it."""
        return pages.similar_pages(self._database, url, collection and self._name(collection), limit)

    def explain(self, url: str, collection: str | None = None, *, run: int | None = None) -> Explanation:
        """The words and links that put a page in its cluster, and the runner-up. By default, in the latest run that has it."""
        return pages.explain_page(self._database, url, collection, run)

    def audit(
        self,
        collection: str | None = None,
        *,
        run: int | None = None,
        kinds: Iterable[FindingKind] = FINDING_KINDS,
        limit: int = 10**9,
    ) -> dict[FindingKind, list[Finding]]:
        """Ranked lists of what a site's owner should look at, each cut at `limit`."""
        from hypergraph.audit.context import Audit

        for kind in (kinds := list(kinds)):
            check_choice("list", kind, FindingKind)
        audit = Audit(self._database, self.show(self._finished(collection, run), run=run), limit)
        self._progress(f"Auditing run {audit.run.id} of {audit.run.collection}")
        return {kind: audit.findings(kind) for kind in kinds}

    def assign(self, collection: str | None = None, *, run: int | None = None) -> list[Placement]:
        """Add to a run the pages that joined its collection since, without clustering again."""
        from hypergraph.topics.assigning import assign

        name = self._name(collection, run)
        with finishing.whole(self._database, name, self._progress):
            return assign(self._database, self.show(name, run=run))

    def compare(self, before: int | None = None, after: int | None = None, collection: str | None = None) -> Comparison:
        """Match the clusters of two runs: by default the latest, and the one before it in its collection.

        Given only `before`, the other is the latest of its collection, or if it is that itself, the latest of all.
        """
        from hypergraph.topics.comparing import compare

        if before is not None and after is None and collection is None:
            latest = runs.find_run(self._database, self._name(None, before), None)["id"]
            after = latest if latest > before else None
        later = self.show(collection, run=after)
        if before is None:
            before = runs.earlier_run(self._database, later.id)
        if before is None:
            raise InputError(f"{later.collection} has no earlier run. Name two runs, which `hypergraph runs` lists.")
        return compare(self.show(run=before), later)

    def query(self, name_or_cypher: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False) -> Table:
        """Run one of the queries for browsing, or any Cypher. Without `write`, the server refuses changes."""
        return browsing.query(self._database, name_or_cypher, parameters or {}, write=write)

    def browser_url(self, collection: str | None = None, *, run: int | None = None) -> str:
        """Neo4j Browser, with the connection and a query for the run filled in."""
        return browsing.browser_url(self._database, collection, run)

    def network(
        self,
        collection: str | None = None,
        *,
        run: int | None = None,
        ties: Network = "links",
        strongest: int = STRONGEST,
    ) -> "networkx.Graph[str]":
        """A run's pages as a networkx graph. Co-citation and coupling keep each page's `strongest` pairs."""
        from hypergraph.reporting.exports.networks import network

        check_choice("kind of tie", ties, Network)
        return network(self._database, self.show(self._finished(collection, run), run=run), ties, strongest)

    def report(self, output: Output | None = None, collection: str | None = None, *, run: int | None = None) -> Output:
        """Returns where it went: by default to a file in the working folder that is named after the collection."""
        found = self.show(self._finished(collection, run), run=run)
        output = report_path(found) if output is None else output
        exporting.check_output(output, "report", collections.find(self._database, found.collection))
        self._progress("Writing the report")
        exporting.export_report(self._database, found, output)
        return output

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
    ) -> None:
        """`table` is for CSV, and `ties` and `strongest` are for GEXF and GraphML. `browser` fills a folder."""
        check_choice("format", kind, Format)
        check_choice("table", table, CsvTable)
        check_export(kind, table, ties, strongest)
        if kind in ("bloom", "browser"):
            exporting.check_output(output, kind, None)
            if collection is not None or run is not None:
                _log.warning("-c and --run have no effect: the files for %s serve every collection.", kind.title())
        else:
            exported = collections.find(self._database, self._name(collection, run))
            exporting.check_output(output, kind, exported)
        match kind:
            case "jsonl":
                exporting.export_pages(self._database, exported, output)
            case "csv":
                exporting.export_table(self._database, self.show(collection, run=run), table, output)
            case "gexf" | "graphml":
                exporting.export_network(
                    self.network(collection, run=run, ties=ties, strongest=strongest), kind, output
                )
            case "bloom":
                exporting.export_bloom(output)
            case "browser":
                exporting.export_browser(output)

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
        from hypergraph.graph.copying import copy_run

        head = runs.find_run(self._database, collection, run)
        with closing(Database(uri, username, password, database)) as target:
            return copy_run(self._database, head, target, nodes, relationships)

    def rename(self, cluster: int, label: str, collection: str | None = None, *, run: int | None = None) -> None:
        runs.rename_cluster(self._database, self.show(collection, run=run), cluster, label)

    def evaluate(
        self, collection: str | None = None, *, run: int | None = None, labels: str | Path | None = None, seeds: int = 0
    ) -> Evaluation:
        """Score a run against the stored labels or a `url,label` file, or without labels by cohesion and stability.

        With `seeds`, its method is also repeated from that many seeds, and nothing is stored.
        """
        from hypergraph.topics.evaluating import evaluate

        return evaluate(
            self._database, self.show(self._finished(collection, run), run=run), labels, seeds, self._progress
        )

    def collections(self) -> list[CollectionInfo]:
        return collections.list_collections(self._database)

    def runs(self, collection: str | None = None) -> list[RunInfo]:
        """The runs of one collection, or by default of all, the latest first."""
        return runs.list_runs(self._database, collection)

    def run_info(self, collection: str | None = None, *, run: int | None = None) -> RunInfo:
        """The run that `show` would give, without reading its clusters."""
        return runs.run_info(self._database, collection, run)

    def delete_collection(self, name: str) -> None:
        """Delete a collection with its pages and runs."""
        deleting.delete_collection(self._connected(), name)

    def delete_run(self, run: int) -> None:
        deleting.delete_run(self._database, runs.find_run(self._database, None, run)["id"])

    def _finished(self, collection: str | None, run: int | None = None) -> str:
        """Its name, once all of its words are there."""
        name = self._name(collection, run)
        finishing.finish(self._database, name, self._progress)
        return name

    def _name(self, collection: str | None, run: int | None = None) -> str:
        if run is None:
            return collections.find(self._database, collection).name
        return str(runs.find_run(self._database, collection, run)["collection"])
