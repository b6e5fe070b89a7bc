"""Mending a page's source, so that a parser of HTML sees what a reader would."""

import re

_SELF_CLOSED = re.compile(r"<(script|style|title|textarea|iframe|a|div|span|p)(\s[^<>]*)?/>", re.IGNORECASE)
_HELD_BACK = re.compile(
    r"<(noscript|template)\b[^<>]*>|<(script)\b[^<>]*\btype=[\"']?text/(?:html|template|x-template)[^<>]*>",
    re.IGNORECASE,
)
_TAGS = re.compile(r"<(style|script)\b.*?(?:</\1|\Z)|<[^<>]*>", re.IGNORECASE | re.DOTALL)
_PLACEHOLDER = re.compile(r"\{\{|<%|\$\{")
_PROSE = 400  # characters; more than a plea to turn JavaScript on


def prepared(html: str) -> str:
    if html.lstrip().startswith("<?xml"):  # HTML would take all that follows `<script/>` for the script
        html = _SELF_CLOSED.sub(r"<\1\2></\1>", html)
    return _revealed(html)


def _revealed(html: str) -> str:
    """Unwrap the prose that a page delivers for its scripts to show, or for their absence. A repeat of it is dropped."""
    pieces, shown, done = [], set(), 0
    while found := _HELD_BACK.search(html, done):
        end = re.compile(rf"</{found[1] or found[2]}\s*>", re.IGNORECASE).search(html, found.end())
        if end is None:
            break
        inside = html[found.end() : end.start()]
        text = " ".join(_TAGS.sub(" ", inside).split())
        pieces.append(html[done : found.start()])
        if len(text) >= _PROSE and text not in shown and not _PLACEHOLDER.search(text):
            shown.add(text)
            pieces.append(inside)
        done = end.end()
    return "".join([*pieces, html[done:]]) if shown else html
