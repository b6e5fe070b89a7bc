"""Choosing what each export format needs from the graph, and handing it to its writer."""

from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from hypergraph.errors import InputError
from hypergraph.graph import collections, runs
from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.graph.pages import whole_pages
from hypergraph.model.options import FINDING_KINDS, CsvTable
from hypergraph.model.results import Run
from hypergraph.reporting.destinations import check_not_input, check_suffix
from hypergraph.reporting.exports import tables
from hypergraph.reporting.output import text_output

if TYPE_CHECKING:
    import networkx

Output = str | Path | TextIO


def check_output(output: Output, kind: str, collection: Collection | None) -> None:
    """Refuse a file that is named for another format, or that the collection was imported from."""
    if isinstance(output, str | Path):
        check_suffix(Path(output), kind)
        check_not_input(Path(output), collection.inputs if collection else [])


def export_pages(database: Database, collection: Collection, output: Output) -> None:
    from hypergraph.reporting.exports.jsonl import write_jsonl

    with text_output(output) as file:
        write_jsonl(whole_pages(database, collection), file)


def export_table(database: Database, run: Run, table: CsvTable, output: Output) -> None:
    titles = {page.url: page.title for page in runs.set_aside(database, run.id)}
    with text_output(output) as file:
        tables.write_csv(tables.table_of(run, table, titles), file)


def export_network(graph: "networkx.Graph[str]", kind: str, output: Output) -> None:
    from hypergraph.reporting.exports.gephi import write_network

    with text_output(output) as file:
        write_network(graph, kind, file)


def export_bloom(output: Output) -> None:
    from hypergraph.reporting.neo4j.bloom import write_perspective

    with text_output(output) as file:
        write_perspective(file)


def export_browser(output: Output) -> None:
    from hypergraph.reporting.neo4j.browser import write_browser_files

    if not isinstance(output, str | Path):
        raise InputError("Neo4j Browser takes several files, so name a folder for them.")
    write_browser_files(Path(output))


def export_report(database: Database, run: Run, output: Output) -> None:
    from hypergraph.audit.context import Audit
    from hypergraph.reporting.report.page import LISTED_FINDINGS, LISTED_LINKS, write_report

    with text_output(output) as file:
        audit = Audit(database, run, LISTED_FINDINGS + 1)
        links = database.read("browse/cluster_links", collection=None, run=run.id, limit=LISTED_LINKS + 1)
        runners_up = {url: fit.runner_up for url, fit in audit.fits.items()}
        findings = {kind: audit.findings(kind) for kind in FINDING_KINDS}
        write_report(run, runners_up, links, findings, collections.find(database, run.collection).source, file)
