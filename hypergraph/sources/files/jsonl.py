"""Pages in JSON, one a line or in an array: Hypergraph's own form, or what a crawler writes."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from hypergraph.errors import InputError
from hypergraph.model.records import Document, Record, Remark
from hypergraph.parsing.urls import is_web
from hypergraph.sources.files.json_values import json_values
from hypergraph.sources.files.opening import TextLines
from hypergraph.sources.files.page_keys import Row, is_header
from hypergraph.sources.files.page_rows import records_of, url_of
from hypergraph.sources.files.reader import Input, Pages
from hypergraph.sources.files.unreadable import unreadable_kind

_SHAPE = 'Each line is one object, with "url" and either "html" or "title", "text" and "links".'
_PROSE = 200  # characters
_NAMED_KEYS = 8


def accepts(file: Input) -> bool:
    if (kind := unreadable_kind(file)) and "JSON" in kind.name:
        return False
    return file.name.endswith((".jsonl", ".json", ".ndjson", ".ndjsonl")) or (
        file.beginning.startswith(("{", "[")) and not kind
    )


def read(file: Input) -> list[Pages]:
    """Its URLs are read first, as a link may be any of the file's own identifiers."""
    pages, names = 0, set()
    for url in _rows(file.path, url_of):
        pages += 1
        if not is_web(url):
            names.add(url)
    return [Pages(_records(file.path, frozenset(names)), pages)]


def _records(path: Path, names: frozenset[str]) -> Iterator[Document | Record]:
    """`names` are the file's identifiers that are no web URLs. Nothing is stored before all records have been read."""
    unread: Counter[str] = Counter()
    prose, has_pages, has_text = None, False, False
    for row, records in _rows(path, lambda row: (row, list(records_of(row, names)))):
        documents = [record for record in records if isinstance(record, Document)]
        has_pages, has_text = has_pages or bool(documents), has_text or any(one.size for one in documents)
        if row.unread:
            unread.update(row.unread.keys())
            long = (key for key, value in row.unread.items() if isinstance(value, str) and len(value) > _PROSE)
            prose = prose or next(long, None)
        yield from records
    if not has_pages:
        raise InputError(f"{path} has no pages. {_SHAPE}")
    if prose and not has_text:
        raise InputError(
            f'{path} gave no text, so nothing was imported. If "{prose}" holds it, rename that key "text".'
        )
    if unread:
        named = ", ".join(f'"{key[:40]}" ({count:,})' for key, count in unread.most_common(_NAMED_KEYS))
        more = f" and {len(unread) - _NAMED_KEYS:,} more" if len(unread) > _NAMED_KEYS else ""
        yield Remark(f"{path.name} has keys that were not read: {named}{more}.")


def _rows[T](path: Path, read_row: Callable[[Row], T]) -> Iterator[T]:
    lines = TextLines(path)
    for place, value in json_values(lines, within="data"):
        try:
            if not isinstance(value, dict):
                raise value if isinstance(value, ValueError) else ValueError("a JSON array or value, not an object")
            if not is_header(value):
                yield read_row(Row(value))
        except ValueError as error:
            raise InputError(f"{path}, {place}: {_cause(error)}. Nothing was imported. {_SHAPE}") from error
    if lines.is_cut:
        raise InputError(f"{path} is cut short or damaged. Download or compress it again.")


def _cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON ({error.msg}, column {error.colno})"
    return "not UTF-8 text; save the file as UTF-8" if isinstance(error, UnicodeError) else str(error)
