"""What is left of a page without its template, measured so that its kind can be told."""

import re
import zlib
from collections import Counter
from collections.abc import Mapping

from msgspec import Struct

from hypergraph.model.outline import Outline
from hypergraph.parsing.site.template import Template, names_a_day, with_descendants
from hypergraph.parsing.site.themes import host_of

_OPENING_LINES = 8  # of a page, that a listing may quote
_TEASER_LINES = 3  # after a link, among which a quotation begins
_MAIN_SHARE = 0.8
_NOT_A_LETTER = re.compile(r"\W+")


class Entry(Struct, gc=False):
    """Some lines that are mostly links into the site, and the text that follows them."""

    anchors: dict[str, int]  # the length of each link's text, by its target
    openings: set[str]  # how the first lines of that text begin
    size: int  # of that text


class Profile(Struct, gc=False):
    """Sizes are in bytes, so that a Chinese character counts as about a short word."""

    prose: int  # its own text, but for its title and the entries' links
    listed: set[str]  # the targets of its own entries
    entries: list[Entry]
    openings: set[str]  # how its first lines begin
    anchors: dict[str, int]  # the longest text with which it links to each page
    main_place: str  # the innermost that holds most of its own text
    places: dict[str, int]  # how often it has each
    dated: int = 0  # how many of its lines of links have a date
    checksum: int = 0  # of its prose

    def follow(self, aliases: Mapping[str, str]) -> None:
        """Name each target by the key of the page that it redirects to."""
        self.listed = {aliases.get(key, key) for key in self.listed}
        self.anchors = {aliases.get(key, key): length for key, length in self.anchors.items()}
        for entry in self.entries:
            entry.anchors = {aliases.get(key, key): length for key, length in entry.anchors.items()}


def profile_of(
    key: str, title: str, description: str, outline: Outline, own: list[bool], template: Template
) -> Profile:
    profile = Profile(0, set(), [], {_opening(description)}, {}, "", {})
    site, title = f"//{host_of(key)}/", title.lower()
    entry, lines_after = Entry({}, set(), 0), 1
    sizes = [0.0] * len(outline.parts)
    for line, is_own in zip(outline.lines, own, strict=True):
        size = len(line.text.encode())
        sizes[line.part] += size if is_own else 0
        if len(set(line.links)) == 1:
            profile.anchors[line.links[0]] = max(profile.anchors.get(line.links[0], 0), line.linked)
        if line.is_link and not line.is_deep and line.links[0].startswith(site):
            if lines_after:
                profile.entries.append(entry := Entry({}, set(), 0))
                lines_after = 0
            if len(set(line.links)) == 1:
                entry.anchors[line.links[0]] = max(entry.anchors.get(line.links[0], 0), line.linked)
            profile.dated += names_a_day(line.text)
            if is_own:
                profile.listed.update(line.links)
        elif is_own and line.text and line.text.lower() not in title:
            profile.prose += size
            profile.checksum = zlib.crc32(line.text.encode(), profile.checksum)
            entry.size += size
            lines_after += 1
            if lines_after <= _TEASER_LINES:
                entry.openings.add(_opening(line.text))
            if len(profile.openings) <= _OPENING_LINES:
                profile.openings.add(_opening(line.text))
    profile.openings.discard("")
    profile.entries = [entry for entry in profile.entries if entry.size]

    sizes = with_descendants(outline, sizes)
    places = template.places(outline)
    known = [index for index, part in enumerate(outline.parts) if part.name in template.names]
    profile.places = Counter(places[index] for index in known)
    holders = [index for index in known if sizes[0] and sizes[index] >= _MAIN_SHARE * sizes[0]]
    profile.main_place = places[holders[-1]] if holders else ""
    return profile


def _opening(text: str) -> str:
    """Empty for a line so short that two pages may have it by chance."""
    letters = _NOT_A_LETTER.sub("", text[:60].lower())[:24]
    return letters if len(letters) >= 12 else ""
