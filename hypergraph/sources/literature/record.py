"""One record of an export, in the form that all of the formats are brought to."""

import html
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from more_itertools import first, unique_everseen
from msgspec import Struct

from hypergraph.model.dates import is_ambiguous, iso_date
from hypergraph.model.records import Record
from hypergraph.parsing.decoding import storable
from hypergraph.parsing.dois import doi_in
from hypergraph.parsing.urls import is_web
from hypergraph.sources.literature.identifiers import identifiers_in
from hypergraph.sources.literature.references import split_references

Fields = Mapping[str, Sequence[str]]
"""A record's values, under the names that its format has for them."""

_TAG = re.compile(r"""</?([a-zA-Z][\w:-]*)(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'))*\s*/?>""")
_INLINE = re.compile(r"(?:\w+:)?(?:i|b|u|em|strong|su[bp]|inf|scp?|span|italic|bold|m[ino])", re.IGNORECASE)
_RIGHTS = re.compile(
    r"^©.{0,150}?(?<!\b[A-Z])\.(?: All rights reserved\.|(?! All rights))"
    r"|(?:(?:Crown )?Copyright:? ?)?(?:(?<!\w)©|\([Cc]\) (?=(?:19|20)\d\d)).{0,250}$"
    r"|(?:\[ABSTRACT FROM \w+\] )?Copyright of .{1,200}? is the property of .*|\(Psyc(?:Info|INFO) Database Record.*"
)
# Indexers give these to nearly every paper.
_CHECK_TAGS = frozenset(
    "human,humans,animal,animals,nonhuman,male,female,adult,young adult,middle aged,aged,article,priority journal".split(
        ","
    )
)
_BLANK = frozenset(["[no abstract available]", "[no author name available]", "[anonymous]", "n/a", "na", "null", "-"])
_GROUPED = re.compile(r"\d{1,3}(?:[,. '’]\d{3})+")
_DECIMAL = re.compile(r"\d{1,12}(?:[.,]0+|\.\d{1,12}[eE]\+?\d\d?)")
_TYPES = {
    "article": "jour, ejour, journal article, journal-article, journalarticle",
    "conference paper": "conf, cpaper, conferencepaper, "
    "conference, inproceedings, proceedings paper, proceeding, conference proceedings article",
    "book chapter": "chap, chapter, incollection, inbook, book-chapter, booksection",
    "thesis": "thes, phdthesis, mastersthesis, dissertation",
    "report": "rprt, techreport",
}
_TYPE_OF = {spelling: kind for kind, spellings in _TYPES.items() for spelling in spellings.split(", ")}


