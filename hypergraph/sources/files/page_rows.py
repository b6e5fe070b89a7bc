"""From one object of a JSON file to its page."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields
from html import escape
from typing import Annotated, Any

import msgspec
from msgspec import Struct

from hypergraph.errors import PageError
from hypergraph.model.dates import iso_date
from hypergraph.model.records import OTHER_KINDS, Content, Dated, Document, Link, Listing, Metadata, Record, Skip
from hypergraph.parsing.decoding import storable
from hypergraph.parsing.formats.html.sniffing import begins_as_html
from hypergraph.parsing.markdown.body import read_body
from hypergraph.parsing.urls import address_of
from hypergraph.sources.files.page_keys import Row

_RANK = re.compile(r"#?([0-9]{1,18})(?:\.0*)?")
_FIRST_TAG = re.compile(r"\s*<[a-z!][^<>]*>", re.IGNORECASE)
_IDENTIFIER = re.compile(r"10\.\d{4,9}/|(?:doi|arxiv|pmid|pmcid|isbn|urn|hdl|work):", re.IGNORECASE)
_METADATA = fields(Metadata)


class _Anchor(Struct):
    href: str | None = None
    url: str | None = None


_Scalar = str | int | float | bool
_Text = _Scalar | list[str]
_Urls = list[_Scalar | _Anchor | None]
_Status = Annotated[int, msgspec.Meta(ge=100, lt=600)] | Annotated[str, msgspec.Meta(pattern="^[1-5][0-9]{2}$")]
_LinkCounts = dict[str, Annotated[int, msgspec.Meta(gt=0, lt=2**31)]]


def url_of(row: Row) -> str:
    if not (url := _text(row, "url", strict=True).strip()):
        raise ValueError('no "url"')
    return url


def records_of(row: Row) -> Iterator[Document | Record]:
    """Raises ValueError for an object that is no page."""
    url, given_rank = url_of(row), row.own("rank")
    rank = _RANK.fullmatch(str(given_rank).strip())
    if not rank and given_rank not in (None, ""):
        yield Skip("", 'a "rank" that is not a whole number; its page was kept without one')
    label, fetched = _text(row, "label", strict=True).strip(), iso_date(_text(row, "fetched"))
    listing = Listing(label or None, int(rank[1]) if rank else None, fetched=fetched or None)
    if (status := int(row.any("status", _Status) or 200)) >= 400:
        yield Skip(url, f"HTTP {status}", status, archived=True)
        return
    try:
        body = _body(row)
    except PageError as error:
        yield Skip(url, str(error))
        return
    yield Document(url, body, listing)
    if isinstance(body, str) and (date := iso_date(_text(row, "date"))):
        with suppress(ValueError):
            yield Dated(address_of(url), date)


def _body(row: Row) -> str | Content:
    """HTML, or what was extracted from it."""
    html, markdown = _text(row, "html", strict=True), _text(row, "markdown")
    if html and (not markdown or begins_as_html(html.lstrip())):
        return html
    title, text, links = _text(row, "title", strict=True), _text(row, "text", strict=True), _links(row)
    if row.own("text") is None and _FIRST_TAG.match(text):  # another tool's "body" or "content"
        return text if begins_as_html(text.lstrip()) else f"<title>{escape(title)}</title>{text}"
    if markdown:
        body = read_body(markdown)
        title, text = title or body.heading, text or body.text
        links = links or [(link.target, 1, True, False) for link in body.links]
    if not (title or text or links) and _text(row, "error"):
        raise PageError("the crawler could not fetch it")
    if not (title or text or links) and all(
        row.own(key) is None for key in ("html", "title", "text", "links", "markdown", "body_text")
    ):
        raise ValueError('no "html", "title", "text" or "links"')
    titles = row.any("link_titles", dict[str, str]) or {}
    return Content(
        title=title,
        text=text,
        links=links,
        metadata=_metadata(row),
        canonical=_text(row, "canonical", strict=True),
        identifiers=frozenset(link for link, *_ in links if _IDENTIFIER.match(link)),
        link_titles={link: storable(title) for link, title in titles.items()},
    )


def _metadata(row: Row) -> Metadata:
    values: dict[str, Any] = {}
    for part in (part for part in _METADATA if row.may_have(part.name)):
        if part.type == tuple[str, ...]:
            given = row.any(part.name, str | list[str]) or []
            values[part.name] = tuple(
                filter(
                    None, (storable(item).strip() for item in (given.split(";") if isinstance(given, str) else given))
                )
            )
        elif part.type == int | None:
            values[part.name] = row.any(part.name, Annotated[int, msgspec.Meta(ge=0, lt=2**62)])
        else:
            text = _text(row, part.name)
            values[part.name] = text.lower() in ("true", "yes", "1") if part.type is bool else text
    kind = values.get("kind", "").strip().lower()  # other tools have kinds of their own, such as "article"
    values.update(kind=kind if kind in OTHER_KINDS else "", date=iso_date(values.get("date", "")))
    return Metadata(**values)


def _text(row: Row, name: str, *, strict: bool = False) -> str:
    """If it is `strict`, the key of that name must hold text."""
    value = row.any(name, _Text)
    if value is None and strict and row.own(name) is not None:
        raise ValueError(f'"{name}" is not text')
    if isinstance(value, list):
        return storable(("\n" if name == "text" else ", ").join(value))
    return "" if value is None else storable(value)


def _links(row: Row) -> list[Link]:
    navigation, nofollow = set(_urls(row, "navigation_links")), set(_urls(row, "nofollow_links"))
    counts = row.any("link_counts", _LinkCounts) or {}
    if not counts and row.own("link_counts"):
        raise ValueError('"link_counts" does not map URLs to positive numbers')
    return [(url, counts.get(url, 1), url not in navigation, url in nofollow) for url in _urls(row, "links")]


def _urls(row: Row, name: str) -> list[str]:
    if row.own(name):  # Crawl4AI has a list for the internal ones, and another for the rest
        given = row.any(name, _Urls | dict[str, _Urls])
        if given is None:
            raise ValueError(f'"{name}" is not a list of URLs')
    else:
        given = row.any(name, _Urls | str) or []
    if isinstance(given, str):  # as advertools joins them
        given = given.split("@@") if given else []
    elif isinstance(given, dict):
        given = [url for urls in given.values() for url in urls]
    urls = (url.href or url.url if isinstance(url, _Anchor) else url for url in given)
    return [storable(url) for url in urls if url is not None]
