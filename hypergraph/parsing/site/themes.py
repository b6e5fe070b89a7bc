"""Telling, before a page is parsed, which other pages it is likely to share a template with."""

import re

from hypergraph.model.records import Content, Document

LEAST_PAGES = 8
"""Of one theme, from which a template is learnt. Fewer are read one by one, by trafilatura."""

_STYLESHEET = re.compile(rb"<link\b[^<>]*?[\"'=][./]*([^\"'<>=\s]{1,200}\.css)", re.IGNORECASE)
_OWN_HOST = re.compile(rb"<(?:link|meta)\b(?=[^<>]{0,2000}(?:canonical|og:url))[^<>]*?//([^/\"'<>\s]+)", re.IGNORECASE)
_SERIAL = re.compile(rb"[0-9a-f]{8,}|\d+")  # some generators number or hash a style sheet for each page
_HEAD_BYTES = 1 << 16


def host_of(key_or_url: str) -> str:
    """Empty for a file, or for a name that is no URL."""
    return key_or_url.partition("//")[2].partition("/")[0].lower()


def theme_of(document: Document) -> str:
    """Its first style sheet, and the host that it names as its own.

    A host may hold several sites, and a folder may hold pages saved from many.
    """
    body = document.body
    if isinstance(body, Content):
        return ""
    head = body[:_HEAD_BYTES]
    head = head.encode(errors="replace") if isinstance(head, str) else head
    matches = _STYLESHEET.search(head), _OWN_HOST.search(head.partition(b"</head>")[0])
    sheet, host = (found[1] if found else b"" for found in matches)
    return (_SERIAL.sub(b"", sheet) + b" " + host).decode("latin-1")
