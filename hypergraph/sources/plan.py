"""From what the user named to the sources to read. Bad input is found here, before the database is touched."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

import ada_url

from hypergraph.errors import InputError
from hypergraph.parsing.urls import address_of, is_web, without_credentials
from hypergraph.records import Address, Document, Listing, Record, Skip
from hypergraph.sources.folder import HTML_SUFFIXES, Folder
from hypergraph.sources.jsonl import JsonLines


class FileSource(Protocol):
    @property
    def size(self) -> int | None:
        """The number of pages, if it is known."""

    def __iter__(self) -> Iterator[Document | Record]: ...


@dataclass
class Seeds:
    """URLs to fetch. `named` are those that the user gave, as opposed to a stranger, with their credentials."""

    pages: list[tuple[Address, Listing]] = field(default_factory=list)
    named: list[str] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)
    follow: bool = True

    def __bool__(self) -> bool:
        return bool(self.pages or self.skipped)


@dataclass(frozen=True)
class Plan:
    files: list[FileSource]
    seeds: Seeds
    name: str  # for the collection, unless the user gives one
    source: str

    @property
    def size(self) -> int | None:
        sizes = [source.size for source in self.files]
        return None if None in sizes else sum(filter(None, sizes))


def plan(sources: Sequence[str | Path], base_url: str | None = None) -> Plan:
    if not sources:
        raise InputError("Name at least one URL, folder or file.")
    files: list[FileSource] = []
    seeds = Seeds()
    names = []
    for source in sources:
        if isinstance(source, str) and is_web(source):
            address = seed_address(source)
            seeds.pages.append((address, Listing()))
            seeds.named.append(source)
            names.append((ada_url.URL(source).hostname, address.url))
        else:
            path = Path(source).expanduser()
            files += _read(path, base_url)
            whole = path.resolve()
            names.append((whole.name if path.is_dir() else whole.name.partition(".")[0], whole.as_uri()))
    return Plan(files, seeds, names[0][0], names[0][1])


def seed_address(url: str) -> Address:
    try:
        return address_of(ada_url.normalize_url(url).partition("#")[0])
    except ValueError:
        shown = without_credentials(url).rpartition("@")[2][:200]
        raise InputError(f"{shown} is not a valid URL. One looks like https://example.org/docs/.") from None


def _read(path: Path, base_url: str | None) -> Sequence[FileSource]:
    if path.is_dir():
        return Folder.sites_in(path, base_url)
    if not path.is_file():
        cause = "is not a regular file" if path.exists() else "does not exist"
        shown = str(path).rpartition("@")[2] if ":" in str(path) else path
        raise InputError(f"{shown} {cause}. Name a folder, a file, or a URL that starts with https:// or http://.")
    if path.name.lower().endswith(HTML_SUFFIXES):
        return [Folder(path.parent, base_url, only=path)]
    return [JsonLines(path)]
