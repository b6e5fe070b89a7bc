"""A site's template: the lines that its pages repeat, and the parts of them that hold little else.

A line is known by its place, which is the path of named parts down to it, and by its shape, which is its text without
the numbers. A part belongs to the template if it is only ever a small share of a page and says next to nothing new,
as a box with one of three authors does, or the links to related posts.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

from hypergraph.model.outline import Line, Outline

_LEAST_PAGES, _LEAST_SHARE = 5, 0.03  # that have a name, a place or a line, for it to count
_REPEATED = 1 / 3  # of the pages that have a place, for a line there to be the template's
_NEW_TEXT = 0.15  # the share of a part's text that is neither repeated nor in links, below which it says nothing
_SMALL = 0.2  # the share of a page's distinct text, below which a part is not what the page is for
_IMAGE_CHARACTERS = 10  # what a link without text counts as
_NEARLY_ALL = 0.9  # of the pages
_NEXT_TO_NOTHING = 100  # characters outside links
_DATE_CHARACTERS = range(6, 80)

# Each looks behind only after its first digit, as a pattern that begins with a digit is found several times as fast.
_NUMBER = re.compile(r"\d(?<![a-zA-Z\d].)\d*")  # and not the digits of a name, such as mp3
_YEAR, _DAY = re.compile(r"(?:19|20)(?<!\d..)\d\d(?!\d)"), re.compile(r"(?<!\d)[0-3]?\d(?!\d)")


@dataclass(frozen=True)
class Template:
    names: frozenset[str] = frozenset()  # of the parts that many pages have; any other is left out of a place
    lines: frozenset[tuple[str, str]] = frozenset()  # by place and shape
    parts: frozenset[str] = frozenset()  # by place
    texts: frozenset[str] = frozenset()  # of lines, wherever they stand

    def places(self, outline: Outline) -> list[str]:
        """Of each part, such as `>body>main>div.post`."""
        places: list[str] = []
        for part in outline.parts:
            above = places[part.parent] if part.parent >= 0 else ""
            places.append(f"{above}>{part.name}" if part.name in self.names else above)
        return places

    def own_lines(self, outline: Outline) -> list[bool]:
        """For each line, whether it is the page's own."""
        places = self.places(outline)
        inside: list[bool] = []
        for part, place in zip(outline.parts, places, strict=True):
            inside.append(place in self.parts or (part.parent >= 0 and inside[part.parent]))
        return [
            not (inside[line.part] or line.text in self.texts or (places[line.part], _shape(line)) in self.lines)
            for line in outline.lines
        ]


def learn_template(outlines: Iterable[Outline]) -> Template:
    # Copies of one page would pass for a template.
    pages = list({tuple(line.text for line in outline.lines): outline for outline in outlines}.values())
    template = _what_recurs(pages)
    with_prose = accumulate(_prose_left(page, template) >= _NEXT_TO_NOTHING for page in pages)
    if any(len(pages) - count < _NEARLY_ALL * len(pages) for count in with_prose):
        return template
    # What recurs is then the content, as in a catalogue whose entries differ only in their names and numbers.
    texts = Counter(text for page in pages for text in {line.text for line in page.lines if line.text})
    least = max(_LEAST_PAGES, _NEARLY_ALL * len(pages))
    return Template(template.names, texts=frozenset(text for text, count in texts.items() if count >= least))


def _prose_left(page: Outline, template: Template) -> int:
    lines = zip(page.lines, template.own_lines(page), strict=True)
    return sum(max(len(line.text) - line.linked, 0) for line, is_own in lines if is_own)


def _what_recurs(pages: list[Outline]) -> Template:
    least = max(_LEAST_PAGES, _LEAST_SHARE * len(pages))
    names = Counter(name for page in pages for name in {part.name for part in page.parts})
    template = Template(frozenset(name for name, count in names.items() if count >= least))

    places = [template.places(page) for page in pages]
    keys = [[(its[line.part], _shape(line)) for line in page.lines] for page, its in zip(pages, places, strict=True)]
    having = Counter(place for its in places for place in set(its))
    repeats = Counter(key for its in keys for key in set(its))
    lines = frozenset(key for key, count in repeats.items() if count >= max(least, _REPEATED * having[key[0]]))

    sizes: defaultdict[str, _Sizes] = defaultdict(_Sizes)
    for page, its_places, its_keys in zip(pages, places, keys, strict=True):
        weights = [0.0 if key in lines else 1 / repeats[key] for key in its_keys]
        for place, found in _sizes(page, its_places, weights, template.names).items():
            sizes[place].add(found)
    parts = frozenset(
        place
        for place, size in sizes.items()
        if size.pages >= least and size.new < _NEW_TEXT * size.characters and size.share <= _SMALL * size.varying
    )
    return Template(template.names, lines, parts - {">body"})


def with_descendants(outline: Outline, values: list[float]) -> list[float]:
    """A value for each part, with those of the parts inside it added."""
    totals = list(values)
    for index in range(len(totals) - 1, 0, -1):
        totals[outline.parts[index].parent] += totals[index]
    return totals


@dataclass
class _Sizes:
    """Sums over the pages that have text at one place."""

    pages: int = 0
    varying: int = 0  # those whose text there is more than the template's lines
    characters: float = 0.0
    new: float = 0.0  # characters outside links, each divided among the pages that repeat it
    share: float = 0.0  # of each page's distinct text

    def add(self, other: _Sizes) -> None:
        self.pages += other.pages
        self.varying += other.varying
        self.characters += other.characters
        self.new += other.new
        self.share += other.share


def _sizes(page: Outline, places: list[str], weights: list[float], names: frozenset[str]) -> dict[str, _Sizes]:
    characters, new, distinct = ([0.0] * len(page.parts) for _ in range(3))
    for line, weight in zip(page.lines, weights, strict=True):
        length = len(line.text) or _IMAGE_CHARACTERS
        characters[line.part] += length
        new[line.part] += 0 if line.is_link and _has_date(line) else weight * max(len(line.text) - line.linked, 0)
        distinct[line.part] += weight * length
    characters, new, distinct = (with_descendants(page, values) for values in (characters, new, distinct))
    sizes: dict[str, _Sizes] = {}
    for index, part in enumerate(page.parts):
        if part.name in names and characters[index]:
            size = sizes.setdefault(places[index], _Sizes(pages=1))
            size.characters += characters[index]
            size.new += new[index]
            if distinct[index]:
                size.varying = 1
                size.share += distinct[index] / distinct[0]
    return sizes


def _shape(line: Line) -> str:
    """All date lines have one shape, whatever their language calls the month."""
    if not line.text:
        return " ".join(line.links)
    if _has_date(line):
        return " ".join(["date", *line.links]) if line.is_link else "date"  # the first is a listing's entry
    return _NUMBER.sub("0", line.text)


def _has_date(line: Line) -> bool:
    return len(line.text) - line.linked in _DATE_CHARACTERS and names_a_day(line.text)


def names_a_day(text: str) -> bool:
    return bool(_YEAR.search(text) and _DAY.search(text))
