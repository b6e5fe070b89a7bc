"""A run as a table of its pages, its clusters, its topics at every level, or its nuggets."""

from collections.abc import Mapping

from hypergraph.graph.database import Database
from hypergraph.graph.runs import set_aside
from hypergraph.model.options import CsvTable
from hypergraph.model.results import Table
from hypergraph.model.runs import Cluster, Run

_CARD = ["label", "size", "keywords", "summary", "review", "breakthrough", "start", "start_reason"]


def table_of(database: Database, run: Run, kind: CsvTable) -> Table:
    if kind == "pages":
        return _pages(run, {page.url: page.title for page in set_aside(database, run.id)})
    return {"clusters": _clusters, "topics": _topics, "nuggets": _nuggets}[kind](run)


def _pages(run: Run, titles: Mapping[str, str]) -> Table:
    """`titles` are those of the pages that were set aside, by URL."""
    subtopics = run.narrowest_subtopics
    rows: list[list[object]] = []
    for cluster in run.clusters:
        for m in cluster.members:
            leaf = subtopics.get(m.url)
            fit = [cluster.number, cluster.label, m.similarity, m.rank, m.poor_fit, m.duplicate_of]
            rows.append([m.url, m.title, *fit, None, leaf and leaf.path, leaf and leaf.label])
    rows += [[url, titles.get(url), *[None] * 6, reason, None, None] for url, reason in run.unclustered.items()]
    columns = "url title cluster label similarity rank poor_fit duplicate_of set_aside subtopic subtopic_label"
    return Table(columns.split(), rows)


def _clusters(run: Run) -> Table:
    return Table(["cluster", *_CARD], [[cluster.number, *_card(cluster)] for cluster in run.clusters])


def _topics(run: Run) -> Table:
    """A spreadsheet would read the path 3.10 as the number 3.1, so `id` and `parent_id` give the tree too."""
    parents = {child.path: topic.id for topic in run.topics for child in topic.children}
    rows = [[topic.path, topic.id, parents.get(topic.path), *_card(topic)] for topic in run.topics]
    return Table(["path", "id", "parent_id", *_CARD], rows)


def _card(topic: Cluster) -> list[object]:
    pages = topic.summary, topic.review, topic.breakthrough, topic.start
    return [topic.label, topic.size, topic.keywords, *(page and page.url for page in pages), topic.start_reason]


def _nuggets(run: Run) -> Table:
    rows: list[list[object]] = []
    for c in run.clusters:
        rows += [[c.number, c.label, "keyword", rank, word, None] for rank, word in enumerate(c.keywords, 1)]
        for kind, pages in c.page_nuggets.items():
            rows += [[c.number, c.label, kind, rank, page.title, page.url] for rank, page in enumerate(pages, 1)]
    return Table(["cluster", "label", "kind", "rank", "text", "url"], rows)
