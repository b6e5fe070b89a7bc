"""Bytes to text."""

from w3lib.encoding import html_to_unicode


def decoded(data: bytes, content_type: str | None = None) -> str:
    """As a browser would, given the Content-Type header."""
    return html_to_unicode(content_type, data)[1]


def storable(value: object) -> str:
    """JSON can hold half of a surrogate pair, which no database can."""
    text = str(value)
    return text if text.isascii() else text.encode(errors="replace").decode()
