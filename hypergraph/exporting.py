"""Choosing what each export format needs from the graph, and handing it to its writer."""

from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from hypergraph.errors import InputError
from hypergraph.graph import collections, runs
from hypergraph.graph.database import Database
from hypergraph.graph.pages import whole_pages
from hypergraph.options import FINDING_KINDS, CsvTable
from hypergraph.reporting import tables
from hypergraph.reporting.output import text_output
from hypergraph.results import Run

if TYPE_CHECKING:
    import networkx

Output = str | Path | TextIO

_REPORTED_FINDINGS = 50


def export_pages(database: Database, collection: str | None, output: Output) -> None:
    from hypergraph.reporting.jsonl import write_jsonl

    name = collections.existing(database, collection)
    with text_output(output) as file:
        write_jsonl(whole_pages(database, name), file)


def export_table(run: Run, table: CsvTable, output: Output) -> None:
    with text_output(output) as file:
        tables.write_csv(tables.TABLES[table](run), file)


def export_network(graph: "networkx.Graph[str]", kind: str, output: Output) -> None:
    from hypergraph.reporting.gephi import write_network

    with text_output(output) as file:
        write_network(graph, kind, file)


def export_bloom(output: Output) -> None:
    from hypergraph.reporting.bloom import write_perspective

    with text_output(output) as file:
        write_perspective(file)


def export_browser(output: Output) -> None:
    from hypergraph.reporting.browser import write_browser_files

    if not isinstance(output, str | Path):
        raise InputError("Neo4j Browser takes several files, so name a folder for them.")
    write_browser_files(Path(output))


def export_report(database: Database, run: Run, output: Output) -> None:
    from hypergraph.auditing import Audit
    from hypergraph.reporting.report import write_report

    with text_output(output) as file:
        audit = Audit(database, run, _REPORTED_FINDINGS)
        links = database.read("browse/cluster_links", collection=None, run=run.id, limit=300)
        runners_up = {url: fit.runner_up for url, fit in runs.stored_fits(database, run.id).items()}
        write_report(run, runners_up, links, {kind: audit.findings(kind) for kind in FINDING_KINDS}, file)
