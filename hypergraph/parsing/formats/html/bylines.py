"""When a page was published and by whom, as it declares or shows."""

import re
from collections.abc import Mapping
from datetime import date

from more_itertools import first
from selectolax.lexbor import LexborHTMLParser

from hypergraph.model.dates import day_in, iso_date
from hypergraph.model.outline import Line

_META = """article:published_time og:article:published_time datepublished citation_publication_date citation_date
    dcterms.issued dc.date.issued dcterms.created dc.date pubdate publish-date date""".split()
_MARKED = "[itemprop~=datePublished], time[pubdate], :is(time, abbr)[class*=published], time[class*=entry-date]"
_IN_JSON = re.compile(r'"datePublished"\s*:\s*"([^"]+)"')
_PUBLISHED = re.compile(r"\W*(?:posted|published|written|发表|发布)", re.IGNORECASE)
_REVISED = re.compile(r"update|modified|edited|revis|generated|built|更新", re.IGNORECASE)
_BEFORE, _AFTER = 2, 6  # lines around the heading, among which its date stands
_DATE_LINE, _BESIDE_DATE = 120, 60  # characters


def declared_date(tree: LexborHTMLParser, meta: Mapping[str, str]) -> str:
    """In its META tags, its JSON-LD or its markup."""
    if in_meta := iso_date(first(filter(None, map(meta.get, _META)), "")):
        return in_meta
    for script in tree.css("script[type*='ld+json']"):
        if found := _IN_JSON.search(script.text()):
            return iso_date(found[1])
    if marked := tree.css_first(_MARKED):
        given = (marked.attrs.get(name) for name in ("datetime", "content", "title"))
        return iso_date(first(filter(None, given), None) or marked.text())
    return ""


def date_of(declared: str, title: str, lines: list[Line]) -> str:
    """As it is written, which only the rest of its site may show how to read.

    A declared time is often in UTC, and so a day off from the date that the author sees and the page shows.
    """
    shown = _shown_date(title, lines)
    days = [date.fromisoformat(day) for day in (declared, iso_date(shown)) if len(day) == len("2000-01-01")]
    if len(days) == 2 and abs((days[0] - days[1]).days) == 1:
        return iso_date(shown)
    return declared or shown


def authors_of(tree: LexborHTMLParser, meta: Mapping[str, str]) -> tuple[str, ...]:
    names = [node.attrs.sget("content") for node in tree.css("head > meta[name=citation_author]")]
    return tuple(filter(None, map(str.strip, names or [meta.get("author", "")])))


def _shown_date(title: str, lines: list[Line]) -> str:
    """In a short line beside the heading, or else in one that begins as "Posted on" does."""
    texts = [line.text for line in lines]
    headings = [place for place, text in enumerate(texts) if text and text in title and not lines[place].is_link]
    at = max(headings, key=lambda place: len(texts[place]), default=0)
    near = [*texts[at + 1 : at + 1 + _AFTER], *texts[max(at - _BEFORE, 0) : at]]
    for text in [*near, *filter(_PUBLISHED.match, texts)]:
        if len(text) <= _DATE_LINE and (day := day_in(text)):
            before, _, after = text.partition(day)
            is_sentence = after.endswith(".") and len(after) > len(" p.m.") + 10
            if len(before) <= _BESIDE_DATE and not is_sentence and not _REVISED.search(before):
                return day
    return ""
