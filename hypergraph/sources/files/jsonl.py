"""Pages in JSON, one a line or in an array: Hypergraph's own form, or what a crawler writes."""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from hypergraph.errors import InputError
from hypergraph.model.records import Document, Record, Remark
from hypergraph.parsing.urls import is_web
from hypergraph.sources.files.json_values import json_values
from hypergraph.sources.files.opening import TextLines
from hypergraph.sources.files.page_keys import Row, is_header
from hypergraph.sources.files.page_rows import records_of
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
    """The file is read through first, so that a broken line is found before anything is stored."""
    urls: list[str] = []
    unread: Counter[str] = Counter()
    prose, has_text = None, False
    for row, records in _rows(file.path, frozenset()):
        urls += [record.url for record in records if isinstance(record, Document)]
        unread.update(row.unread.keys())
        has_text |= any(isinstance(record, Document) and record.size for record in records)
        prose = prose or next(
            (key for key, value in row.unread.items() if isinstance(value, str) and len(value) > _PROSE), None
        )
    if not urls:
        raise InputError(f"{file.path} has no pages. {_SHAPE}")
    if prose and not has_text:
        raise InputError(
            f'{file.path} gave no text, so nothing was imported. If "{prose}" holds it, rename that key "text".'
        )
    return [Pages(_records(file.path, frozenset(url for url in urls if not is_web(url)), unread), len(urls))]


def _records(path: Path, names: frozenset[str], unread: Counter[str]) -> Iterator[Document | Record]:
    for _, records in _rows(path, names):
        yield from records
    if unread:
        named = ", ".join(f'"{key[:40]}" ({count:,})' for key, count in unread.most_common(_NAMED_KEYS))
        more = f" and {len(unread) - _NAMED_KEYS:,} more" if len(unread) > _NAMED_KEYS else ""
        yield Remark(f"{path.name} has keys that were not read: {named}{more}.")


def _rows(path: Path, names: frozenset[str]) -> Iterator[tuple[Row, list[Document | Record]]]:
    """`names` are the file's identifiers that are no web URLs."""
    lines = TextLines(path)
    for place, value in json_values(lines, within="data"):
        try:
            if not isinstance(value, dict):
                raise value if isinstance(value, ValueError) else ValueError("a JSON array or value, not an object")
            if not is_header(value):
                row = Row(value)
                yield row, list(records_of(row, names))
        except ValueError as error:
            raise InputError(f"{path}, {place}: {_cause(error)}. Nothing was imported. {_SHAPE}") from error
    if lines.is_cut:
        raise InputError(f"{path} is cut short or damaged. Download or compress it again.")


def _cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON ({error.msg}, column {error.colno})"
    return "not UTF-8 text; save the file as UTF-8" if isinstance(error, UnicodeError) else str(error)
