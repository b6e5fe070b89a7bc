"""The report that a run keeps."""

from more_itertools import first

from hypergraph.graph.database import Database
from hypergraph.model.report import VERSION, Report


def save_report(database: Database, report: Report) -> None:
    pages = len(report.pages.leaves) + len(report.pages.reasons_aside)
    database.execute("reports/save", run=report.run, version=VERSION, pages=pages, packed=report.packed())


def stored_report(database: Database, run_id: int) -> Report | None:
    """None if there is none, or if pages have been assigned to the run since."""
    packed = first(database.values(bytes, "reports/read", run=run_id, version=VERSION), None)
    return Report.unpacked(packed) if packed else None


def labels_of(database: Database, run_id: int) -> dict[str, str]:
    """Of the run's topics as they are today, by path."""
    return dict(database.values(list[tuple[str, str]], "reports/labels", run=run_id)[0])


def telling_words(database: Database, run_id: int, count: int) -> dict[str, list[str]]:
    """By a member's URL, those that count most for its cluster."""
    return dict(database.values(list[tuple[str, list[str]]], "reports/words", run=run_id, count=count)[0])
