"""What a reader is given, and what it gives back."""

import json
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Protocol

from hypergraph.model.crawling import CrawlOptions
from hypergraph.model.records import Document, Record
from hypergraph.sources.archives.captures import Archive
from hypergraph.sources.files.folder import Folder
from hypergraph.sources.files.opening import COMPRESSED, head_of
from hypergraph.sources.literature.record import Export
from hypergraph.sources.seeds import Seeds


@dataclass(frozen=True)
class Input:
    """A file or a folder that the user named, with the options that say how to read it."""

    path: Path
    shown: Path  # another than `path` for what was unpacked from a zip file
    base_url: str | None
    options: CrawlOptions
    scratch: ExitStack  # is closed when the import ends
    executor: Executor | None  # for work that would otherwise go to local processes

    @property
    def name(self) -> str:
        """In lower case, and without a suffix such as `.gz`."""
        return (self.path.stem if self.path.suffix.lower() in COMPRESSED else self.path.name).lower()

    @cached_property
    def head(self) -> bytes:
        """A file's first bytes, unpacked if it is compressed. A folder has none."""
        return b"" if self.path.is_dir() else head_of(self.path)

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


type Source = Pages | PageFile | Folder | Seeds | Archive | Export


class Reader(Protocol):
    """A module or an object with these two functions."""

    def accepts(self, file: Input, /) -> bool:
        """Judge by its name or its beginning, and read no further."""

    def read(self, file: Input, /) -> Sequence[Source]:
        """Raise InputError for a bad file. Nothing has been stored yet, so check here all that you can."""
