"""From what the user named to the sources to read. Bad input is found here, before the database is touched."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

import ada_url

from hypergraph.errors import InputError
from hypergraph.parsing.urls import address_of, is_web, without_credentials
from hypergraph.records import Address, Document, Listing, Record, Skip
from hypergraph.sources.files import opened
from hypergraph.sources.folder import HTML_SUFFIXES, Folder
from hypergraph.sources.jsonl import JsonLines
from hypergraph.sources.lists import read_list
from hypergraph.sources.web.options import CrawlOptions


class FileSource(Protocol):
    @property
    def size(self) -> int | None:
        """The number of pages, if it is known."""

    def __iter__(self) -> Iterator[Document | Record]: ...


@dataclass
class Seeds:
    """URLs to fetch. `named` are those that the user gave, as opposed to a stranger, with their credentials."""

    follow: bool
    pages: list[tuple[Address, Listing]] = field(default_factory=list)
    named: list[str] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)

    def add(self, listed: Iterable[tuple[str, str | None]], *, named: bool) -> "Seeds":
        """Add URLs with their labels. One that cannot be fetched is counted, and costs no other."""
        for url, label in listed:
            try:
                self.pages.append((seed_address(url), Listing(label)))
                self.named += [url] * named
            except InputError:
                self.skipped.append(Skip("", "not an http or https URL"))
        return self


@dataclass(frozen=True)
class Plan:
    files: list[FileSource]
    crawls: list[Seeds]
    name: str  # for the collection, unless the user gives one
    source: str

    @property
    def size(self) -> int | None:
        sizes = [source.size for source in self.files]
        return None if None in sizes else sum(filter(None, sizes))


def plan(sources: Sequence[str | Path], base_url: str | None, options: CrawlOptions) -> Plan:
    if not sources:
        raise InputError("Name at least one URL, folder or file.")
    urls = [source for source in sources if isinstance(source, str) and is_web(source)]
    paths = [Path(source).expanduser() for source in sources if source not in urls]
    crawls = [Seeds(True, [(seed_address(url), Listing()) for url in urls], urls)] if urls else []
    files: list[FileSource] = []
    pages: list[Path] = []
    for path in paths:
        found = _read(path, base_url, options)
        if isinstance(found, Seeds):
            crawls.append(found)
        elif isinstance(found, Path):
            pages.append(found)
        else:
            files += found
    files += Folder.of_files(pages, base_url)
    if options.headers and len({ada_url.URL(url).host for seeds in crawls for url in seeds.named}) > 1:
        raise InputError(
            "A header or cookie is meant for one host, and these URLs have several. Fetch each host by itself."
        )
    if sources[0] in urls:
        return Plan(files, crawls, ada_url.URL(urls[0]).hostname, seed_address(urls[0]).url)
    first = paths[0].resolve()
    return Plan(files, crawls, first.name if first.is_dir() else first.name.partition(".")[0], first.as_uri())


def seed_address(url: str) -> Address:
    if is_web(url) and ada_url.check_url(url):
        try:
            return address_of(ada_url.normalize_url(url).partition("#")[0])
        except ValueError as error:
            raise InputError(f"That is a {error}.") from None
    shown = without_credentials(url).rpartition("@")[2][:200]
    raise InputError(f"{shown} is not a valid URL. One looks like https://example.org/docs/.")


def _read(path: Path, base_url: str | None, options: CrawlOptions) -> Sequence[FileSource] | Seeds | Path:
    """A file is known by how it begins, as its name may say anything. A single page comes back as its path."""
    if path.is_dir():
        return Folder.sites_in(path, base_url)
    if not path.is_file():
        cause = "is not a regular file" if path.exists() else "does not exist"
        shown = str(path).rpartition("@")[2] if ":" in str(path) else path
        raise InputError(f"{shown} {cause}. Name a folder, a file, or a URL that starts with https:// or http://.")
    with opened(path) as file:
        head = file.read1(1024)  # type: ignore[attr-defined]
    start = head.decode(json.detect_encoding(head), "ignore").lstrip()
    if start.startswith("WARC/") or path.name.lower().endswith((".warc", ".warc.gz")):
        from hypergraph.sources.warc import Warc

        return [Warc(path)]
    is_dmoz = start.startswith("<") and "<RDF" in start
    if is_dmoz or head[257:262] == b"ustar" or path.name.endswith("-c.tsv"):
        from hypergraph.sources.directories import choose_listings, curlie_listings, dmoz_listings

        chosen = choose_listings(path, dmoz_listings if is_dmoz else curlie_listings, options)
        return Seeds(options.follow_lists).add(chosen.items(), named=False)
    if path.name.lower().endswith(HTML_SUFFIXES):
        return path
    if start.startswith(("{", "[")) or re.search(r"\.(?:nd)?jsonl?(?:\.gz)?$", path.name.lower()):
        return [JsonLines(path)]
    return Seeds(options.follow_lists).add(((entry.url, entry.label) for entry in read_list(path)), named=True)
