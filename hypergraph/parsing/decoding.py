"""Bytes to text."""

from w3lib.encoding import html_to_unicode

from hypergraph.model.records import Content, Document


def decoded(data: bytes, content_type: str | None = None) -> str:
    """As a browser would, given the Content-Type header."""
    return html_to_unicode(content_type, data)[1]


def text_of(document: Document) -> str:
    body = document.body
    if isinstance(body, Content):
        return body.text
    return body if isinstance(body, str) else decoded(body, document.content_type)


def storable(value: object) -> str:
    """JSON can hold half of a surrogate pair, which no database can."""
    text = str(value)
    return text if text.isascii() else text.encode(errors="replace").decode()
