"""Which paths a file may be written to."""

import os
from pathlib import Path

from hypergraph.errors import InputError

_SUFFIXES = {  # the first is the usual one
    "report": (".html", ".htm"),
    "jsonl": (".jsonl", ".ndjson", ".jl"),
    "csv": (".csv",),
    "gexf": (".gexf", ".xml"),
    "graphml": (".graphml", ".xml"),
    "ris": (".ris",),
    "bibtex": (".bib", ".bibtex"),
    "notes": ("",),
    "bloom": (".json",),
    "dump": (".dump", ".backup"),
    "browser": ("",),
}


_OF_OTHER_PROGRAMS = (
    ".bz2 .doc .docx .jpg .md .ods .parquet .pdf .png .svg .tar .tsv .warc .xls .xlsx .xz .yaml .zip .zst"
)


_FORMATS = {suffix for suffixes in _SUFFIXES.values() for suffix in suffixes if suffix} | {
    *_OF_OTHER_PROGRAMS.split(),
    ".gz",
}


def suffix_of(path: Path) -> str:
    """In lower case, and before any `.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def format_named_by(path: Path) -> str | None:
    """The export whose usual suffix it has, if no other has that."""
    return next(
        (kind for kind in ("csv", "gexf", "graphml", "ris", "bibtex") if suffix_of(path) == _SUFFIXES[kind][0]), None
    )


def check_place(path: Path) -> None:
    if path.is_dir():
        raise InputError(f"Cannot write {path}: it is a folder. Name a file in a folder that exists.")
    if "\0" in str(path):
        raise InputError("A file's name cannot hold a NUL character.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}. Name a file in a folder that exists.")
    if path.exists() and not os.access(path, os.W_OK):
        raise InputError(f"Cannot write {path}: it is write-protected. Choose another name.")


def check_suffix(path: Path, kind: str) -> None:
    """A suffix that names no format is the user's business."""
    suffix = path.suffix.lower() if kind in ("dump", "browser", "notes") else suffix_of(path)
    if suffix in _FORMATS and suffix not in _SUFFIXES[kind]:
        usual = f"Name a file that ends in {_SUFFIXES[kind][0]}" if _SUFFIXES[kind][0] else "Name a folder"
        other = "" if kind in ("report", "dump") else ", or choose another --format"
        raise InputError(f"Cannot write {path}: {suffix} names another format than {kind}. {usual}{other}.")
