"""A folder of pages, as a site generator or `wget --mirror` leaves it."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Self
from urllib.parse import quote, unquote

import ada_url
from publicsuffixlist import PublicSuffixList

from hypergraph import limits
from hypergraph.errors import InputError, PageError, is_missing
from hypergraph.model.records import NO_FILE, Address, Dated, Document, Listing, Record, Redirect, Skip
from hypergraph.parsing.formats import NOT_A_PAGE, format_by_name, is_page_file
from hypergraph.parsing.formats.html.reading import HTML
from hypergraph.parsing.urls import address_of, is_web, path_of, resolve, without_credentials
from hypergraph.sources.web.sitemaps import read_sitemap

_OWN_REPORT = b'content="Hypergraph report"'
_DATED_LISTS = "sitemap.xml index.xml feed.xml rss.xml atom.xml".split()  # a later one overrules an earlier
_HOST = re.compile(
    r"(?P<plain>(?:\d+(?:\.\d+){3}|localhost)(?::\d+)?|[a-z0-9.-]+:\d+)"
    r"|(?:[a-z0-9-]+\.)+(?:(?P<country>[a-z]{2})|com|org|net|edu|gov|info|dev|app|blog|wiki|example|test)"
)


class Folder:
    """Without a base URL, a folder that is named after a host is taken as its mirror, and any other as file URLs."""

    def __init__(
        self, root: Path, base_url: str | None = None, only: Sequence[Path] = (), place: Path | None = None
    ) -> None:
        """`place` is where the user has it, if `root` is only a copy."""
        self.root, self.place = root.resolve(), (place or root).resolve()
        self._only = only
        if base_url is not None and not (is_web(base_url) and ada_url.check_url(base_url)):
            raise InputError("The base URL must be a web address, such as https://example.org/docs/.")
        self.base = _as_folder(base_url) if base_url else self._own_base()
        self._unread: list[Skip] = []  # subfolders
        self._folders: dict[str, Path] = {}  # the one name that each is read under, by its real path
        self.files = [self.root / file for file in only] or list(self._page_files())

    @classmethod
    def of_files(cls, files: Sequence[Path], base_url: str | None) -> list[Self]:
        """A base URL stands for the deepest folder that holds all of them."""
        if base_url is None or not files:
            return [cls(file.parent, only=[Path(file.name)]) for file in files]
        return [cls._in_one_folder(files, base_url)]

    @classmethod
    def _in_one_folder(cls, files: Sequence[Path], base_url: str | None) -> Self:
        placed = [Path(os.path.abspath(file)) for file in files]  # noqa: PTH100 (a link's own name is in the URL)
        root = Path(os.path.commonpath([file.parent for file in placed]))
        return cls(root, base_url, only=[file.relative_to(root) for file in placed])

    @property
    def key(self) -> str:
        """What the keys of all of its pages begin with."""
        return address_of(self.base).key

    @property
    def identity(self) -> str | None:
        """Tells this folder's pages from others in a collection. None for named files, which speak for no other."""
        return None if self._only else self.place.as_uri()

    @property
    def size(self) -> int:
        return len(self.files)

    def __iter__(self) -> Iterator[Document | Record]:
        yield from self._unread
        for file in self.files:
            body = self._read(file)
            if isinstance(body, Skip):
                yield body
            elif _OWN_REPORT not in body[:200]:  # `run` may have written it into the folder
                media_type = (format_by_name(file.name) or HTML).media_types[0]
                yield Document(
                    self.url_of(file), body, self._listing, media_type, root=self._link_root, base=self._place_of(file)
                )

    def dates(self) -> Iterator[Dated]:
        """From the sitemap and the feeds that it was built with."""
        for name in () if self._only else _DATED_LISTS:
            if (self.root / name).is_file() and isinstance(body := self._read(self.root / name), bytes):
                with suppress(PageError):
                    for url, date in read_sitemap(body).dates.items():
                        with suppress(ValueError):
                            if (address := resolve(self.base, url)) and (file := self._file_at(address)):
                                yield Dated(address_of(self.url_of(file)), date)

    def missing(self, pages: Iterable[Address]) -> list[Address]:
        """Those that no file stands for. A file that is there but could not be read is not gone."""
        unread = tuple(folder.url for folder in self._unread)
        return [page for page in pages if page.url not in self._urls and not page.url.startswith(unread)]

    def is_same_site(self, place: str, pages: Sequence[Address]) -> bool:
        """Whether this is a later state of the folder at the URL `place`, which gave those `pages`.

        While that folder is still there, the two may be parts of a site, so they must have mostly the same URLs.
        """
        own = {url.partition("//")[2] for url in self._urls}
        urls = [page.url for page in pages]
        was_at = path_of(place)
        if was_at and not is_missing(was_at):
            return 2 * sum(url.partition("//")[2] in own for url in urls) > max(len(urls), len(own))
        moved = [url.replace(f"{place}/", self.base, 1) for url in urls]
        return 2 * sum(url.partition("//")[2] in own for url in moved) > min(len(urls), len(own))

    @cached_property
    def _urls(self) -> set[str]:
        return {self.url_of(file) for file in self.files}

    def explain(self, targets: Iterable[Address]) -> Iterator[Redirect | Skip]:
        """Answer, as a web server would, for link targets under the base URL that are not among the files."""
        unread = tuple(folder.url for folder in self._unread)
        for target in targets:
            if target.url.startswith(unread):
                continue
            file = self._file_at(target)
            if file and (page := address_of(self.url_of(file))).key != target.key:
                yield Redirect(target, page)
            elif file or os.path.lexists(self._path_of(target)):
                yield Skip(target.url, NOT_A_PAGE, 200)
            else:
                yield Skip(target.url, NO_FILE, 404)

    def url_of(self, file: Path) -> str:
        return self._place_of(file)

    def _own_base(self) -> str:
        return mirrored_site(self.place) or _as_folder(self.place.as_uri())

    def _is_page(self, file: Path) -> bool:
        return is_page_file(file)

    def _is_read(self, subfolder: str) -> bool:
        return not is_hidden(subfolder)

    def _read(self, file: Path) -> bytes | Skip:
        try:
            with file.open("rb") as stream:
                return stream.read(min(file.stat().st_size, limits.PAGE_BYTES + 1))
        except OSError as error:
            return Skip(self.url_of(file), f"cannot be read ({error.strerror})")

    @cached_property
    def _listing(self) -> Listing:
        return Listing(folder=self.identity)

    @property
    def _link_root(self) -> str:
        return "" if is_web(self.base) else self.base

    @cached_property
    def _files_by_key(self) -> dict[str, Path]:
        return {address_of(self._place_of(file)).key: file for file in self.files if len(str(file)) < 2000}

    def _path_of(self, target: Address) -> Path:
        return self.root / unquote(target.key.partition("?")[0].removeprefix(self.key)).lstrip("/")

    def _file_at(self, target: Address) -> Path | None:
        """The page that a host would serve there: it adds `.html` or a slash, and ignores a query."""
        path, place = target.key.partition("?")[0], self._path_of(target)
        spellings = [target.key, path, f"{path}/", f"{path.rstrip('/')}.html", f"{target.key}.html"]
        if os.path.lexists(place):
            spellings += self._keys_behind_links(place)
        return next(filter(None, map(self._files_by_key.get, spellings)), None)

    def _keys_behind_links(self, place: Path) -> Iterator[str]:
        for folder, name in ((place.parent, place.name), (place, "index.html")):
            if read_as := self._folders.get(os.path.realpath(folder)):
                yield address_of(self._place_of(read_as / name)).key

    def _within(self, file: Path) -> str:
        """Its path from the root down. `relative_to` takes ten times as long."""
        return file.as_posix().removeprefix(self.root.as_posix()).lstrip("/")

    def _place_of(self, file: Path) -> str:
        """Where it lies under the base URL."""
        path, mark, query = os.fsencode(self._within(file)).partition(b"?")
        # wget keeps a page's query in its file name. Every other character stands for itself.
        name = quote(path, safe="/!$&'()*+,;=:@[]") + mark.decode() + quote(query, safe="/!$&'()*+,;=:@[]%?")
        return self.base + name

    def _page_files(self) -> Iterator[Path]:
        def unreadable(error: OSError) -> None:
            if Path(error.filename) == self.root:
                raise InputError(f"Cannot read {self.root}: {error.strerror}. Check its permissions.")
            self._unread.append(Skip(self._place_of(Path(error.filename)) + "/", f"cannot be read ({error.strerror})"))

        tops = [self.root]
        while tops:  # links wait until the folders that they may lead to have been read under their own names
            for folder, subfolders, names in os.walk(tops.pop(0), onerror=unreadable):
                if (real := os.path.realpath(folder)) in self._folders:
                    subfolders.clear()
                    continue
                self._folders[real] = Path(folder)
                subfolders[:] = sorted(filter(self._is_read, subfolders))
                links = [link for name in subfolders if os.path.islink(link := Path(folder, name))]  # noqa: PTH114 (it never raises)
                tops += [link for link in links if not self.root.is_relative_to(link.resolve())]
                for name in sorted(names):
                    if not name.startswith(".") and self._is_page(file := Path(folder, name)):
                        yield file
            tops.sort(key=lambda link: len(link.resolve().parts))


def is_hidden(name: str) -> bool:
    """macOS adds such a folder to each zip file."""
    return name.startswith(".") or name == "__MACOSX"


def is_own_report(file: Path) -> bool:
    with suppress(OSError), file.open("rb") as stream:
        return _OWN_REPORT in stream.read(200)
    return False


def _as_folder(url: str) -> str:
    plain = ada_url.replace_url(without_credentials(url), search="", hash="")
    return re.sub(r"(?:/index\.html?|/)?$", "/", plain, count=1)


def mirrored_site(folder: Path) -> str | None:
    host = _HOST.fullmatch(folder.name)
    if not host or (host["country"] and not PublicSuffixList(accept_unknown=False).publicsuffix(folder.name)):
        return None
    url = f"{'http' if host['plain'] else 'https'}://{folder.name}/"
    return url if ada_url.check_url(url) else None
