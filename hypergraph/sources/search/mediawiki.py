"""Searching Wikipedia, or any MediaWiki, through its Action API."""

import logging
import re
from collections.abc import Iterator
from html import escape
from itertools import islice
from typing import Any
from urllib.parse import quote

import ada_url
from more_itertools import chunked

from hypergraph.errors import HypergraphError, InputError
from hypergraph.model.records import Address, Backlink, Document, Listing, Redirect, Skip
from hypergraph.parsing.urls import address_of
from hypergraph.sources.search.api import JsonApi

_MOST_ROWS = 500  # a reply, for a client that is not a bot
_MOST_PAGES = 50  # a request
_BUSY = ("maxlag", "ratelimited", "concurrency-limit")

_log = logging.getLogger("hypergraph")


class MediaWiki:
    def __init__(self, api: JsonApi, *, rows_per_reply: int = _MOST_ROWS) -> None:
        self._api = api
        self._rows = rows_per_reply
        try:
            site = self._call(action="query", meta="siteinfo")["query"]["general"]
            self._articles = ada_url.join_url(api.url, site["server"]).rstrip("/") + site["articlepath"]
        except (KeyError, TypeError, AttributeError, ValueError) as error:
            raise api.mismatch("the answer is not MediaWiki's") from error
        self._language = site.get("lang", "")

    def search(self, query: str, limit: int) -> list[str]:
        """The titles of the best results. Without `srwhat`, a wiki with no search extension looks at titles only."""
        hits = self._paged(
            "search", list="search", srsearch=query, srwhat="text", srprop="", srlimit=min(limit, self._rows)
        )
        titles: dict[str, None] = {}
        try:
            for hit in hits:
                titles[hit["title"]] = None
                if len(titles) == limit:
                    break
        except HypergraphError as error:
            if not titles:
                raise
            _log.warning("Only the first %d results came. %s", len(titles), error)
        return list(titles)

    def records(self, titles: list[str], in_links: int) -> Iterator[Document | Redirect | Backlink | Skip]:
        """The pages, the other titles that lead to them, and then some of the pages that link to each."""
        fetched: dict[str, int] = {}
        for rank, title in enumerate(titles, 1):
            try:
                parsed = self._parse(title)
            except InputError as error:
                yield Skip(self._address(title).url, str(error))
                continue
            except HypergraphError as error:  # the wiki is too busy, and asking it for more would not help
                if not fetched:
                    raise
                yield from (Skip(self._address(rest).url, str(error)) for rest in titles[rank - 1 :])
                return
            if parsed["title"] not in fetched:
                fetched[parsed["title"]] = parsed["pageid"]
                head = f'<html lang="{escape(self._language)}"><title>{escape(parsed["title"])}</title>'
                yield Document(
                    self._address(parsed["title"]).url, f"{head}<main>{parsed['text']}</main>", Listing(rank=rank)
                )
        for kind, records in (
            ("redirects", self._redirects([*fetched.values()])),
            ("in-links", self._backlinks([*fetched], in_links)),
        ):
            try:
                yield from records
            except HypergraphError as error:  # the pages are worth having without them
                yield Skip("", f"the rest of the {kind}: {error}")

    def _parse(self, title: str) -> dict[str, Any]:
        reply = self._call(action="parse", page=title, redirects=1, prop="text", disableeditsection=1, disabletoc=1)
        if "text" not in reply.get("parse", {}):  # past its $wgAPIMaxResultSize, a wiki only warns
            raise InputError("The wiki left the text out, as it does for a page that is too large.")
        return dict(reply["parse"])

    def _redirects(self, ids: list[int]) -> Iterator[Redirect]:
        """By id, as 50 titles can make a longer URL than web servers take."""
        for some in chunked(ids, _MOST_PAGES):
            batch = "|".join(map(str, some))
            for page in self._paged("pages", prop="redirects", pageids=batch, rdprop="title", rdlimit=self._rows):
                for other in page.get("redirects", ()):
                    yield Redirect(self._address(other["title"]), self._address(page["title"]))

    def _backlinks(self, titles: list[str], in_links: int) -> Iterator[Backlink]:
        # One title a request: `linkshere` would share its limit among several, and a popular one would take it all.
        for title in titles:
            options = {
                "bltitle": title,
                "blnamespace": 0,
                "blfilterredir": "nonredirects",
                "bllimit": min(in_links, self._rows),
            }
            for source in islice(self._paged("backlinks", list="backlinks", **options), in_links):
                yield Backlink(self._address(source["title"]), source["title"], self._address(title))

    def _address(self, title: str) -> Address:
        return address_of(self._articles.replace("$1", quote(title.replace(" ", "_"), safe=";@$!*(),/~:")))

    def _paged(self, key: str, **parameters: Any) -> Iterator[dict[str, Any]]:
        onward: dict[str, Any] | None = {}
        while onward is not None:
            reply = self._call(action="query", **parameters, **onward)
            yield from reply.get("query", {}).get(key, ())
            onward = reply.get("continue") if reply.get("continue") != onward else None

    def _call(self, **parameters: Any) -> dict[str, Any]:
        common = {"format": "json", "formatversion": 2, "maxlag": 5}
        reply = self._api.get(parameters | common, is_busy=lambda reply: reply.get("error", {}).get("code") in _BUSY)
        if error := reply.get("error"):
            raise InputError(f"The wiki answered: {error.get('info') or error.get('code')}")
        return reply


def wikipedia(language: str | None) -> str:
    if not re.fullmatch("[a-z-]{2,12}", code := (language or "en").lower()):
        raise InputError(f"{language!r} is not the code of a Wikipedia, such as en or de.")
    return f"https://{code}.wikipedia.org/w/api.php"
