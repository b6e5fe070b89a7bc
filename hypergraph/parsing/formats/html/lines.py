"""From a parsed body to its lines, each with the part of the page that it stands in, and with its links.

Walking every node in Python is slow. So marks are put around the elements that matter, and the parser joins the text.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from selectolax.lexbor import LexborNode

from hypergraph.model.outline import Line, Part
from hypergraph.parsing.formats.html.menus import LINKS

_BLOCKS = (
    "address, article, aside, blockquote, br, caption, center, dd, details, div, dl, dt, fieldset, figcaption, figure, "
    "footer, form, h1, h2, h3, h4, h5, h6, header, hr, li, main, menu, nav, ol, option, p, pre, section, summary, "
    "table, td, th, ul"
)
_NAMED_BY_TAG = frozenset({"article", "aside", "footer", "form", "header", "main", "nav"})
_DIGITS = re.compile(r"\d+")

# Unicode sets these characters aside for a program's own use.
_MARKS = _OPEN, _CLOSE, _BREAK, _LINK, _UNLINK = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3", "\ufdd4"
_MARK = re.compile("([\ufdd0-\ufdd4])")


def lines_of(body: LexborNode) -> tuple[list[Part], list[Line]]:
    """`body` is left with the marks in it."""
    _remove_stray_marks(body)
    names, hrefs = _mark(body)
    parts, lines = [Part("body", -1)], []
    line = Line(0, "", 0, [])
    href = None  # of the link that is open, which may hold several lines
    pieces = _MARK.split(f"{_BREAK}{body.text()}{_BREAK}")
    for mark, piece in zip(pieces[1::2], pieces[2::2], strict=True):
        if mark == _LINK:
            line.links.append(href := next(hrefs))
        elif mark == _UNLINK:
            href = None
        else:
            part = line.part
            line.text = " ".join(line.text.split())
            if line.text or line.links:
                lines.append(line)
            if mark == _OPEN:
                parts.append(Part(next(names), part))
                part = len(parts) - 1
            elif mark == _CLOSE:
                part = parts[part].parent
            line = Line(part, "", 0, [])
        line.text += piece
        if href is not None and (anchor := " ".join(piece.split())):
            line.linked += len(anchor)
            line.links = line.links or [href]
    return parts, lines


def _mark(body: LexborNode) -> tuple[Iterator[str], Iterator[str]]:
    """Returns the names of the parts and the targets of the links, in the order of their marks."""
    names, hrefs = [], []
    for node in body.css(_BLOCKS):
        attributes = node.attributes
        if name := _name(node.tag, attributes.get("class") or attributes.get("id")):
            names.append(name)
        node.insert_before(_OPEN if name else _BREAK)
        node.insert_after(_CLOSE if name else _BREAK)
    for node in body.css(LINKS):
        if (href := node.attrs.sget("href")) and href[0] != "#":
            hrefs.append(href)
            node.insert_before(_LINK)
            node.insert_after(_UNLINK)
    return iter(names), iter(hrefs)


@lru_cache(maxsize=4096)
def _name(tag: str | None, classes: str | None) -> str | None:
    """Without digits, as themes number their posts."""
    if words := (classes or "").split(maxsplit=1):
        return f"{tag}.{_DIGITS.sub('', words[0])}"
    return tag if tag in _NAMED_BY_TAG else None


def _remove_stray_marks(body: LexborNode) -> None:
    if any(map(body.text().__contains__, _MARKS)):
        for node in list(body.traverse(include_text=True)):
            if node.is_text_node and _MARK.search(text := node.text()):
                node.replace_with(_MARK.sub("", text))
