"""JSON Lines: one page a line, as HTML or as title, text and links."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any

import msgspec

from hypergraph import limits
from hypergraph.errors import InputError
from hypergraph.model.records import OTHER_KINDS, Content, Document, Link, Listing, Metadata, Skip
from hypergraph.parsing.decoding import storable
from hypergraph.parsing.urls import is_web
from hypergraph.sources.files.opening import opened
from hypergraph.sources.files.reader import Input, Pages
from hypergraph.sources.files.unreadable import unreadable_kind

_SHAPE = 'Each line is one object, with "url" and either "html" or "title", "text" and "links".'
_RANK = re.compile(r"#?([0-9]{1,18})(?:\.0*)?")
_IDENTIFIER = re.compile(r"10\.\d{4,9}/|(?:doi|arxiv|pmid|pmcid|isbn|urn|hdl):", re.IGNORECASE)


_Scalar = str | int | float | bool
_Text = _Scalar | list[str]
_Urls = list[_Scalar | None]
_LinkCounts = dict[str, Annotated[int, msgspec.Meta(gt=0, lt=2**31)]]


def accepts(file: Input) -> bool:
    if file.name.endswith((".jsonl", ".json", ".ndjson", ".ndjsonl")):
        return True
    return file.beginning.startswith(("{", "[")) and not unreadable_kind(file)


def read(file: Input) -> list[Pages]:
    """The file is read through first, so that a broken line is found before anything is stored."""
    urls = [record.url for record in _lines(file.path, frozenset()) if isinstance(record, Document)]
    if not urls:
        raise InputError(f"{file.path} has no pages. {_SHAPE}")
    return [Pages(_lines(file.path, frozenset(url for url in urls if not is_web(url))), len(urls))]


def _lines(path: Path, names: frozenset[str]) -> Iterator[Document | Skip]:
    """`names` are the file's identifiers that are no web URLs."""
    with opened(path) as file:
        encoding = json.detect_encoding(file.read(4))
        file.seek(0)
        text = io.TextIOWrapper(file, encoding=encoding, errors="surrogateescape")
        for number, line in enumerate(iter(lambda: text.readline(limits.LINE_BYTES + 1), ""), 1):
            if line.isspace():
                continue
            try:
                yield from _records(_row(line), names)
            except (ValueError, RecursionError) as error:
                raise InputError(f"{path}, line {number}: {_cause(error)}. Nothing was imported. {_SHAPE}") from error


def _cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON ({error.msg}, column {error.colno})"
    if isinstance(error, UnicodeError):
        return "not UTF-8 text; save the file as UTF-8"
    return "nested too deeply" if isinstance(error, RecursionError) else str(error)


def _row(line: str) -> dict[str, Any]:
    if len(line) > limits.LINE_BYTES:
        raise ValueError(f"longer than {limits.LINE_BYTES // limits.MIB} MiB")
    if line.strip() in ("[", "{"):
        raise ValueError("JSON that is spread over several lines (`jq -c '.[]'` turns an array into lines)")
    parsed = json.loads(line.encode().decode("utf-8-sig"))  # files that were joined have a BOM on later lines
    if not isinstance(parsed, dict):
        raise ValueError("a JSON array or value, not an object (`jq -c '.[]'` turns an array into lines)")
    return {name.strip().lower(): value for name, value in parsed.items() if value is not None}


def _records(row: dict[str, Any], names: frozenset[str]) -> Iterator[Document | Skip]:
    if not (url := _text(row, "url").strip()):
        raise ValueError('no "url"')
    if not row.keys() & {"html", "title", "text", "links"}:
        raise ValueError('no "html", "title", "text" or "links"')
    rank = _RANK.fullmatch(str(row.get("rank", "")).strip())
    if not rank and row.get("rank", "") != "":
        yield Skip("", 'a "rank" that is not a whole number; its page was kept without one')
    listing = Listing(_text(row, "label").strip() or None, int(rank[1]) if rank else None)
    if row.get("html"):
        yield Document(url, _text(row, "html"), listing)
        return
    links = _links(row)
    content = Content(
        title=_text(row, "title"),
        text=_text(row, "text"),
        links=links,
        metadata=_metadata(row),
        canonical=_text(row, "canonical"),
        identifiers=frozenset(link for link, *_ in links if link in names or _IDENTIFIER.match(link)),
    )
    yield Document(url, content, listing)


def _metadata(row: dict[str, Any]) -> Metadata:
    values: dict[str, Any] = {}
    for part in fields(Metadata):
        text = _text(row, part.name)
        values[part.name] = text.lower() in ("true", "yes", "1") if part.type is bool else text
    kind = values.pop("kind").strip().lower()  # other tools have kinds of their own, such as "article"
    return Metadata(**values, kind=kind if kind in OTHER_KINDS else "")


def _text(row: dict[str, Any], name: str) -> str:
    value = _checked(row.get(name, ""), _Text, f'"{name}" is not text')
    return storable(("\n" if name == "text" else ", ").join(value) if isinstance(value, list) else value)


def _links(row: dict[str, Any]) -> list[Link]:
    navigation, nofollow = set(_urls(row, "navigation_links")), set(_urls(row, "nofollow_links"))
    counts = _checked(row.get("link_counts", {}), _LinkCounts, '"link_counts" does not map URLs to positive numbers')
    return [(url, counts.get(url, 1), url not in navigation, url in nofollow) for url in _urls(row, "links")]


def _urls(row: dict[str, Any], name: str) -> list[str]:
    urls = _checked(row.get(name) or [], _Urls, f'"{name}" is not a list of URLs')
    return [storable(url) for url in urls if url is not None]


def _checked(value: object, kind: object, complaint: str) -> Any:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError:
        raise ValueError(complaint) from None
