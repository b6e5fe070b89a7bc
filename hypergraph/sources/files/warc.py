"""WARC and WET files, plain or compressed, and the WACZ files that hold them."""

import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from io import BufferedIOBase
from typing import cast

from hypergraph.errors import InputError
from hypergraph.sources.archives.captures import Archive
from hypergraph.sources.files.opening import opened, unpacked
from hypergraph.sources.files.reader import Input


def accepts(file: Input) -> bool:
    return file.name.endswith((".warc", ".wet", ".wacz")) or file.beginning.startswith("WARC/")


def read(file: Input) -> list[Archive]:
    if not file.name.endswith(".wacz"):
        return [Archive(file.path.name, partial(opened, file.path))]
    try:
        package = file.scratch.enter_context(zipfile.ZipFile(file.path))
    except zipfile.BadZipFile as error:
        raise InputError(f"{file.shown} is cut short or damaged ({error}). Download it again.") from error
    names = sorted(name for name in package.namelist() if name.endswith((".warc", ".warc.gz")))
    if not names:
        raise InputError(f"{file.shown} holds no WARC file. Name the WACZ files in it, if it is a bundle of them.")
    return [Archive(f"{name} in {file.path.name}", partial(_member, package, name)) for name in names]


@contextmanager
def _member(package: zipfile.ZipFile, name: str) -> Iterator[BufferedIOBase]:
    with package.open(name) as member:
        yield unpacked(cast("BufferedIOBase", member))
