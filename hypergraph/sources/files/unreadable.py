"""Naming the kinds of file that people have and Hypergraph does not read, so that none is taken for a list of URLs."""

import re
from pathlib import Path
from typing import NamedTuple

from hypergraph.sources.files.reader import Input

CONVERT = 'Convert it to JSON Lines, with "url", "title", "text" and "links" for each entry.'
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
    Kind("a WACZ archive", "Unzip it, and name the WARC files in its archive folder.", suffixes=".wacz"),
    Kind("a zip file or a workbook", f"Save a sheet as CSV. {_UNPACK}", "PK\x03\x04|\xd0\xcf\x11\xe0"),
    Kind("compressed in another way than gzip", _UNPACK, "\xfd7zXZ|BZh[1-9]1AY|\\(\xb5/\xfd|7z\xbc\xaf|Rar!"),
    Kind("a PDF", _SAVE_AS_HTML, "%PDF-"),
    Kind("an ARC archive", "Convert it to WARC, as `warcio recompress` does.", "filedesc://"),
    Kind(
        "an MHTML page or an e-mail", _SAVE_AS_HTML, r"(?:[\w-]+:.*\n(?:[ \t].*\n)*)*MIME-Version:", ".mhtml .mht .eml"
    ),
    Kind("a BibTeX file", CONVERT, r"(?:.*\n){0,20}?\s*@[A-Za-z]+\s*\{", ".bib"),
    Kind("an RIS file", CONVERT, r"(?:.*\n){0,10}?TY  - ", ".ris"),
    Kind("a Web of Science export", CONVERT, r"FN .*\r?\nVR |PT [A-Z]\r?\n"),
    Kind("a PubMed export", CONVERT, "PMID- ", ".nbib"),
    Kind(
        "a Markdown note", "Build the notes into a site, and name its folder.", r"---\r?\n[\w-]+:", ".md .markdown .mdx"
    ),
    Kind(
        "an XML file",
        "If it is a sitemap, crawl the URL that it is served at.",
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
