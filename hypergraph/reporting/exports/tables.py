"""Tables for spreadsheets."""

import csv
import json
from collections.abc import Mapping
from typing import TextIO

from hypergraph.model.options import CsvTable
from hypergraph.model.results import Run, Table


def write_csv(table: Table, file: TextIO) -> None:
    csv.writer(file).writerows([map(_cell, row) for row in (table.columns, *table.rows)])


def _cell(value: object) -> object:
    """A spreadsheet runs text that begins like a formula, unless an apostrophe comes first."""
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = ", ".join(value)
    elif isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False, default=str)
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")) else value


def table_of(run: Run, kind: CsvTable, titles: Mapping[str, str]) -> Table:
    """`titles` are those of the pages that were set aside, by URL."""
    return _pages(run, titles) if kind == "pages" else _clusters(run) if kind == "clusters" else _nuggets(run)


def _pages(run: Run, titles: Mapping[str, str]) -> Table:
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
