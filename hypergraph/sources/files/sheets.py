"""Reading a column of URLs and one of labels, as text or as a spreadsheet saves them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from hypergraph import limits
from hypergraph.errors import InputError
from hypergraph.parsing.decoding import decoded
from hypergraph.parsing.hosts import BARE_HOST, is_plainly_a_host
from hypergraph.parsing.urls import is_web
from hypergraph.sources.files.opening import opened

_URL_COLUMNS = ("url", "address", "uri", "link", "urls", "page url", "page", "top pages", "loc", "website")
_NAME_COLUMNS = ("path", "note", "file", "doi", "title")
_LABEL_COLUMNS = ("label", "category", "section", "topic", "class", "group", "labels", "categories")
_HEAD_LINES = 50
TITLE_LINES = 3  # the most above a list that has no header
URL_SHARE = 0.8  # of the lines of such a list

Rows = Iterator[tuple[int, list[str]]]  # each with the number of its last line


@dataclass(frozen=True)
class Entry:
    line: int
    written: str
    label: str | None

    @property
    def url(self) -> str:
        return f"https://{self.written}" if is_plainly_a_host(self.written) else self.written


@dataclass(frozen=True)
class Sheet:
    entries: list[Entry]  # every row below the header that has something in the URL column
    doubt: str | None  # why its layout is not plainly that of a list of URLs
    has_header: bool


def sheet_text(path: Path) -> str:
    with opened(path) as file:
        data = file.read(limits.LIST_BYTES + 1)
    if len(data) > limits.LIST_BYTES:
        raise InputError(
            f"{path} is larger than {limits.LIST_BYTES // limits.MIB} MiB, the limit for a list. Split it."
        )
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"{path} is a workbook or a zip file. Save the sheet as CSV, or unpack the archive.")
    return decoded(data)


def parse_sheet(path: Path, text: str) -> Sheet:
    try:
        table = _parsed(text)
    except csv.Error as error:
        raise InputError(f"{path} cannot be read as a table: {error}. Check its quotation marks.") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    if not table.entries:
        raise InputError(
            f"{path} holds no URLs. A list has one a line, or a column headed url; pages themselves come as HTML, JSONL or WARC."
        )
    return table


def _parsed(text: str) -> Sheet:
    lines = io.StringIO(text.replace("\ufeff", ""), newline=None).readlines()  # joined files have a mark each
    head = [line for line in lines if line.strip() and not line.startswith("#")][:_HEAD_LINES]
    delimiter = _delimiter(head)
    rows = [
        (number, cells)
        for number, row in _closed(_split(lines, delimiter), lines, delimiter)
        if any(cells := [cell.strip() for cell in row]) and not cells[0].startswith("# ")
    ]
    start, url_at, label_at = _layout([cells for _, cells in rows[:_HEAD_LINES]])
    header = rows[start - 1][1] if start and _page_column(rows[start - 1][1]) is not None else None
    spellings: dict[str, str] = {}
    entries = []
    for number, cells in rows[start:]:
        url, label = (cells[at] if at is not None and at < len(cells) else "" for at in (url_at, label_at))
        if header and any(cells[len(header) :]) and is_web(url):
            raise InputError(
                f"line {number} has more cells than the header. Put quotes round a value that holds {delimiter!r}."
            )
        if url and cells != header and not url.startswith(("#", "```")):
            label = unicodedata.normalize("NFC", label)
            label = spellings.setdefault(" ".join(label.casefold().split()), label)
            entries.append(Entry(number, url, label or None))
    doubt = (
        None if header or not entries else _doubt([cells for _, cells in rows], start, len(entries), url_at, delimiter)
    )
    return Sheet(entries, doubt, header is not None)


def _doubt(rows: list[list[str]], start: int, entries: int, url_at: int | None, delimiter: str | None) -> str | None:
    """What speaks against a table without a header being a list, whose data begins at the row `start`."""
    prose = [cells for cells in rows if not cells[0].startswith(("#", "```"))]
    above = sum(cells in prose[:_HEAD_LINES] for cells in rows[:start])
    if above > min(TITLE_LINES, entries) or entries < URL_SHARE * (len(prose) - above):
        return "most of it is other text"
    if url_at and (delimiter == " " or len(rows[start]) > 2):
        return "its URLs stand after other text"
    return None


def _split(lines: list[str], delimiter: str | None) -> Rows:
    if delimiter is None:
        yield from ((number, [line.strip().strip('"')]) for number, line in enumerate(lines, 1))
    elif delimiter == " ":
        yield from ((number, line.split(maxsplit=1)) for number, line in enumerate(lines, 1))
    else:
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        yield from ((reader.line_num, row) for row in reader)


def _closed(rows: Rows, lines: list[str], delimiter: str | None) -> Rows:
    """A stray quotation mark would swallow the rows below it, so a row of several lines must be quoted properly."""
    start = 0
    for end, row in rows:
        if end > start + 1:
            try:
                next(csv.reader(lines[start:end], delimiter=delimiter or ",", skipinitialspace=True, strict=True))
            except csv.Error:
                raise InputError(
                    f"line {start + 1} opens a quotation mark and does not close it. Mend that row."
                ) from None
        start = end
        yield end, row


def _delimiter(head: list[str]) -> str | None:
    """The separator that a header or most lines have. In a plain list, a comma is part of its URL."""
    for delimiter in "\t;,|":
        rows = [row for _, row in _split(head, delimiter)]
        if any(len(row) > 1 and _page_column(row) is not None for row in rows):
            return delimiter
    if not any(_column([line.strip().strip('"')], _URL_COLUMNS) is not None for line in head):
        unquoted = (re.sub(r'"[^"]*"', '""', line.strip(" \n")) for line in head if "://" in line)
        listed = list(unquoted) or head
        for delimiter in "\t;,| ":
            having = sum(delimiter in line for line in listed)
            if having == len(listed) > 0 or (delimiter.isspace() and 2 * having > len(listed)):
                return delimiter
            if 2 * having > len(listed):
                raise InputError(
                    f"{delimiter!r} may be part of the URLs, or set off labels. Add a header: url, or url{delimiter}label."
                )
    return None


def _layout(rows: list[list[str]]) -> tuple[int, int | None, int | None]:
    """The first row of data, and the columns of the URL and the label."""
    for place, cells in enumerate(rows):
        holds_url = [at for at, cell in enumerate(cells) if is_web(cell) or BARE_HOST.fullmatch(cell)]
        if not holds_url and (url_at := _page_column(cells)) is not None:
            return place + 1, url_at, _column(cells, _LABEL_COLUMNS)
    for place, cells in enumerate(rows):
        found = [at for at, cell in enumerate(cells) if is_web(cell)]
        if found := found or [at for at, cell in enumerate(cells) if BARE_HOST.fullmatch(cell)]:
            named = _column(rows[place - 1], _LABEL_COLUMNS) if place else None
            only_other = 1 - found[0] if max(map(len, rows[place:])) == 2 else None
            return place, found[0], only_other if named is None else named
    return len(rows), None, None


def _page_column(cells: list[str]) -> int | None:
    """A table of labels may have the names of notes or papers in place of URLs."""
    is_of_labels = len(cells) == 2 and _column(cells, _LABEL_COLUMNS) is not None
    return _column(cells, _URL_COLUMNS + _NAME_COLUMNS if is_of_labels else _URL_COLUMNS)


def _column(cells: list[str], names: tuple[str, ...]) -> int | None:
    headings = [cell.strip().lower().replace("_", " ") for cell in cells]
    return next((headings.index(name) for name in names if name in headings), None)
