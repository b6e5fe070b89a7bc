"""Which records and references are of the same work.

The mentions are taken one at a time, the best known first. Each joins the first earlier work that has one of its keys and
that it does not contradict.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache

from msgspec import Struct

from hypergraph.sources.literature.references import Mention, first_surname_word

_MINOR_WORDS = frozenset("a an and de der des for fur in la of on the und".split())
_TITLE_LETTERS = 25  # a shorter title, such as "Introduction", may be anyone's
_SUBTITLE = 8  # letters at least. Fewer may be all that tells Part I from Part II
_BEGINNING = 40  # letters. A reference may run its title and its venue together


class Work(Struct, gc=False, eq=False):
    first: Mention
    identifiers: list[str]
    title: str  # folded
    has_record: bool


type Test = Callable[[Work, Mention, str, bool], bool]


class Matcher:
    """Give it all of the records before any reference."""

    def __init__(self) -> None:
        self._works: dict[int, Work | None] = {}  # by the hash of a key. None if several works have it

    def work_of(self, mention: Mention, *, is_record: bool = False) -> Work:
        title = folded(mention.title)
        sure, likely = _keys(mention, title)
        named = list(map(hash, mention.identifiers))
        work = self._first(named + sure, mention, title, is_record, _may_be)
        work = work or self._first(likely, mention, title, is_record, _fits) or Work(mention, [], title, is_record)
        for name in mention.identifiers:
            # Of the DOIs in a reference only one is right.
            if hash(name) not in self._works and (is_record or _schemes([name]).isdisjoint(_schemes(work.identifiers))):
                work.identifiers.append(name)
                sure.append(hash(name))
        for key in sure:
            self._works.setdefault(key, work)
        for key in likely:
            if self._works.setdefault(key, work) is not work:
                self._works[key] = None
        return work

    def _first(self, keys: list[int], mention: Mention, title: str, is_record: bool, test: Test) -> Work | None:
        for key in keys:
            if (work := self._works.get(key)) and test(work, mention, title, is_record):
                return work
        return None


def folded(text: str) -> str:
    """Only its letters and digits, in lower case and without accents."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", text).casefold()) if text else ""


def _keys(mention: Mention, title: str) -> tuple[list[int], list[int]]:
    """Those that only one work has, and those that few have."""
    author, year, volume, page = _author_key(mention.author), mention.year, mention.volume.lower(), mention.page.lower()
    venue = _venue_key(mention.venue or mention.title)
    sure: list[object] = []
    likely: list[object] = []
    if author and volume and page:
        sure.append((author, year, venue[:1], volume, page))
    if venue and volume and page:  # a double surname may be cited by either half
        likely.append((year, venue, volume, page, "any author"))
    if len(title) >= _TITLE_LETTERS:
        sure.append((title, author, year))
        likely += [(title[:_BEGINNING], author), (title, year)]
    if author and year and venue:
        likely += [(author, year, venue, part) for part in (volume, page) if part]
        likely.append((author, year, venue))
    return list(map(hash, sure)), list(map(hash, likely))


def _may_be(work: Work, mention: Mention, title: str, is_record: bool) -> bool:
    """Two DOIs are two works, and so are two records of one vendor. Chapters may all have the DOI of their book."""
    if not set(mention.identifiers).isdisjoint(work.identifiers):
        authors = _author_key(mention.author), _author_key(work.first.author)
        return (
            not is_record
            or not all(authors)
            or authors[0] == authors[1]
            or title[:_TITLE_LETTERS] == work.title[:_TITLE_LETTERS]
        )
    if mention.identifiers and not _schemes(mention.identifiers).isdisjoint(_schemes(work.identifiers)):
        return False
    shorter, longer = sorted([title, work.title], key=len)
    return (
        not is_record or shorter == longer or (longer.startswith(shorter) and len(longer) >= len(shorter) + _SUBTITLE)
    )


def _fits(work: Work, mention: Mention, title: str, is_record: bool) -> bool:
    """Nothing that both know differs, but that a work may be cited a year before it is printed."""
    known = work.first
    if work.has_record and known.volume and not (mention.volume or mention.page or title):
        return False  # a paper's data and its supplement are cited so
    pairs = (
        (known.volume, mention.volume),
        (known.page, mention.page),
        (work.title[:_TITLE_LETTERS], title[:_TITLE_LETTERS]),
    )
    is_same_record = (title, mention.year) == (work.title, known.year) and (
        len(title) >= _TITLE_LETTERS or not mention.volume
    )
    return (
        all(one.lower() == other.lower() for one, other in pairs if one and other)
        and not (known.year and mention.year and abs(int(known.year) - int(mention.year)) > 1)
        and (not is_record or is_same_record)
        and _may_be(work, mention, title, is_record)
    )


def _schemes(identifiers: Sequence[str]) -> set[str]:
    return {name.partition(":")[0] for name in identifiers}


@lru_cache(maxsize=1 << 16)
def _author_key(author: str) -> str:
    return folded(first_surname_word(author))


@lru_cache(maxsize=1 << 16)
def _venue_key(venue: str) -> str:
    """What its abbreviations keep: the initials of its first words, or the beginning of its only one."""
    words = [word for word in re.findall(r"\w+", venue.lower()) if word not in _MINOR_WORDS]
    return words[0][:3] if len(words) == 1 else "".join(word[0] for word in words[:2])
