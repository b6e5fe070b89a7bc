"""The library's front door. Each method imports what it needs, so that a quick question does not wait for SciPy."""

from pathlib import Path
from typing import Literal, Self, TextIO

from hypergraph.graph import collections, pages, runs
from hypergraph.graph.database import Database
from hypergraph.options import ClusterOptions, Extractor, SearchOptions, Subset
from hypergraph.progress import Progress, silent
from hypergraph.results import CollectionInfo, Evaluation, Intake, Run, RunInfo, Similar, Stats
from hypergraph.sources.web.options import CrawlOptions


class Hypergraph:
    """A graph of pages in Neo4j: the server that `NEO4J_URI` names or, without it or given a `home`, the managed one.

    It connects at first need. Wherever `collection` or `run` is left out, the latest is meant.
    """

    def __init__(self, home: str | Path | None = None, *, progress: Progress = silent) -> None:
        self._home = home
        self._progress = progress
        self._connection: Database | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """End the connection. A managed server stays up."""
        if self._connection:
            self._connection.close()
            self._connection = None

    @property
    def _database(self) -> Database:
        self._connection = self._connection or Database.connect(self._home, self._progress)
        return self._connection

    def add(
        self,
        *sources: str | Path,
        collection: str | None = None,
        base_url: str | None = None,
        crawl: CrawlOptions = CrawlOptions(),
        extractor: Extractor = "auto",
    ) -> Intake:
        """Crawl the URLs and import the folders and files. Without a name, the collection is named after the first."""
        from hypergraph.intake import intake
        from hypergraph.parsing.pool import Parser
        from hypergraph.sources.plan import plan

        planned = plan(sources, base_url, crawl)
        with intake(self._database, collection, planned.name, planned.source, Parser(extractor), self._progress) as job:
            job.take(planned, crawl)
            return job.finish()

    def search(self, query: str, collection: str | None = None, options: SearchOptions = SearchOptions()) -> Intake:
        """Make a collection of a search's results. Clustering it leaves the query's words out."""
        from hypergraph.searching import search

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
        from hypergraph.analysis import cluster_collection

        name = (
            self._name(collection)
            if subset.run is None
            else runs.find_run(self._database, collection, subset.run)["collection"]
        )
        return cluster_collection(self._database, name, options, subset, self._progress)

    def show(self, collection: str | None = None, *, run: int | None = None) -> Run:
        return runs.load_run(self._database, collection, run)

    def stats(self, collection: str | None = None) -> Stats:
        from hypergraph.analysis import statistics

        return statistics(self._database, self._name(collection))

    def similar(self, url: str, collection: str | None = None, *, limit: int = 10) -> Similar:
        """The pages most co-cited and most coupled with one. Links count from the whole graph, whatever the collection."""
        if collection is not None:
            self._name(collection)
        return pages.similar_pages(self._database, url, limit)

    def export(self, kind: Literal["jsonl"], output: str | Path | TextIO, collection: str | None = None) -> None:
        from hypergraph.reporting.jsonl import write_jsonl
        from hypergraph.reporting.output import text_output

        with text_output(output) as file:
            write_jsonl(pages.whole_pages(self._database, self._name(collection)), file)

    def rename(self, cluster: int, label: str, collection: str | None = None, *, run: int | None = None) -> None:
        runs.rename_cluster(self._database, self.show(collection, run=run), cluster, label)

    def evaluate(
        self, collection: str | None = None, *, run: int | None = None, labels: str | Path | None = None, seeds: int = 0
    ) -> Evaluation:
        """Score a run against the stored labels or a `url,label` file, or without labels by cohesion and stability.

        With `seeds`, its method is also repeated from that many seeds, and nothing is stored.
        """
        from hypergraph.evaluation import evaluate

        return evaluate(self._database, self.show(collection, run=run), labels, seeds, self._progress)

    def collections(self) -> list[CollectionInfo]:
        return collections.list_collections(self._database)

    def runs(self, collection: str | None = None) -> list[RunInfo]:
        """The runs of one collection, or by default of all, the latest first."""
        return runs.list_runs(self._database, collection)

    def delete_collection(self, name: str) -> None:
        """Delete a collection and its runs. Pages and links that another collection needs are kept."""
        collections.delete_collection(self._database, name)

    def delete_run(self, run: int) -> None:
        runs.delete_run(self._database, run)

    def _name(self, collection: str | None) -> str:
        return collections.existing(self._database, collection)
