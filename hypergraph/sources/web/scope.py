"""Which URLs a crawl may fetch."""

import re
from collections.abc import Iterable

import ada_url
from more_itertools import longest_common_prefix

from hypergraph.model.crawling import CrawlOptions
from hypergraph.model.records import EXCLUDED, Address
from hypergraph.parsing.formats import NOT_A_PAGE, format_by_name
from hypergraph.parsing.urls import address_of

_DOWNLOAD = re.compile(
    r"\.(?:png|jpe?g|gif|svg|webp|ico|bmp|tiff?|avif|pdf|ps|docx?|xlsx?|pptx?|od[tsp]|epub|zip|gz|tgz|bz2|xz|7z|rar|tar"
    r"|exe|dmg|msi|deb|rpm|iso|apk|mp[34]|m4a|avi|mov|mkv|webm|og[gv]|wav|woff2?|ttf|css|txt|csv)$",
    re.IGNORECASE,
)
_LOG_OUT = re.compile(r"\b(?:log|sign)[-_]?(?:out|off)\b", re.IGNORECASE)
_LOOPBACK = {"localhost", "127.0.0.1", "[::1]"}


class Scope:
    def __init__(self, seeds: Iterable[Address], options: CrawlOptions, *, logged_in: bool) -> None:
        self._options = options
        self._logged_in = logged_in
        self._folders = {seed.key: _folder(seed.key) for seed in seeds}
        self._update()

    def follow(self, seed: Address, target: Address) -> None:
        """Move a seed's scope to where it redirects. A front page that leads deeper into the site does not narrow it."""
        moved = "/".join([*target.key.split("/")[:3], *self._folders.pop(seed.key, _folder(seed.key)).split("/")[3:]])
        only_added_a_slash = target.key.endswith(f"/{seed.key.rpartition('/')[2]}/")
        self._folders[target.key] = (
            moved if target.key.startswith(moved) and not only_added_a_slash else _folder(target.key)
        )
        self._update()

    def widen(self, feed: Address, entries: Iterable[Address]) -> None:
        """A feed often has a folder of its own, so its scope is the deepest one that holds its entries too."""
        own = self._folders.get(feed.key, _folder(feed.key))
        on_its_host = (_folder(entry.key) for entry in entries if entry.key.split("/")[2] == own.split("/")[2])
        self._folders[feed.key] = (
            "/".join(longest_common_prefix(key.split("/")[:-1] for key in [own, *on_its_host])) + "/"
        )
        self._update()

    def objection(self, address: Address, depth: int) -> str | None:
        if not f"{address.key}/".startswith(self._prefixes):
            return "outside the scope"
        if not self._options.patterns.admit(address.url):
            return EXCLUDED
        if _DOWNLOAD.search(address.key) and not format_by_name(address.key):
            return NOT_A_PAGE
        if self._options.depth is not None and depth > self._options.depth:
            return "too deep"
        if self._logged_in and _LOG_OUT.search(address.key.split("/", 3)[-1]):
            return "would log out"
        return None

    def _update(self) -> None:
        given = [address_of(prefix).key for prefix in self._options.prefixes]
        self._prefixes = tuple(given or set(self._folders.values()))


def is_same_site(first: str, second: str) -> bool:
    """Whether two URLs have one host, in whatever spelling: with or without `www.` or another subdomain."""
    one, other = (ada_url.URL(url).hostname.removeprefix("www.").rstrip(".") for url in (first, second))
    return f".{one}".endswith(f".{other}") or other.endswith(f".{one}") or {one, other} <= _LOOPBACK


def _folder(key: str) -> str:
    return key.partition("?")[0].rpartition("/")[0] + "/"
