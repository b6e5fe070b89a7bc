"""Reading a sitemap, whatever type it was served as."""

import re
import zlib
from io import StringIO
from typing import NamedTuple
from xml.etree import ElementTree

from hypergraph import limits
from hypergraph.errors import PageError
from hypergraph.parsing.decoding import decoded

# Generators forget to escape the queries in their URLs.
_BARE_AMPERSAND = re.compile(r"(<!\[CDATA\[.*?(?:]]>|\Z))|&(?!#?\w{1,8};)", re.DOTALL)


class Sitemap(NamedTuple):
    pages: list[str]
    sitemaps: list[str]
    damaged: bool = False


def read_sitemap(body: bytes) -> Sitemap:
    """What comes before an error in its XML is kept."""
    if body[:2] == b"\x1f\x8b":
        try:
            body = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(body, limits.SITEMAP_BYTES + 1)
        except zlib.error as error:
            raise PageError("damaged compression") from error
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
