"""Which files an output may go to."""

import re
from collections.abc import Iterable
from html import unescape
from itertools import count
from pathlib import Path

from hypergraph.errors import InputError
from hypergraph.model.results import Run
from hypergraph.parsing.sniffing import is_html_file
from hypergraph.parsing.urls import path_of

_SUFFIXES = {  # the first is the usual one
    "report": (".html", ".htm"),
    "jsonl": (".jsonl", ".ndjson", ".jl"),
    "csv": (".csv",),
    "gexf": (".gexf", ".xml"),
    "graphml": (".graphml", ".xml"),
    "bloom": (".json",),
    "dump": (".dump", ".backup"),
    "browser": ("",),
}
_OF_OTHER_PROGRAMS = (
    ".bib .bz2 .doc .docx .jpg .md .ods .parquet .pdf .png .ris .svg .tar .tsv .warc .xls .xlsx .xz .yaml .zip .zst"
)
_FORMATS = {suffix for suffixes in _SUFFIXES.values() for suffix in suffixes if suffix} | {
    *_OF_OTHER_PROGRAMS.split(),
    ".gz",
}
_REPORT = re.compile(r'content="Hypergraph report".*?<title>(.*?) · Hypergraph</title>', re.DOTALL)


def check_suffix(path: Path, kind: str) -> None:
    """A suffix that names no format is the user's business."""
    name = path.name.lower()
    suffix = Path(name if kind in ("dump", "browser") else name.removesuffix(".gz")).suffix
    if suffix in _FORMATS and suffix not in _SUFFIXES[kind]:
        usual = f"Name a file that ends in {_SUFFIXES[kind][0]}" if _SUFFIXES[kind][0] else "Name a folder"
        other = "" if kind in ("report", "dump") else ", or choose another --format"
        raise InputError(f"Cannot write {path}: {suffix} names another format than {kind}. {usual}{other}.")


def check_not_input(path: Path, inputs: Iterable[str]) -> None:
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


def report_path(run: Run) -> Path:
    """A name in the working folder that no other file has, but an earlier report of the same thing."""
    stem = "hypergraph-" + re.sub(r"[^\w.-]+", "-", run.collection)[:60] + (f"-run-{run.id}" if run.part else "")
    paths = (Path(f"{stem}.html" if number == 1 else f"{stem}-{number}.html") for number in count(1))
    return next(path for path in paths if not path.exists() or _collection_reported(path) == run.collection)


def _is_page(path: Path) -> bool:
    return is_html_file(path) and _collection_reported(path) is None


def _collection_reported(path: Path) -> str | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        found = _REPORT.search(file.read(4096).decode(errors="replace"))
    return unescape(found[1]) if found else None
