"""Which suffixes name which of the formats that Hypergraph writes."""

from pathlib import Path

from hypergraph.errors import InputError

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


def check_suffix(path: Path, kind: str) -> None:
    """A suffix that names no format is the user's business."""
    name = path.name.lower()
    suffix = Path(name if kind in ("dump", "browser") else name.removesuffix(".gz")).suffix
    if suffix in _FORMATS and suffix not in _SUFFIXES[kind]:
        usual = f"Name a file that ends in {_SUFFIXES[kind][0]}" if _SUFFIXES[kind][0] else "Name a folder"
        other = "" if kind in ("report", "dump") else ", or choose another --format"
        raise InputError(f"Cannot write {path}: {suffix} names another format than {kind}. {usual}{other}.")
