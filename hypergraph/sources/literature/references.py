"""Reading the references of a record, in the styles of Web of Science and Scopus, or as bare identifiers."""

import re
import string
from collections.abc import Container, Iterator, Sequence

from msgspec import Struct

from hypergraph.model.authors import PARTICLES, is_initials
from hypergraph.parsing.dois import dois_in
from hypergraph.sources.literature.identifiers import identifiers_in

_LONGEST = 1_000  # characters of a reference that are read
_BETWEEN = re.compile(r"; +(?![^\[\]]{0,300}\]\|)|(?<=\d)\|(?=https://)|;(?=\[)")
_SHOUTED = re.compile(r"\b[A-Z]{3,}(?=[ -])")  # a surname in an old record, which its initials follow
_YEAR = r"(?P<year>1[5-9]\d\d|20\d\d)"
_WEB_OF_SCIENCE = re.compile(
    rf"(?:(?P<author>[^,]*(?:, [A-Z][A-Z. -]{{0,8}})?), )??{_YEAR}, (?P<venue>\[.*?\]|[^,]*)"
    r"(?:, V(?P<volume>[^,]+))?(?:, [Pp](?P<page>[^,]+))?(?:, .*)?"
)
# Before 2023, Scopus had "Li, H., Title (2019) Venue, 13 (2), pp. 34-44",
# and since then "Li H., Title, Venue, 13, 2, pp. 34-44, (2019)", or with "Li, Hao" for the author.
_YEAR_LAST = re.compile(rf"(?P<rest>.*?)(?:, pp?\. (?P<page>[^,-]+)[^,]*)?, \({_YEAR}\)")
_YEAR_BETWEEN = re.compile(
    rf"(?P<rest>.*?)\({_YEAR}\),? ?(?P<venue>.*?)"
    r"(?:, (?P<volume>\w*\d\w*)(?: [^,]*)?)?(?:, \([^,]*\))?(?:, pp?\. (?P<page>\w+).*|\. ,.*|, ,.*)?"
)
_DIMENSIONS = re.compile(
    r"\[(?P<author>[^;\]]*)[^|]*\|[^|]*\|(?P<venue>[^|]*)\|(?P<year>\d{4})\|(?P<volume>[^|]*)\|[^|]*\|(?P<page>[^|-]*)"
)


class Mention(Struct, gc=False):
    """What a reference, or a record, says of a work."""

    identifiers: Sequence[str] = ()
    author: str = ""  # the first, with the surname before any other name
    year: str = ""
    title: str = ""
    venue: str = ""
    volume: str = ""
    page: str = ""

    @property
    def name(self) -> str:
        """As in "Chao A (1992). J Am Stat Assoc 87: 210"."""
        author, venue = _SHOUTED.sub(lambda word: word[0].capitalize(), self.author), self.venue
        venue = string.capwords(venue) if venue.isupper() and len(venue) > len("JAMA") else venue
        place = ": ".join(filter(None, [f"{venue} {self.volume}".strip(), self.page]))
        who = f"{author} ({self.year})".strip() if self.year else author
        name = ". ".join(part.rstrip(".") for part in (who, self.title, place) if part)
        return name or next(iter(self.identifiers), "A work without a name")

    def is_vague(self, venues: Container[str]) -> bool:
        """Whether it gives no more than a year and one of those journals. Scopus writes "undefined" where it knows none."""
        is_titled = self.title and self.title.lower() not in venues and self.title != "undefined"
        return not (self.identifiers or self.author or self.page or is_titled)


def split_references(values: Sequence[str]) -> Iterator[str]:
    """Each of the `values` is one reference, or several between semicolons, which may stand between authors too."""
    for value in values:
        pending = ""
        for piece in _BETWEEN.split(" ".join(value.split())) if ";" in value or "|" in value else [value]:
            if len(piece) < 40 and (piece.endswith(".") or "," not in piece) and _is_author(piece):
                pending += f"{piece}, "
            elif (piece := piece.strip(" ;")) and not piece.isalpha():  # a lone "note" is no work
                yield (pending + piece)[:_LONGEST]
                pending = ""


def read_reference(text: str) -> Mention:
    """One in no known style has all of its text for a title."""
    dois = [f"doi:{doi}" for doi in dois_in(text)] if "10." in text else []
    if found := _WEB_OF_SCIENCE.fullmatch(text):
        author, year, venue, volume, page = found.groups("")
        return Mention(dois or (), author.replace("[Anonymous]", "").replace(",", ""), year, "", venue, volume, page)
    identifiers = [*dois, *identifiers_in(text)]
    if found := _DIMENSIONS.match(text):
        return Mention(identifiers, **found.groupdict())
    if found := _YEAR_LAST.fullmatch(text):
        author, parts = _without_authors(found["rest"])
        numbers = []
        while len(parts) > 1 and len(parts[-1]) < 16 and any(map(str.isdigit, parts[-1])):
            numbers.append(parts.pop())
        venue = parts.pop() if parts and (numbers or (found["page"] and len(parts) > 1)) else ""
        volume = numbers[-1] if numbers else ""
        return Mention(identifiers, author, found["year"], ", ".join(parts), venue, volume, found["page"] or "")
    if found := _YEAR_BETWEEN.fullmatch(text):
        rest, year, venue, volume, page = found.groups("")
        author, parts = _without_authors(rest.strip(", "))
        title = ", ".join(parts)
        if not (title or volume):  # a book
            title, venue = venue, ""
        return Mention(identifiers, author, year, title, venue, volume, page)
    return Mention(identifiers, title="" if identifiers and " " not in text else text)


def first_surname_word(author: str) -> str:
    """The one part of a name that all styles have. `author` begins with the surname."""
    words = re.split(r"[\s,.-]+", author.lower())
    return next((word for word in words if word and word not in PARTICLES), "")


def _without_authors(text: str) -> tuple[str, list[str]]:
    """The first author, and the parts between commas that follow the last."""
    parts = re.sub(r"(?<=\w), (?=(?:[A-Z]\.-?){1,4}(?:,|$))", " ", text).split(", ")
    count = next((place for place, part in enumerate(parts) if not _is_author(part)), len(parts))
    if not count and len(parts) > 2 and all(map(_may_be_name, parts[:2])):
        return f"{parts[0]}, {parts[1]}", parts[2:]
    return parts[0] if count else "", parts[count:]


def _may_be_name(text: str) -> bool:
    words = text.split()
    return 0 < len(words) <= 4 and not any(
        word[0].isdigit() or (word.islower() and word not in PARTICLES) for word in words
    )


def _is_author(text: str) -> bool:
    words = text.split()
    return text.lower() == "et al." or (1 < len(words) <= 6 and is_initials(words[-1]))
