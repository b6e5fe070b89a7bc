"""A run as a table of its pages, its clusters or its nuggets."""

from collections.abc import Mapping

from hypergraph.graph.database import Database
from hypergraph.graph.runs import set_aside
from hypergraph.model.options import CsvTable
from hypergraph.model.results import Table
from hypergraph.model.runs import Run


def table_of(database: Database, run: Run, kind: CsvTable) -> Table:
    if kind == "pages":
        return _pages(run, {page.url: page.title for page in set_aside(database, run.id)})
    return _clusters(run) if kind == "clusters" else _nuggets(run)


def _pages(run: Run, titles: Mapping[str, str]) -> Table:
    """`titles` are those of the pages that were set aside, by URL."""
    rows: list[list[object]] = [
        [m.url, m.title, cluster.number, cluster.label, m.similarity, m.rank, m.poor_fit, m.duplicate_of, None]
        for cluster in run.clusters
        for m in cluster.members
    ]
    rows += [[url, titles.get(url), *[None] * 6, reason] for url, reason in run.unclustered.items()]
    return Table(
        ["url", "title", "cluster", "label", "similarity", "rank", "poor_fit", "duplicate_of", "set_aside"], rows
    )


def _clusters(run: Run) -> Table:
    rows = [
        [c.number, c.label, c.size, c.keywords, *(page and page.url for page in (c.summary, c.review, c.breakthrough))]
        for c in run.clusters
    ]
    return Table(["cluster", "label", "size", "keywords", "summary", "review", "breakthrough"], rows)


def _nuggets(run: Run) -> Table:
    rows: list[list[object]] = []
    for c in run.clusters:
        rows += [[c.number, c.label, "keyword", rank, word, None] for rank, word in enumerate(c.keywords, 1)]
        for kind, pages in c.page_nuggets.items():
            rows += [[c.number, c.label, kind, rank, page.title, page.url] for rank, page in enumerate(pages, 1)]
    return Table(["cluster", "label", "kind", "rank", "text", "url"], rows)
