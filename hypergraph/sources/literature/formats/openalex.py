"""OpenAlex's JSON: an array of works, an answer of its API, or one work a line."""

import re
from collections.abc import Iterator

import msgspec
from msgspec import Struct

from hypergraph.sources.files.json_values import json_values
from hypergraph.sources.files.opening import TextLines
from hypergraph.sources.files.reader import Input
from hypergraph.sources.literature.formats.format import ExportFormat, Found
from hypergraph.sources.literature.record import Damaged, Fields, Names

_NAMES = Names(
    title="title", abstract="abstract", keywords="keywords", authors="authors", year="year", date="date", venue="venue",
    volume="volume", issue="issue", pages="first_page", last_page="last_page", type="type", doi="doi",
    times_cited="cited", references="references", pmid="pmid", accession="id",
)  # fmt: skip


class _Named(Struct):
    display_name: str | None = None


class _Authorship(Struct):
    author: _Named | None = None


class _Location(Struct):
    source: _Named | None = None


class _Work(Struct):
    id: str
    doi: str | None = None
    ids: dict[str, str | int | None] | None = None
    title: str | None = None
    display_name: str | None = None
    abstract: str | None = None
    abstract_inverted_index: dict[str, list[int]] | None = None
    keywords: list[_Named] | None = None
    authorships: list[_Authorship] | None = None
    publication_year: int | None = None
    publication_date: str | None = None
    primary_location: _Location | None = None
    biblio: dict[str, str | int | None] | None = None
    type: str | None = None
    cited_by_count: int | None = None
    referenced_works: list[str] | None = None


def _accepts(file: Input) -> bool:
    return file.beginning.startswith(("{", "[")) and bool(
        re.search(r'"id": ?"https:\\?/\\?/openalex.org\\?/W', file.beginning)
    )


def _records(lines: TextLines) -> Iterator[Found]:
    for place, value in json_values(lines, within="results"):
        try:
            yield Found(
                place,
                Damaged("is cut short, or no valid JSON")
                if isinstance(value, ValueError)
                else _fields(msgspec.convert(value, _Work)),
            )
        except msgspec.ValidationError as error:
            yield Found(place, Damaged(f"is not as OpenAlex writes it ({error})"))


def _fields(work: _Work) -> Fields:
    words = {place: word for word, places in (work.abstract_inverted_index or {}).items() for place in places}
    source = work.primary_location and work.primary_location.source
    single = (work.biblio or {}) | {
        "id": work.id,
        "doi": work.doi,
        "pmid": str((work.ids or {}).get("pmid") or "").rstrip("/").rpartition("/")[2],
        "title": work.title or work.display_name,
        "abstract": work.abstract or " ".join(words[place] for place in sorted(words)),
        "year": work.publication_year,
        "date": work.publication_date,
        "venue": source.display_name if source else None,
        "type": work.type,
        "cited": work.cited_by_count,
    }
    return {name: [str(value)] for name, value in single.items() if value is not None} | {
        "keywords": [keyword.display_name or "" for keyword in work.keywords or []],
        "authors": [one.author.display_name or "" for one in work.authorships or [] if one.author],
        "references": work.referenced_works or [],
    }


OPENALEX = ExportFormat("an OpenAlex export", _accepts, _records, _NAMES, "Select the field referenced_works too.")
