"""Reading a sitemap or a feed, whatever type it was served as."""

import re
from dataclasses import dataclass, field
from io import BytesIO, StringIO
from xml.etree import ElementTree

lazy import feedparser

from hypergraph import limits
from hypergraph.errors import PageError
from hypergraph.model.dates import iso_date
from hypergraph.parsing.decoding import decoded
from hypergraph.parsing.site.dates import shared_by_most
from hypergraph.sources.web.codings import decoded_start

# Generators forget to escape the queries in their URLs.
_BARE_AMPERSAND = re.compile(r"(<!\[CDATA\[.*?(?:]]>|\Z))|&(?!#?\w{1,8};)", re.DOTALL)
_ROOT = re.compile(rb"\W{0,20}?(?:<\?[^>]*>\s*){0,5}<(?:rss|feed|urlset|sitemapindex)\b")
_FEED = re.compile(r"<(?:rss|feed|rdf:RDF)\b")


@dataclass
class Sitemap:
    pages: list[str] = field(default_factory=list)
    sitemaps: list[str] = field(default_factory=list)
    dates: dict[str, str] = field(default_factory=dict)  # of the pages that have one
    is_feed: bool = False
    damaged: bool = False


def may_be_sitemap(content_type: str | None, body: bytes) -> bool:
    """For an answer whose `body` was read only if its type is that of a page."""
    if body:
        return bool(_ROOT.match(body))
    return bool(re.match(r"(?:text|application)/(?:(?:rss\+|atom\+|rdf\+)?xml|plain|(?:x-)?gzip)", content_type or ""))


def read_sitemap(body: bytes) -> Sitemap:
    """What comes before an error in its XML is kept."""
    if body[:2] == b"\x1f\x8b":
        body, is_sound = decoded_start(body, "gzip", limits.SITEMAP_BYTES)
        if not (body or is_sound):
            raise PageError("damaged compression")
    if len(body) > limits.SITEMAP_BYTES:
        raise PageError(f"larger than {limits.SITEMAP_BYTES // limits.MIB} MiB")
    text = decoded(body).lstrip()
    if text.startswith("http"):
        return Sitemap(text.split())
    return _feed(body) if _FEED.search(text[:2_000]) else _sitemap(text)


def _sitemap(text: str) -> Sitemap:
    sitemap = Sitemap()
    try:
        for _, element in ElementTree.iterparse(StringIO(_BARE_AMPERSAND.sub(lambda match: match[1] or "&amp;", text))):
            kind = element.tag.rpartition("}")[2]
            if kind in ("url", "sitemap") and (url := element.findtext("{*}loc", "").strip()):
                (sitemap.pages if kind == "url" else sitemap.sitemaps).append(url)
                written = element.findtext(".//{*}publication_date") or element.findtext("{*}lastmod")
                if kind == "url" and written:
                    sitemap.dates[url] = iso_date(written)
                element.clear()
    except ElementTree.ParseError:
        sitemap.damaged = "<loc>" in text  # without one it is an error page, and no sitemap
    of_the_build = shared_by_most(sitemap.dates.values())
    sitemap.dates = {url: date for url, date in sitemap.dates.items() if date and date != of_the_build}
    return sitemap


def _feed(body: bytes) -> Sitemap:
    entries = feedparser.parse(BytesIO(body), sanitize_html=False, resolve_relative_uris=False).entries
    dates = {
        entry.link: iso_date(entry.get("published") or entry.get("updated", ""))
        for entry in entries
        if entry.get("link")
    }
    return Sitemap(list(dates), dates={url: date for url, date in dates.items() if date}, is_feed=True)
