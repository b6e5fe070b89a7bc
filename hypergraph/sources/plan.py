"""From what the user named to the sources to read. Bad input is found here, before the database is touched."""

import json
import logging
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import ada_url

from hypergraph.errors import InputError
from hypergraph.model.crawling import CrawlOptions
from hypergraph.model.records import Document, Record
from hypergraph.parsing.sniffing import HTML_SUFFIXES
from hypergraph.parsing.urls import is_web
from hypergraph.sources.files.folder import Folder
from hypergraph.sources.files.jsonl import JsonLines
from hypergraph.sources.files.lists import read_url_list
from hypergraph.sources.files.opening import opened
from hypergraph.sources.files.unreadable import refuse_if_unreadable
from hypergraph.sources.seeds import Seeds

_HTML_START = re.compile(
    r"(?:<\?xml[^>]*>\s*|<!--.*?-->\s*)*<(?:!doctype html|html|head|body)\b", re.IGNORECASE | re.DOTALL
)

_log = logging.getLogger("hypergraph")


class FileSource(Protocol):
    @property
    def size(self) -> int | None:
        """The number of pages, if it is known."""

    def __iter__(self) -> Iterator[Document | Record]: ...


@dataclass(frozen=True)
class Plan:
    files: list[FileSource]
    crawls: list[Seeds]
    options: CrawlOptions
    name: str  # for the collection, unless the user gives one
    source: str
    inputs: list[str]  # the files and folders, as URLs

    @property
    def size(self) -> int | None:
        sizes = [source.size for source in self.files]
        return None if None in sizes else sum(filter(None, sizes))

    @property
    def folders(self) -> list[Folder]:
        """Those that are imported whole."""
        return [source for source in self.files if isinstance(source, Folder) and source.identity]


def plan(sources: Sequence[str | Path], base_url: str | None, options: CrawlOptions) -> Plan:
    if not sources:
        raise InputError("Name at least one URL, folder or file.")
    urls = [source for source in sources if isinstance(source, str) and is_web(source)]
    paths = [Path(source).expanduser() for source in sources if source not in urls]
    typed = [Seeds.typed(urls)] if urls else []
    lists: list[Seeds] = []
    files: list[FileSource] = []
    pages: list[Path] = []
    for path in paths:
        found = _read(path, base_url, options)
        if isinstance(found, Seeds):
            lists.append(found)
        elif isinstance(found, Path):
            pages.append(found)
        else:
            files += found
    files += Folder.of_files(pages, base_url)
    crawls = typed + lists
    _check_options(options, crawls, lists)
    if base_url is not None and not any(isinstance(source, Folder) for source in files):
        raise InputError("--base-url is for folders and HTML files, and these sources have their URLs. Leave it out.")
    inputs = [path.resolve().as_uri() for path in paths]
    if sources[0] in urls:
        seed = typed[0].secrets.address(typed[0].pages[0][0]).url
        return Plan(files, crawls, options, ada_url.URL(seed).hostname, seed, inputs)
    first = paths[0].resolve()
    return Plan(
        files, crawls, options, first.name if first.is_dir() else first.name.partition(".")[0], inputs[0], inputs
    )


def _check_options(options: CrawlOptions, crawls: list[Seeds], lists: list[Seeds]) -> None:
    """An option that would choose the pages, and cannot, is refused. One that only has nothing to do is pointed out."""
    if options.headers and len({ada_url.URL(url).host for seeds in crawls for url in seeds.named}) > 1:
        raise InputError(
            "A header or cookie is meant for one host, and these URLs have several. Fetch each host by itself."
        )
    if not crawls:
        for option in options.given("max_pages", "depth", "prefixes"):
            raise InputError(
                f"{option} limits a crawl, and files are read whole. Choose among their pages with --include or --exclude."
            )
        for option in options.given("delay", "per_host", "sitemaps", "headers", "proxy", "private_hosts"):
            _log.warning("%s has no effect, as nothing is fetched.", option)
    elif not any(seeds.follow for seeds in crawls):
        for option in options.given("depth", "prefixes"):
            raise InputError(
                f"{option} limits a crawl, and a list's pages are only fetched. Add --follow to crawl on from them."
            )
        for option in options.given("sitemaps"):
            _log.warning("%s has no effect without --follow.", option)
    if options.follow_lists and not lists:
        _log.warning("--follow has no effect, as no source is a list of URLs.")
    if not any(seeds.is_directory for seeds in lists):
        for option in options.given("categories", "sample"):
            raise InputError(
                f"{option} chooses from a dmoz or Curlie dump, and no source is one. Use --include or --exclude."
            )
    if not options.sample:
        for option in options.given("sample_seed", "least_pages"):
            raise InputError(f"{option} needs --sample.")


def _read(path: Path, base_url: str | None, options: CrawlOptions) -> Sequence[FileSource] | Seeds | Path:
    """A file is known by how it begins, or else by its name. A single page comes back as its path."""
    if path.is_dir():
        return Folder.sites_in(path, base_url)
    if not path.is_file():
        cause = "is not a regular file" if path.exists() else "does not exist"
        shown = str(path).rpartition("@")[2].partition("?")[0] if ":" in str(path) else path
        raise InputError(f"{shown} {cause}. Name a folder, a file, or a URL that starts with https:// or http://.")
    with opened(path) as file:
        head = file.read1(1024)  # type: ignore[attr-defined]
    encoding = json.detect_encoding(head)
    start = head.decode("latin-1" if encoding == "utf-8" else encoding, "ignore").lstrip()
    name = path.name.lower()
    if start.startswith("WARC/") or name.endswith((".warc", ".warc.gz")):
        from hypergraph.sources.files.warc import Warc

        return [Warc(path)]
    is_dmoz = start.startswith("<") and "<RDF" in start
    if is_dmoz or head[257:262] == b"ustar" or name.endswith("-c.tsv"):
        from hypergraph.sources.files.directories import choose_listings, curlie_listings, dmoz_listings

        chosen = choose_listings(path, dmoz_listings if is_dmoz else curlie_listings, options)
        return Seeds.listed(chosen.items(), options, is_directory=True)
    if name.endswith(HTML_SUFFIXES) or (_HTML_START.match(start) and not name.endswith((".gz", ".md"))):
        return path
    if re.search(r"\.(?:nd)?jsonl?(?:\.gz)?$", name):
        return [JsonLines(path)]
    refuse_if_unreadable(path, start)
    if start.startswith(("{", "[")):
        return [JsonLines(path)]
    return Seeds.listed(((entry.url, entry.label) for entry in read_url_list(path)), options, is_directory=False)
