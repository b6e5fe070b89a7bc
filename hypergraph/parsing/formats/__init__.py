"""The formats of single pages, chosen by media type. A crawl, an archive and a folder take every one in the table."""

from pathlib import Path

from hypergraph.parsing.formats.format import PageFormat
from hypergraph.parsing.formats.html.reading import HTML
from hypergraph.parsing.formats.html.sniffing import is_served_html

FORMATS = (HTML,)

NOT_A_PAGE = "not " + " or ".join(known.name for known in FORMATS)
"""The reason for skipping anything else."""


def format_for(content_type: str | None) -> PageFormat | None:
    """By a Content-Type header. An answer without one is taken for HTML."""
    media_type = (content_type or "").partition(";")[0].strip().lower()
    return next((known for known in FORMATS if media_type in known.media_types), None) if media_type else HTML


def format_by_name(name: str) -> PageFormat | None:
    """By the suffix of a file or a URL."""
    return next((known for known in FORMATS if name.lower().endswith(known.suffixes)), None)


def is_page_file(file: Path) -> bool:
    """Whether a file in a folder is a page."""
    if format_by_name(file.name):
        return file.is_file() or not file.exists()  # a dangling link is reported; a pipe would block
    return is_served_html(file)
