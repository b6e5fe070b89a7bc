"""A page's body as lines of text, kept so that its site's template can be learnt later, and taken out."""

import zlib

import msgspec
from msgspec import Struct


class Part(Struct, array_like=True, gc=False):
    """An element that a theme may have put there, named by its tag and first class, such as `div.sidebar`."""

    name: str
    parent: int  # its place among the parts; the body is first, and has -1


class Line(Struct, array_like=True, gc=False):
    """A paragraph, a heading, a list's item or a table's cell."""

    part: int  # the innermost that holds it
    text: str
    linked: int  # characters of the text that are in links
    links: list[str]  # as written; the keys of their targets once the page is parsed
    is_deep: bool = False  # its links all lead to places within pages, as those of a book's index do

    @property
    def is_link(self) -> bool:
        """Whether most of its text is in links."""
        return 2 * self.linked > len(self.text)


class Outline(Struct, array_like=True):
    parts: list[Part]
    lines: list[Line]  # without those of the menus that are marked as such
    language: str = ""  # as the page declares it
    theme: str = ""  # pages of one host with the same theme are expected to share a template
    extracted: str | None = None  # trafilatura's text, for when too few pages have that theme
    prefers_extracted: bool = False  # the user asked for trafilatura's text in any case

    @property
    def text(self) -> str:
        """The best that can be said of the page alone."""
        return "\n".join(line.text for line in self.lines if line.text) if self.extracted is None else self.extracted

    def packed(self) -> bytes:
        return zlib.compress(msgspec.msgpack.encode(self), level=1)

    @classmethod
    def unpacked(cls, packed: bytes) -> Outline:
        return msgspec.msgpack.decode(zlib.decompress(packed), type=cls)


class OutlinedPage(Struct, rename="camel"):
    """A page as it is stored before its template is taken out."""

    key: str
    title: str
    description: str
    kind: str
    date: str
    given_date: str  # as the page has it
    listed_date: str  # by a feed or a sitemap
    outline: bytes
    theme: str
    own_digest: str | None  # of what was last derived from the outline
    words_pending: bool
