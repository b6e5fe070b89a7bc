"""A list of URLs to fetch, with optional labels."""

import re
from pathlib import Path

from hypergraph.errors import InputError
from hypergraph.parsing.urls import is_web
from hypergraph.sources.files.reader import Input
from hypergraph.sources.files.sheets import URL_SHARE, Entry, parse_sheet, sheet_text
from hypergraph.sources.seeds import Seeds

_OTHER_SCHEME = re.compile(r"(?:mailto|tel|ftp|file|javascript):\S+")


def read_url_list(path: Path) -> list[Entry]:
    """The pages of a list get fetched, so a file that only mentions URLs is refused."""
    table = parse_sheet(path, sheet_text(path))
    others = [entry for entry in table.entries if not (is_web(entry.url) or _OTHER_SCHEME.fullmatch(entry.url))]
    doubt = table.doubt
    if len(table.entries) - len(others) < (0.5 if table.has_header else URL_SHARE) * len(table.entries):
        doubt = f"line {others[0].line} has no URL"
    if doubt:
        raise InputError(
            f"{path} is not plainly a list of URLs ({doubt}), so nothing was fetched. A list has one URL a line, "
            "starting with https://, or a column headed url. Pages themselves come as HTML, JSONL or WARC."
        )
    return table.entries


def read(file: Input) -> list[Seeds]:
    entries = read_url_list(file.path)
    return [Seeds.listed(((entry.url, entry.label) for entry in entries), file.options, is_directory=False)]
