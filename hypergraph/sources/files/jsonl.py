"""Pages in JSON, one a line or in an array: Hypergraph's own form, or what a crawler writes."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from more_itertools import constrained_batches

from hypergraph.errors import InputError
from hypergraph.model.patterns import Patterns
from hypergraph.model.records import Content, Document, Record, Remark
from hypergraph.parallel.jobs import Jobs
from hypergraph.parsing.pages import parse
from hypergraph.parsing.urls import is_web
from hypergraph.sources.files.json_values import decoded, json_items
from hypergraph.sources.files.opening import TextLines
from hypergraph.sources.files.page_keys import Row, is_header
from hypergraph.sources.files.page_rows import records_of, url_of
from hypergraph.sources.files.reader import Input, Pages
from hypergraph.sources.files.unreadable import unreadable_kind

_SHAPE = 'Each line is one object, with "url" and either "html" or "title", "text" and "links".'
_PROSE = 200  # characters
_NAMED_KEYS = 8
_PIECE_BYTES, _PIECE_ITEMS = 1 << 20, 200

type _Item = tuple[str, Any]  # with its place


def accepts(file: Input) -> bool:
    if (kind := unreadable_kind(file)) and "JSON" in kind.name:
        return False
    return file.name.endswith((".jsonl", ".json", ".ndjson", ".ndjsonl")) or (
        file.beginning.startswith(("{", "[")) and not kind
    )


def read(file: Input) -> list[Pages]:
    """Its URLs are read first, as a link may be any of the file's own identifiers."""
    pages, names = 0, set()
    for url in _rows(file.path, _items(file.path), url_of):
        pages += 1
        if not is_web(url):
            names.add(url)
    return [Pages(_records(file, names), pages)]


@dataclass
class _Seen:
    """What some of a file's rows held."""

    unread: Counter[str] = field(default_factory=Counter)  # keys
    prose: str | None = None  # the first of them that has a long text
    has_text: bool = False
    has_pages: bool = False

    @staticmethod
    def in_row(row: Row, records: list[Document | Record]) -> _Seen:
        sizes = [record.size for record in records if isinstance(record, Document)]
        long = (key for key, value in row.unread.items() if isinstance(value, str) and len(value) > _PROSE)
        return _Seen(Counter(row.unread.keys()), next(long, None), has_text=any(sizes), has_pages=bool(sizes))

    def add(self, later: _Seen) -> None:
        self.unread.update(later.unread)
        self.prose = self.prose or later.prose
        self.has_text |= later.has_text
        self.has_pages |= later.has_pages


def _records(file: Input, names: set[str]) -> Iterator[Document | Record]:
    """`names` are the file's identifiers that are no web URLs. Nothing is stored before all records have been read."""
    path, jobs, seen = file.path, Jobs(file.executor), _Seen()
    ready = None if names else file.options.patterns  # the names may be too many to send with each piece
    pieces = constrained_batches(_items(path), _PIECE_BYTES, _PIECE_ITEMS, _size_of, strict=False)
    reads = (jobs.submit(_read_piece, path, piece, ready, size=sum(map(_size_of, piece))) for piece in pieces)
    for records, its in jobs.in_order(reads):
        seen.add(its)
        yield from (_with_names(record, names) for record in records)
    if not seen.has_pages:
        raise InputError(f"{path} has no pages. {_SHAPE}")
    if seen.prose and not seen.has_text:
        raise InputError(
            f'{path} gave no text, so nothing was imported. If "{seen.prose}" holds it, rename that key "text".'
        )
    if unread := seen.unread:
        named = ", ".join(f'"{key[:40]}" ({count:,})' for key, count in unread.most_common(_NAMED_KEYS))
        more = f" and {len(unread) - _NAMED_KEYS:,} more" if len(unread) > _NAMED_KEYS else ""
        yield Remark(f"{path.name} has keys that were not read: {named}{more}.")


def _read_piece(path: Path, items: Iterable[_Item], ready: Patterns | None) -> tuple[list[Document | Record], _Seen]:
    """A worker's job. It parses the texts whose URLs are `ready`. HTML goes back to the parser, which counts its themes."""
    records: list[Document | Record] = []
    seen = _Seen()
    for row, its in _rows(path, items, lambda row: (row, list(records_of(row)))):
        seen.add(_Seen.in_row(row, its))
        for record in its:
            if isinstance(record, Document) and isinstance(record.body, Content) and ready and ready.admit(record.url):
                record = parse(record)
            records.append(record)
    return records, seen


def _with_names(record: Document | Record, names: set[str]) -> Document | Record:
    if not (names and isinstance(record, Document) and isinstance(content := record.body, Content)):
        return record
    named = {link for link, *_ in content.links if link in names}
    return replace(record, body=replace(content, identifiers=content.identifiers | named))


def _items(path: Path) -> Iterator[_Item]:
    lines = TextLines(path)
    yield from json_items(lines, within="data")
    if lines.is_cut:
        raise InputError(f"{path} is cut short or damaged. Download or compress it again.")


def _size_of(item: _Item) -> int:
    _, value = item
    return len(value if isinstance(value, bytes) else str(value))


def _rows[T](path: Path, items: Iterable[_Item], read_row: Callable[[Row], T]) -> Iterator[T]:
    for place, item in items:
        try:
            if not isinstance(value := decoded(item), dict):
                raise value if isinstance(value, ValueError) else ValueError("a JSON array or value, not an object")
            if not is_header(value):
                yield read_row(Row(value))
        except ValueError as error:
            raise InputError(f"{path}, {place}: {_cause(error)}. Nothing was imported. {_SHAPE}") from error


def _cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON ({error.msg}, column {error.colno})"
    return "not UTF-8 text; save the file as UTF-8" if isinstance(error, UnicodeError) else str(error)
