"""Handing each export format to its writer. A writer is imported only when it is needed."""

from dataclasses import dataclass
from pathlib import Path

from hypergraph.errors import InputError
from hypergraph.graph import collections, runs
from hypergraph.graph.database import Database
from hypergraph.model.options import STRONGEST, CsvTable, Format, Network, check_choice
from hypergraph.reporting.destinations import check_output
from hypergraph.reporting.exports.jsonl import write_jsonl
from hypergraph.reporting.exports.spreadsheets import write_csv
from hypergraph.reporting.exports.tables import table_of
from hypergraph.reporting.output import Output, text_output
lazy from hypergraph.reporting.exports import gephi, index_notes, networks, reading_lists
lazy from hypergraph.reporting.neo4j import bloom, browser


@dataclass(frozen=True)
class Export:
    """As `Hypergraph.export` describes them."""

    kind: Format
    table: CsvTable
    ties: Network
    strongest: int
    topic: int | str | None

    def __post_init__(self) -> None:
        check_choice("format", self.kind, Format)
        check_choice("table", self.table, CsvTable)
        if self.table != "pages" and self.kind != "csv":
            raise InputError(f"--table chooses the rows of a CSV file, and this is {self.kind}. Add --format csv.")
        if self.ties != "links" and not self.is_network:
            raise InputError(
                f"--ties chooses the edges of a network, and this is {self.kind}. Add --format gexf or graphml."
            )
        if self.strongest != STRONGEST and self.ties == "links":
            raise InputError("--strongest limits co-citation or coupling pairs. Add --ties cocitation or coupling.")
        if self.topic is not None and self.kind not in ("ris", "bibtex", "notes"):
            raise InputError(
                f"--topic is for a reading list or notes, and this is {self.kind}. Add --format ris, bibtex or notes."
            )

    @property
    def is_network(self) -> bool:
        return self.kind in ("gexf", "graphml")

    @property
    def is_set_up(self) -> bool:
        """Whether it sets up another program, and so holds no data."""
        return self.kind in ("bloom", "browser")

    def write_set_up(self, output: Output) -> None:
        check_output(output, self.kind)
        if self.kind == "bloom":
            with text_output(output) as file:
                bloom.write_perspective(file)
        elif isinstance(output, str | Path):
            browser.write_browser_files(Path(output))
        else:
            raise InputError("Neo4j Browser takes several files, so name a folder for them.")

    def write_data(self, output: Output, database: Database, name: str | None, run_id: int | None) -> None:
        collection = collections.find(database, runs.collection_name(database, name, run_id))
        check_output(output, self.kind, collection.inputs)
        if self.kind == "jsonl":
            with text_output(output) as file:
                write_jsonl(database, collection, file)
            return
        run = runs.load_run(database, name, run_id)
        topics = run.clusters if self.topic is None else [run.cluster(self.topic)]
        if self.kind == "notes":
            if not isinstance(output, str | Path):
                raise InputError("There is a note for each topic, so name a folder for them with -o.")
            index_notes.write_index_notes(run, topics, Path(output), is_whole=self.topic is None)
            return
        with text_output(output) as file:
            if self.kind == "csv":
                write_csv(table_of(database, run, self.table), file)
            elif self.is_network:
                gephi.write_network(networks.network(database, run, self.ties, self.strongest), self.kind, file)
            else:
                readings = reading_lists.readings(database, collection, run, topics)
                file.write(reading_lists.as_ris(readings) if self.kind == "ris" else reading_lists.as_bibtex(readings))
