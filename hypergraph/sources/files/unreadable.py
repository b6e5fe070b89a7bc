"""Naming the kinds of file that people have and Hypergraph does not read, so that none is taken for a list of URLs."""

import re
from pathlib import Path
from typing import NamedTuple

from hypergraph.sources.files.reader import Input

_EXPORT_RIS = "Export the records as RIS or BibTeX."
_UNPACK = "Unpack it, and name what it holds."
_SAVE_AS_HTML = "Save or convert it to HTML."


class Kind(NamedTuple):
    name: str
    way_out: str
    beginning: str | None = None  # a pattern for the first bytes, read as Latin-1 or as the Unicode that they declare
    suffixes: str = ""


_KINDS = (
    Kind("a workbook", "Save the sheet as CSV.", suffixes=".xlsx .xls .ods .numbers"),
    Kind("a word processor's document", _SAVE_AS_HTML, r"\{\\rtf", ".docx .doc .odt .rtf .pptx"),
    Kind(
        "a workbook, or a zip file under another name",
        "Save a sheet as CSV, or name the file .zip.",
        "PK\x03\x04|\xd0\xcf\x11\xe0",
    ),
    Kind("a 7z or RAR archive", _UNPACK, "7z\xbc\xaf|Rar!"),
    Kind("a PDF", _SAVE_AS_HTML, "%PDF-"),
    Kind("an ARC archive", "Convert it to WARC, as `warcio recompress` does.", "filedesc://"),
    Kind(
        "an MHTML page or an e-mail", _SAVE_AS_HTML, r"(?:[\w-]+:.*\n(?:[ \t].*\n)*)*MIME-Version:", ".mhtml .mht .eml"
    ),
    Kind("an EndNote file", _EXPORT_RIS, r"%0 \w|<\?xml[^>]*>\s*<xml>\s*<records>", ".enw .enl"),
    Kind("PubMed's XML", 'Save the search in the format "PubMed".', r"(?:<[?!][^>]*>\s*)*<PubmedArticleSet"),
    Kind("a CSL JSON file", _EXPORT_RIS, r'(?s)\[.{0,3000}"issued"\s*:\s*\{\s*"date-parts"'),
    Kind("a note without the suffix of one", "Name it .md.", r"---\r?\n[\w-]+:"),
    Kind(
        "a note in another markup than Markdown", "Convert it to Markdown, as pandoc does.", suffixes=".org .rst .adoc"
    ),
    Kind(
        "an XML file",
        "If it is a sitemap or a feed, crawl the URL that it is served at.",
        r"<\?xml|<(?:urlset|sitemapindex|rss|feed|opml)\b",
    ),
    Kind("a binary file", "Name a folder of pages, or an HTML, JSONL or WARC file.", "[^\0]*\0"),
)


def unreadable_kind(file: Input) -> Kind | None:
    for kind in _KINDS:
        if Path(file.name).suffix in kind.suffixes.split() or (
            kind.beginning and re.match(kind.beginning, file.beginning)
        ):
            return kind
    return None
