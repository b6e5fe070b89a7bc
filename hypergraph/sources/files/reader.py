"""What a reader is given, and what it gives back."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Protocol

from hypergraph.model.crawling import CrawlOptions
from hypergraph.model.records import Document, Record
from hypergraph.sources.files.folder import Folder
from hypergraph.sources.files.opening import opened
from hypergraph.sources.seeds import Seeds

_HEAD_BYTES = 1024


@dataclass(frozen=True)
class Input:
    """A file or a folder that the user named, with the options that say how to read it."""

    path: Path
    base_url: str | None
    options: CrawlOptions

    @property
    def name(self) -> str:
        """In lower case, and without `.gz`."""
        return self.path.name.lower().removesuffix(".gz")

    @cached_property
    def head(self) -> bytes:
        """A file's first bytes, unpacked if it is gzipped. A folder has none."""
        if self.path.is_dir():
            return b""
        with opened(self.path) as file:
            return file.read1(_HEAD_BYTES)

    @cached_property
    def beginning(self) -> str:
        """The head as text, without leading space. Unless it declares UTF-16, UTF-32 or a BOM, it is read as Latin-1."""
        encoding = json.detect_encoding(self.head)
        return self.head.decode("latin-1" if encoding == "utf-8" else encoding, "ignore").lstrip()


@dataclass(frozen=True)
class Pages:
    """A Document for each page of a file, and a Skip for each bad entry. `records` may be a generator."""

    records: Iterable[Document | Record]
    size: int | None = None  # their number, if it is known

    def __iter__(self) -> Iterator[Document | Record]:
        return iter(self.records)


@dataclass(frozen=True)
class PageFile:
    """A file that is one page. Its URL depends on which others are named with it."""

    path: Path


type Source = Pages | PageFile | Folder | Seeds


class Reader(Protocol):
    """A module with these two functions."""

    def accepts(self, file: Input, /) -> bool:
        """Judge by its name or its beginning, and read no further."""

    def read(self, file: Input, /) -> Sequence[Source]:
        """Raise InputError for a bad file. Nothing has been stored yet, so check here all that you can."""
