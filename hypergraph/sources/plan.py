"""From what the user named to the sources to read. Bad input is found here, before the database is touched."""

import logging
import os
from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import ada_url

from hypergraph.errors import InputError
from hypergraph.model.crawling import CrawlOptions
from hypergraph.parsing.urls import is_web
from hypergraph.sources.archives.captures import Archive
from hypergraph.sources.files.folder import Folder
from hypergraph.sources.files.reader import Input, PageFile, Pages
from hypergraph.sources.files.readers import read_file
from hypergraph.sources.literature.record import Export
from hypergraph.sources.notes.links import is_note
from hypergraph.sources.notes.vault import Vault
from hypergraph.sources.seeds import Seeds, seed_address

_log = logging.getLogger("hypergraph")


@dataclass(frozen=True)
class Plan:
    files: list[Pages | Folder]
    archives: list[Archive]
    exports: list[Export]
    crawls: list[Seeds]
    options: CrawlOptions
    name: str  # for the collection, unless the user gives one
    source: str
    inputs: list[str]  # the files and folders, as URLs

    @property
    def has_files(self) -> bool:
        return bool(self.files or self.archives or self.exports)

    @property
    def size(self) -> int | None:
        sizes = [source.size for source in self.files] + [len(export.entries) for export in self.exports]
        return None if None in sizes or self.archives else sum(filter(None, sizes))

    @property
    def folders(self) -> list[Folder]:
        """Those that are imported whole."""
        return [source for source in self.files if isinstance(source, Folder) and source.identity]


def plan(
    sources: Sequence[str | Path],
    base_url: str | None,
    options: CrawlOptions,
    scratch: ExitStack,
    executor: Executor | None = None,
) -> Plan:
    """It can be read until `scratch` is closed."""
    if not sources:
        raise InputError("Name at least one URL, folder or file.")
    urls = [source for source in sources if isinstance(source, str) and is_web(source)]
    paths = [Path(os.path.expanduser(source)) for source in sources if source not in urls]  # noqa: PTH111 (it never raises)
    typed = [Seeds.typed(urls)] if urls else []
    found = [source for path in paths for source in read_file(Input(path, path, base_url, options, scratch, executor))]
    lists = [source for source in found if isinstance(source, Seeds)]
    files = [source for source in found if isinstance(source, Pages | Folder)]
    named = [source.path for source in found if isinstance(source, PageFile)]
    files += Folder.of_files([path for path in named if not is_note(path.name)], base_url)
    files += Vault.of_files([path for path in named if is_note(path.name)], base_url)
    archives = [source for source in found if isinstance(source, Archive)]
    exports = [source for source in found if isinstance(source, Export)]
    crawls = typed + lists
    _check_options(options, crawls, lists)
    if base_url is not None and not any(isinstance(source, Folder) for source in files):
        raise InputError(
            "--base-url is for folders, HTML files and notes, and these sources have their URLs. Leave it out."
        )
    inputs = [path.resolve().as_uri() for path in paths]
    if sources[0] in urls:
        source = typed[0].secrets.address(typed[0].pages[0][0]).url
        name = ada_url.URL(source).hostname
    else:
        source, first = inputs[0], paths[0].resolve()
        name = first.name if first.is_dir() else first.name.partition(".")[0]
    return Plan(files, archives, exports, crawls, options, name, source, inputs)


def _check_options(options: CrawlOptions, crawls: list[Seeds], lists: list[Seeds]) -> None:
    """An option that would choose the pages, and cannot, is refused. One that only has nothing to do is pointed out."""
    for prefix in options.prefixes:
        seed_address(prefix)  # which raises for one that is no URL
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
