"""Which files an output may go to."""

import re
from collections.abc import Iterable
from html import unescape
from itertools import count
from pathlib import Path

from hypergraph.errors import InputError, file_errors
from hypergraph.model.outputs import check_place, check_suffix
from hypergraph.model.report import Report
from hypergraph.parsing.urls import path_of
from hypergraph.reporting.output import Output
lazy from hypergraph.parsing.formats import is_page_file  # it loads the parsers

_REPORT = re.compile(r'content="Hypergraph report".*?<title>(.*?) · Hypergraph</title>', re.DOTALL)


def check_output(output: Output, kind: str, inputs: Iterable[str] = ()) -> None:
    """Refuse a file that is named for another format, or that is among the `inputs`."""
    if isinstance(output, str | Path):
        check_suffix(Path(output), kind)
        _check_not_input(Path(output), inputs)


def _check_not_input(path: Path, inputs: Iterable[str]) -> None:
    """`inputs` are the URLs of the files and folders that the collection was imported from."""
    if not path.is_file():
        return
    for place in filter(None, map(path_of, inputs)):
        is_the_file = place.is_file() and place.samefile(path)
        is_in_the_folder = place.is_dir() and any(
            name.is_relative_to(place) for name in (path.resolve(), path.absolute())
        )
        if is_the_file or (is_in_the_folder and _is_page(path)):
            raise InputError(f"Cannot write {path}: the collection was imported from it. Choose another name.")


@file_errors()
def check_report_path(path: Path, sources: Iterable[str | Path]) -> None:
    """Before the `sources` are read, so that a bad name costs no crawl."""
    check_place(path)
    check_output(path, "report", [Path(source).resolve().as_uri() for source in sources])


@file_errors()
def report_path(report: Report) -> Path:
    """A name in the working folder that no other file has, but an earlier report of the same thing."""
    stem = (
        "hypergraph-" + re.sub(r"[^\w.-]+", "-", report.collection)[:60] + (f"-run-{report.run}" if report.part else "")
    )
    paths = (Path(f"{stem}.html" if number == 1 else f"{stem}-{number}.html") for number in count(1))
    return next(path for path in paths if not path.exists() or _collection_reported(path) == report.collection)


def _is_page(path: Path) -> bool:
    return is_page_file(path) and _collection_reported(path) is None


def _collection_reported(path: Path) -> str | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        found = _REPORT.search(file.read(4096).decode(errors="replace"))
    return unescape(found[1]) if found else None
