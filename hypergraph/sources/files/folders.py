"""What a folder holds: a site, notes, or else exports and web archives."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import filterfalse, islice
from pathlib import Path

from hypergraph.errors import InputError
from hypergraph.model.records import Remark, Skip
from hypergraph.sources.files import warc
from hypergraph.sources.files.folder import Folder, is_hidden, is_own_report
from hypergraph.sources.files.mirrors import sites_in
from hypergraph.sources.files.opening import COMPRESSED
from hypergraph.sources.files.reader import Input, Pages, Reader, Source
from hypergraph.sources.literature.formats import EXPORTS
from hypergraph.sources.notes.vault import Vault

_IN_A_FOLDER: list[Reader] = [warc, *EXPORTS]
_DATA = (".ris", ".bib", ".nbib", ".csv", ".txt", ".json", ".warc", ".wacz", *COMPRESSED)


def accepts(file: Input) -> bool:
    return file.path.is_dir()


def read(file: Input) -> Sequence[Source]:
    """The sources of a site have a few templates in HTML, and a folder of exports may have a README."""
    site, vault = Folder(file.path, file.base_url, place=file.shown), Vault(file.path, file.base_url, place=file.shown)
    pages = len(list(islice(filterfalse(is_own_report, site.files), vault.size + 1)))
    if pages and pages >= vault.size and not vault.is_marked:
        return [*([site] if file.base_url else sites_in(site)), _passed_over(file)]
    if vault.size > 1 or (vault.size and vault.is_marked):
        return [vault, _passed_over(file)]
    readers = [(inside, _reader_for(inside)) for inside in _files_in(file) if not is_own_report(inside.path)]
    sources = [source for inside, reader in readers if reader for source in reader.read(inside)]
    others = [
        Skip("", "a file that is neither an export of literature nor a web archive")
        for _, reader in readers
        if not reader
    ]
    if not (sources or vault.size):
        raise InputError(
            f"{file.shown} has no HTML files, notes, exports of literature or web archives. Name any other file itself."
        )
    return [*sources, Pages(others, 0)] if sources else [vault]


def _reader_for(file: Input) -> Reader | None:
    return next((reader for reader in _IN_A_FOLDER if reader.accepts(file)), None)


def _passed_over(folder: Input) -> Pages:
    """A remark on each export or archive that lies beside a folder's pages or notes."""
    remarks = []
    for path in sorted(folder.path.iterdir()):
        with suppress(InputError):
            if path.name.lower().endswith(_DATA) and path.is_file() and _reader_for(replace(folder, path=path)):
                remarks.append(
                    Remark(f"{path.name} was not read, as it lies among pages or notes. Name it to import it.")
                )
    return Pages(remarks, 0)


def _files_in(folder: Input) -> Iterator[Input]:
    for parent, subfolders, names in os.walk(folder.path):
        subfolders[:] = sorted(filterfalse(is_hidden, subfolders))
        for path in (Path(parent, name) for name in sorted(names) if not name.startswith(".")):
            if path.is_file():
                yield replace(folder, path=path, shown=folder.shown / path.relative_to(folder.path))
