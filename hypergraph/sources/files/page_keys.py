"""What crawlers call the parts of a page: advertools, Scrapy, Firecrawl, Crawl4AI, Apify, Browsertrix, katana, trafilatura."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any

import msgspec

_OTHER_NAMES = {  # in lower case. A dot leads into an object
    "url": "metadata.sourceurl metadata.url request.endpoint source link",
    "html": "rawhtml raw_html response.body",
    "markdown": "markdown.raw_markdown",
    "title": "metadata.title",
    "text": "body_text raw_text page_content content body",
    "links": "links_url outlinks",
    "navigation_links": "nav_links_url",
    "status": "status_code statuscode metadata.statuscode response.status_code crawl.httpstatuscode",
    "error": "errors error_message",
    "description": "meta_desc metadata.description",
    "language": "metadata.language metadata.languagecode",
    "date": "published date_published metadata.publishedtime",
    "authors": "author metadata.author",
    "fetched": "crawl_time ts crawl.loadedtime",
}


@cache
def _paths(name: str) -> list[tuple[str, str]]:
    """Each is a key, and perhaps another within it."""
    return [path.partition(".")[::2] for path in [name, *_OTHER_NAMES.get(name, "").split()]]


@cache
def _keys(name: str) -> frozenset[str]:
    return frozenset(key for key, _ in _paths(name))


def is_header(value: Mapping[str, Any]) -> bool:
    """Browsertrix begins its list of pages with one."""
    return str(value.get("format")).startswith("json-pages")


class Row:
    """One page's values, by Hypergraph's names for them. It notes which keys were never asked for."""

    def __init__(self, value: Mapping[str, Any]) -> None:
        self._values = {key.strip().lower(): item for key, item in value.items() if item is not None}
        self.unread = dict(self._values)

    def own(self, name: str) -> Any:
        """Under that very key, whatever its type. None if it is not there."""
        self.unread.pop(name, None)
        return self._values.get(name)

    def may_have(self, name: str) -> bool:
        return not _keys(name).isdisjoint(self._values)

    def any(self, name: str, kind: Any) -> Any:
        """Under that key or another tool's, if it is of that type. Tools use the same key for different things."""
        for key, inner in _paths(name) if self.may_have(name) else ():
            value = self._values.get(key)
            if inner:
                value = (
                    {part.lower(): item for part, item in value.items()}.get(inner) if isinstance(value, dict) else None
                )
            if value is not None:
                with suppress(msgspec.ValidationError):
                    value = msgspec.convert(value, kind)
                    self.unread.pop(key, None)
                    return value
        return None
