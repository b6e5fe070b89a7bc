"""Reading a sitemap, whatever type it was served as."""

import zlib
from contextlib import suppress
from io import BytesIO
from xml.etree import ElementTree

from hypergraph import limits
from hypergraph.errors import PageError


def read_sitemap(body: bytes) -> tuple[list[str], list[str]]:
    """The pages, and the further sitemaps, that it lists. What comes before an error in its XML is kept."""
    if body[:2] == b"\x1f\x8b":
        try:
            body = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(body, limits.SITEMAP_BYTES + 1)
        except zlib.error as error:
            raise PageError("damaged compression") from error
    if len(body) > limits.SITEMAP_BYTES:
        raise PageError(f"larger than {limits.SITEMAP_BYTES // limits.MIB} MiB")
    body = body.removeprefix(b"\xef\xbb\xbf").lstrip()
    if body.startswith(b"http"):
        return body.decode(errors="replace").split(), []
    found: dict[str, list[str]] = {"url": [], "sitemap": []}
    with suppress(ElementTree.ParseError, ValueError, LookupError):
        for _, element in ElementTree.iterparse(BytesIO(body)):
            if (kind := element.tag.rpartition("}")[2]) in found:
                found[kind] += filter(None, [element.findtext("{*}loc", "").strip()])
                element.clear()
    return found["url"], found["sitemap"]
