"""Topics as reading lists, in RIS and BibTeX."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import rispy
from bibtexparser.entrypoint import write_string
from bibtexparser.library import Library
from bibtexparser.model import Block, Entry, Field
from more_itertools import first

from hypergraph.graph import runs
from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.graph.pages import whole_pages
from hypergraph.model.authors import surname_of
from hypergraph.model.runs import Cluster, Run
from hypergraph.model.stored import WholePage
from hypergraph.parsing.urls import is_web

_TYPES = {  # in RIS and in BibTeX, and what BibTeX calls the venue
    "conference paper": ("CONF", "inproceedings", "booktitle"),
    "book chapter": ("CHAP", "incollection", "booktitle"),
    "book": ("BOOK", "book", "publisher"),
    "thesis": ("THES", "phdthesis", "school"),
    "report": ("RPRT", "techreport", "institution"),
    "": ("ELEC", "misc", "howpublished"),
}
_ARTICLE = ("JOUR", "article", "journal")
_LATEX = str.maketrans(
    {mark: f"\\{mark}" for mark in "&%$#_"}
    # BibTeX counts escaped braces too, so a lone one would end the field.
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}", "\\": r"\textbackslash{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
)


class Reading(NamedTuple):
    page: WholePage
    note: str  # its topic, and its part in it


class _Writer(rispy.RisWriter):  # type: ignore[misc]
    def set_header(self, count: int) -> None:
        """It would number the records, which is no part of RIS."""


def readings(database: Database, collection: Collection, run: Run, topics: Sequence[Cluster]) -> list[Reading]:
    """Topic by topic: where to start, the review, and then the most cited first."""
    keys = {url: fit.key for url, fit in runs.stored_fits(database, run.id).items()}
    return [reading for topic in topics for reading in _of_topic(topic, keys, database, collection)]


def _of_topic(topic: Cluster, keys: dict[str, str], database: Database, collection: Collection) -> Iterator[Reading]:
    pages = {page.key: page for page in whole_pages(database, collection, [keys[url] for url in topic.pages])}
    parts = {page.url: part for page, part in ((topic.review, "The review."), (topic.start, "Start here.")) if page}
    present = [url for url in topic.pages if keys[url] in pages]  # some may have left the collection
    order = ["Start here.", "The review.", ""]
    for url in sorted(
        present, key=lambda url: (order.index(parts.get(url, "")), -(pages[keys[url]].metadata.times_cited or 0))
    ):
        yield Reading(pages[keys[url]], f"Topic {topic.path}: {topic.label}. {parts.get(url, '')}".strip())


def as_ris(listed: list[Reading]) -> str:
    return str(rispy.dumps([_ris_record(*reading) for reading in listed], implementation=_Writer))


def as_bibtex(listed: list[Reading]) -> str:
    uses: Counter[str] = Counter()
    entries: list[Block] = []
    for page, note in listed:
        name = unicodedata.normalize("NFKD", surname_of(first(page.metadata.authors, "")))
        key = (re.sub("[^a-z]", "", name.lower()) or "anon") + page.metadata.date[:4]
        uses[key] += 1
        entries.append(_bibtex_entry(key if uses[key] == 1 else f"{key}-{uses[key]}", page, note))
    return write_string(Library(entries))


def _ris_record(page: WholePage, note: str) -> dict[str, str | list[str]]:
    about = page.metadata
    start, _, end = about.pages.partition("-")
    texts = {
        "type_of_reference": _TYPES.get(about.type, _ARTICLE)[0],
        "title": page.title,
        "year": about.date[:4],
        "date": about.date.replace("-", "/"),
        "secondary_title": about.venue,
        "volume": about.volume,
        "number": about.issue,
        "start_page": start,
        "end_page": end,
        "type_of_work": about.type,
        "doi": about.doi,
        "abstract": about.description,
    }
    lists = {
        "authors": about.authors,
        "keywords": _keywords(page),
        "urls": [page.url] * is_web(page.url),
        "notes": [note],
    }
    return {name: _line(text) for name, text in texts.items() if text} | {
        name: list(map(_line, items)) for name, items in lists.items() if items
    }


def _bibtex_entry(key: str, page: WholePage, note: str) -> Entry:
    about = page.metadata
    _, kind, venue = _TYPES.get(about.type, _ARTICLE)
    texts = {
        "title": page.title,
        "year": about.date[:4],
        "date": about.date,
        "document_type": about.type,
        venue: about.venue,
        "volume": about.volume,
        "number": about.issue,
        "pages": about.pages.replace("-", "--"),
        "abstract": about.description,
        "keywords": ", ".join(_keywords(page)),
        "annote": note,
    }
    values = {name: _line(text).translate(_LATEX) for name, text in texts.items()}
    values["author"] = " and ".join(_bibtex_name(_line(name).translate(_LATEX)) for name in about.authors)
    addresses = {"doi": about.doi, "url": page.url if is_web(page.url) else ""}
    values |= {name: re.sub(r"[{}\\\s]", lambda mark: f"%{ord(mark[0]):02X}", text) for name, text in addresses.items()}
    return Entry(kind, key, [Field(name, value) for name, value in values.items() if value])


def _bibtex_name(author: str) -> str:
    """BibTeX would take the initials of "Wang W.T." for the surname, and a body's name for two."""
    if " and " in author.lower():
        return f"{{{author}}}"
    surname = surname_of(author)
    rest = author.removeprefix(surname)
    return f"{surname},{rest}" if "," not in author and rest and rest != author else author


def _keywords(page: WholePage) -> list[str]:
    keywords = page.metadata.keywords
    return [word.strip() for word in keywords.split(";" if page.metadata.type else ",") if word.strip()]


def _line(text: str) -> str:
    """A line break would begin another field."""
    return " ".join(text.split())
