"""Telling, before a page is parsed, which other pages it is likely to share a template with."""

import re

from hypergraph.model.records import Content, Document

LEAST_PAGES = 8
"""Of one theme, from which a template is learnt. Fewer are read one by one, by trafilatura."""

_STYLESHEET = re.compile(rb"<link\b[^<>]*?([^/\"'<>=\s]{1,100}\.css)", re.IGNORECASE)
_HEAD_BYTES = 1 << 16


def host_of(key_or_url: str) -> str:
    """Empty for a file, or for a name that is no URL."""
    return key_or_url.partition("//")[2].partition("/")[0].lower()


def theme_of(document: Document) -> str:
    """The name of its first style sheet. A host may hold several sites, and a folder may hold pages saved from many."""
    body = document.body
    if isinstance(body, Content):
        return ""
    head = body[:_HEAD_BYTES]
    found = _STYLESHEET.search(head.encode(errors="replace") if isinstance(head, str) else head)
    return found[1].decode("latin-1") if found else ""