class Entry(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """A collection keeps these with each paper, so a field is never renamed."""

    identifiers: tuple[str, ...] = ()  # such as "doi:10.1234/a"
    file: str = ""  # a digest of the path that it was read from
    title: str
    abstract: str = ""
    keywords: tuple[str, ...] = ()
    authors: tuple[str, ...] = ()
    date: str = ""
    venue: str = ""
    volume: str = ""
    issue: str = ""
    pages: str = ""
    type: str = ""
    times_cited: int | None = None
    url: str = ""
    references: tuple[str, ...] = ()  # as they are written


@dataclass(frozen=True)
class Export:
    """What one file holds."""

    entries: list[Entry]
    messages: list[Record]  # of its damaged records, and of what it lacks


class Names(NamedTuple):
    """What a format calls each part of an entry. Of several names, between commas, the first that has a value counts."""

    title: str
    abstract: str
    keywords: str
    authors: str
    year: str
    date: str  # whole, or only the month and day
    venue: str
    volume: str
    issue: str
    pages: str  # a range, or the first
    type: str
    doi: str
    last_page: str = ""
    times_cited: str = ""
    references: str = ""
    pmid: str = ""
    accession: str = ""  # the vendor's own identifier
    url: str = ""


class Damaged(Exception):
    """A record cannot be read. The message completes "a record that"."""


class Reading:
    """One record's fields, by the names of its format."""

    def __init__(self, fields: Fields, names: Names) -> None:
        self._fields, self._names = fields, names

    def entry(self, file: str) -> Entry:
        names, text = self._names, self._text
        doi, pmid = doi_in(text(names.doi)) or doi_in(text(names.url).partition("&")[0]), self._number(names.pmid)
        identifiers = identifiers_in(" ".join(self._all(f"{names.accession}, {names.url}")))
        identifiers = [*([f"doi:{doi}"] if doi else []), *([f"pmid:{pmid}"] if pmid.isdigit() else []), *identifiers]
        if not (title := _plain(text(names.title))) and not (identifiers and text(names.abstract)):
            raise Damaged("has no title")
        count = re.match(r"\d{1,12}", self._number(names.times_cited))
        keywords = (
            word
            for value in self._values(names.keywords)
            for word in _keywords(value)
            if word.lower() not in _CHECK_TAGS
        )
        return Entry(
            identifiers=tuple(dict.fromkeys(identifiers)),
            file=file,
            title=title,
            abstract=_RIGHTS.sub("", _plain(text(names.abstract))).strip(),
            keywords=tuple(unique_everseen(filter(None, keywords), key=str.lower)),
            authors=tuple(filter(None, map(_plain, self._values(names.authors)))),
            date=self._date(),
            venue=_plain(text(names.venue)),
            volume=self._number(names.volume),
            issue=self._number(names.issue),
            pages="-".join(filter(None, [self._number(names.pages), self._number(names.last_page)])).replace("--", "-"),
            type=_type(self._values(names.type)),
            times_cited=int(count[0]) if count else None,
            url=first(filter(is_web, text(names.url).split()), ""),
            references=tuple(map(storable, split_references(self._values(names.references)))),
        )

    @property
    def has_ambiguous_date(self) -> bool:
        return is_ambiguous(self._text(self._names.date))

    def _date(self) -> str:
        year, date = iso_date(self._number(self._names.year)), self._text(self._names.date)
        readings = iso_date(date), iso_date(f"{year[:4]}{'-' if date.isdigit() else ' '}{date}"), year
        return max((reading for reading in readings if reading.startswith(year[:4])), key=len)

    def _all(self, names: str) -> list[str]:
        return [value for name in names.split(", ") for value in self._fields.get(name, ())]

    def _values(self, names: str) -> list[str]:
        for name in names.split(", "):
            values = [value for value in map(str.strip, self._fields.get(name, ())) if value.lower() not in _BLANK]
            if any(values):
                return values
        return []

    def _text(self, names: str) -> str:
        return storable(" ".join(" ".join(self._values(names)).split()))

    def _number(self, names: str) -> str:
        """Without what a spreadsheet may have made of a whole number, such as 1,280 or 28.0."""
        text = unicodedata.normalize("NFKC", self._text(names))
        if _GROUPED.fullmatch(text):
            return re.sub(r"\D", "", text)
        return str(round(float(text.replace(",", ".")))) if _DECIMAL.fullmatch(text) else text


def _plain(text: str) -> str:
    text = html.unescape(_TAG.sub(lambda tag: "" if _INLINE.fullmatch(tag[1]) else " ", text))
    return unicodedata.normalize("NFC", storable(" ".join(text.split())))


def _keywords(value: str) -> list[str]:
    """Without the stars and the qualifiers of MeSH terms."""
    return [word.strip(" *") for word in re.split(r"[;|]", re.sub(r"/\*[^;|]*", "", _plain(value)))]


def _type(values: list[str]) -> str:
    """A record may have several, as in "Journal Article; Review"."""
    kinds = [" ".join(kind.lower().split()) for value in values for kind in value.split(";")]
    if {"review", "systematic review", "meta-analysis", "short survey", "review article"}.intersection(kinds):
        return "review"
    return _TYPE_OF.get(kinds[0], kinds[0]) if kinds else ""
