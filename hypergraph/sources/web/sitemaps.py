"""Reading a sitemap, whatever type it was served as."""

import re
import zlib
from io import StringIO
from typing import NamedTuple
from xml.etree import ElementTree

from hypergraph import limits
from hypergraph.errors import PageError
from hypergraph.parsing.decoding import decoded
from hypergraph.sources.web.replies import inflated

# Generators forget to escape the queries in their URLs.
_BARE_AMPERSAND = re.compile(r"(<!\[CDATA\[.*?(?:]]>|\Z))|&(?!#?\w{1,8};)", re.DOTALL)


class Sitemap(NamedTuple):
    pages: list[str]
    sitemaps: list[str]
    damaged: bool = False


def read_sitemap(body: bytes) -> Sitemap:
    """What comes before an error in its XML is kept."""
    if body[:2] == b"\x1f\x8b":
        body = _unpacked(body)
    if len(body) > limits.SITEMAP_BYTES:
        raise PageError(f"larger than {limits.SITEMAP_BYTES // limits.MIB} MiB")
    text = decoded(body).lstrip()
    if text.startswith("http"):
        return Sitemap(text.split(), [])
    found: dict[str, list[str]] = {"url": [], "sitemap": []}
    try:
        for _, element in ElementTree.iterparse(StringIO(_BARE_AMPERSAND.sub(lambda match: match[1] or "&amp;", text))):
            if (kind := element.tag.rpartition("}")[2]) in found:
                found[kind] += filter(None, [element.findtext("{*}loc", "").strip()])
                element.clear()
    except ElementTree.ParseError:
        # Without a <loc> it is an error page, and no sitemap.
        return Sitemap(found["url"], found["sitemap"], damaged="<loc>" in text)
    return Sitemap(found["url"], found["sitemap"])


def _unpacked(packed: bytes) -> bytes:
    """As far as it is sound, and no further than just past the limit."""
    body = bytearray()
    try:
        for piece in inflated([packed], limits.SITEMAP_BYTES + 1):
            body += piece
            if len(body) > limits.SITEMAP_BYTES:
                break
    except zlib.error as error:
        if not body:
            raise PageError("damaged compression") from error
    return bytes(body)
