"""A note's prose, links and tags. Code, mathematics and markup are left out."""

import html
import re
import textwrap
from typing import NamedTuple
from urllib.parse import quote, unquote

import pyromark
from pyromark import Options
from selectolax.lexbor import LexborHTMLParser, LexborNode

from hypergraph.parsing.formats.html.attributes import check_attributes
from hypergraph.parsing.formats.html.nesting import check_nesting

_MARKDOWN = pyromark.Markdown(
    options=Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_HEADING_ATTRIBUTES
    | Options.ENABLE_MATH
)
_WIKILINK = re.compile(r"(!?)\[\[((?:[^\[\]\n]|\[[^\[\]\n]*\]){1,500})\]\](?!\()")
# What the parser does not know. Formulas may hold blank lines, which would end them for it.
_NOT_PROSE = re.compile(
    r"\$\$[^`]*?\$\$|\\\([^`\n]{1,300}?\\\)|\\\[(?=\n|[^\]\n]{0,300}[=^_])[^`]{1,2000}?\\\]"
    r"|\\begin\{(\w+\*?)\}[^`$]{1,5000}?\\end\{\1\}"
    r"|\{[{%][^`{}\n]*[}%]\}|<%[^`]{1,2000}?%>|\{/\*[^`]{0,2000}?\*/\}"  # templates
    r"|<[A-Z]\w*\s[^<>`]{0,500}=\{[^<>`]{0,2000}>"  # a component with a value that is no HTML
)
_PRICE = re.compile(r"(?<=[A-Z])\$(?=\d)")
# Left open, as where prose names one, these would swallow the rest of the note.
_SWALLOWING = re.compile(
    r"<(script|style|title|iframe|textarea|select|code|pre|svg|math|template|noscript)\b", re.IGNORECASE
)
_MODULES = re.compile(
    r"^(?:import (?:[^;'\"`]{1,300} from )?['\"][^\n]*|export (?:const|default|function) [^\n]*)", re.MULTILINE
)
_ADMONITION = re.compile(
    r"^(?:!!!|\?\?\?\+?|===) +(?:[\w-]+ *)*(?:\"(.*)\")? *\n((?:\n|(?: {4}|\t).*\n?)*)", re.MULTILINE
)
_BREAK = re.compile(r"<(?=/?(?:t[dh]|br|div|p|li|summary)\b)")
_URL = re.compile(r"https?://[^\s<>\"]*[^\s<>\".,;:!?)\]']")
_TAG = re.compile(r"(?<!\S)#([\w/-]*[^\W\d][\w/-]*)")
# Comments, the types of callouts, the names of blocks, attribute lists, highlights, icons, and stray LaTeX
_MARKS = re.compile(
    r"%%.*?%%|\[![\w-]+\][+-]?|^:::+ ?\w*|(?<!\S)\^[\w-]+$|\{ ?[:#.][^{}\n]*\}"
    r"|(?<=\])\[[^\[\]\n]*\]|==|:[a-z]+(?:-\w+)+:|\\[a-zA-Z]+|\[TOC\]",
    re.DOTALL | re.MULTILINE,
)


class NoteLink(NamedTuple):
    target: str  # as it is written, but for a wikilink without its heading and label
    is_wiki: bool = False


class Body(NamedTuple):
    heading: str  # the one that it begins with, if it has no other of that level
    text: str
    links: list[NoteLink]
    tags: list[str]


def read_body(markdown: str, *, is_mdx: bool = False) -> Body:
    """Raises PageError for one that is nested too deeply."""
    rendered = _BREAK.sub("\n<", _MARKDOWN.html(_prepared(markdown, is_mdx)))
    check_nesting(rendered)
    check_attributes(rendered)
    tree = LexborHTMLParser(rendered)
    heading = _heading(tree)
    for node in reversed(tree.css("pre, code, .math, script, style, svg, math, .footnote-reference")):
        node.replace_with(" ")
    links = [_link(node) for node in tree.css("a[href], a[data-note]")]
    text = _MARKS.sub(" ", tree.body.text() if tree.body else "")
    links += map(NoteLink, _URL.findall(text))
    lines = (" ".join(line.split()) for line in _URL.sub(" ", text).splitlines())
    return Body(heading, "\n".join(filter(None, lines)), [link for link in links if link.target], _TAG.findall(text))


def wikilinks_in(text: str) -> list[NoteLink]:
    return [NoteLink(target, True) for found in _WIKILINK.finditer(text) if (target := _parts(found[2])[0])]


def _prepared(markdown: str, is_mdx: bool) -> str:
    """With what the parser does not know turned into what it does."""
    if is_mdx:  # which has no indented code, and often indents what stands in a component
        markdown = re.sub(r"(?m)^[ \t]+", "", markdown)
    markdown = _ADMONITION.sub(lambda found: f"{found[1] or ''}\n\n{textwrap.dedent(found[2])}\n", markdown)
    closed = set(re.findall(r"</(\w+)", markdown.lower()))
    markdown = _SWALLOWING.sub(lambda tag: tag[0] if tag[1].lower() in closed else f"&lt;{tag[1]}", markdown)
    return _WIKILINK.sub(_anchor, _PRICE.sub(r"\\$", _NOT_PROSE.sub(" ", _MODULES.sub("", markdown))))


def _parts(inside: str) -> tuple[str, str]:
    """A wikilink's note, and what it shows. In a table, its bar is escaped."""
    target, _, label = inside.replace("\\|", "|").partition("|")
    note, _, heading = target.partition("#")
    return note.strip(), label or f"{note.rpartition('/')[2]} {'' if heading.startswith('^') else heading}".strip()


def _anchor(wikilink: re.Match[str]) -> str:
    """As HTML, which the parser leaves alone, or shows as code where it stands in code."""
    note, label = _parts(wikilink[2])
    return f'<a data-note="{quote(note)}">{"" if wikilink[1] else html.escape(label).replace("|", " ")}</a>'


def _link(anchor: LexborNode) -> NoteLink:
    note = anchor.attrs.get("data-note")
    return NoteLink(anchor.attrs.sget("href")) if note is None else NoteLink(unquote(note), True)


def _heading(tree: LexborHTMLParser) -> str:
    headings = tree.css("h1")
    return (
        " ".join(headings[0].text().split()) if len(headings) == 1 and tree.css_first("body > h1:first-child") else ""
    )
