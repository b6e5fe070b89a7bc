"""The table of the kinds of file that Hypergraph reads."""

from collections.abc import Sequence

from hypergraph.errors import InputError, is_missing
from hypergraph.sources.files import directories, folders, jsonl, single_pages, url_lists, warc, zips
from hypergraph.sources.files.reader import Input, Reader, Source
from hypergraph.sources.files.unreadable import unreadable_kind
from hypergraph.sources.literature.formats import EXPORTS

READERS: list[Reader] = [folders, warc, zips, directories, single_pages, *EXPORTS, jsonl]
"""The first that accepts a file reads it. `jsonl` takes whatever begins like JSON, so it stays last."""


def read_file(file: Input) -> Sequence[Source]:
    path = file.path
    if not (path.is_dir() or path.is_file()):
        cause = "does not exist" if is_missing(path) else "is not a regular file"
        shown = str(path).rpartition("@")[2].partition("?")[0] if ":" in str(path) else path
        raise InputError(f"{shown} {cause}. Name a folder, a file, or a URL that starts with https:// or http://.")
    for reader in READERS:
        if reader.accepts(file):
            return reader.read(file)
    if not file.head:
        raise InputError(f"{path} is empty, so it holds no URLs or pages. Save or export it again.")
    if kind := unreadable_kind(file):
        raise InputError(f"{path} is {kind.name}, which Hypergraph does not read. {kind.way_out}")
    return url_lists.read(file)  # a list has no mark to know it by, so it is read whole, and refused if it is none
