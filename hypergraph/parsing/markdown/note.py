"""One note: its title, text, properties and links."""

import json
import posixpath
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from more_itertools import unique_everseen

from hypergraph import limits
from hypergraph.errors import PageError
from hypergraph.model.dates import day_in, is_ambiguous, iso_date
from hypergraph.model.records import OWN_NOTE, Content, Metadata, Skip, link_to
from hypergraph.parsing.decoding import storable
from hypergraph.parsing.markdown.body import Body, NoteLink, read_body, wikilinks_in
from hypergraph.parsing.markdown.front_matter import FrontMatter, split_note

_NOT_PAGES = frozenset({OWN_NOTE, "excalidraw-plugin"})  # by their properties
_DATES = ("date", "published", "pubdate", "created", "date created", "creation date", "created_at")


@dataclass(frozen=True)
class Note:
    path: str  # within its folder
    front: FrontMatter
    body: Body | None  # None for one that is no page, such as a drawing

    @classmethod
    def of(cls, path: str, text: str) -> Note:
        """Raises PageError."""
        front, markdown = split_note(re.sub(r"\r\n?", "\n", unicodedata.normalize("NFC", text)))
        is_page = _NOT_PAGES.isdisjoint(front.values)
        return cls(path, front, read_body(markdown, is_mdx=path.lower().endswith(".mdx")) if is_page else None)

    @property
    def aliases(self) -> list[str]:
        return self.front.items("aliases", "alias")

    @property
    def other_names(self) -> list[str]:
        """By which a link may call it."""
        own_id = self.front.text("id")
        names = [*self.aliases, self.front.text("title"), self.front.text("slug", "permalink")]
        return list(filter(None, [*names, own_id and posixpath.join(posixpath.dirname(self.path), own_id)]))

    @property
    def has_ambiguous_date(self) -> bool:
        return is_ambiguous(self.front.text(*_DATES))

    def content(self, url_of: Callable[[NoteLink], str | None]) -> Content:
        """Its properties' tags count among its words, as those in its text do."""
        front, body = self.front, self.body or Body("", "", [], [])
        path = unicodedata.normalize("NFC", storable(self.path))
        name = posixpath.splitext(posixpath.basename(path))[0]
        tags = [tag.strip(" #") for item in front.items("tags", "tag", "keywords") for tag in item.split(" #")]
        urls = list(filter(None, map(url_of, [*wikilinks_in(front.source), *body.links])))
        metadata = Metadata(
            description=front.text("description", "summary"),
            keywords=", ".join(unique_everseen([*tags, *body.tags], key=str.lower)),
            language=front.text("lang", "language"),
            date=iso_date(front.text(*_DATES)) or _day_of(path),
            authors=tuple(
                author.strip("[]") for author in front.items("authors") or filter(None, [front.text("author")])
            ),
            path=path,
            aliases=tuple(self.aliases),
        )
        text = f"{body.text}\n{', '.join(tags)}".strip()
        return Content(front.text("title") or body.heading or name, text, list(map(link_to, urls)), metadata)


def read_notes(files: Iterable[tuple[str, str, bytes | Skip]]) -> list[Note | Skip]:
    """Each file is its path, its URL, and its bytes or why there are none."""
    return [body if isinstance(body, Skip) else _read(path, url, body) for path, url, body in files]


def _read(path: str, url: str, body: bytes) -> Note | Skip:
    if len(body) > limits.PAGE_BYTES:
        return Skip(url, limits.TOO_LARGE)
    try:
        return Note.of(path, body.decode(json.detect_encoding(body)))
    except UnicodeError:
        return Skip(url, "a note that is not UTF-8 text; save it as UTF-8")
    except PageError as error:
        return Skip(url, str(error))


def _day_of(path: str) -> str:
    """As daily notes and Zettelkasten notes are named: 2024-03-05, 2024_03_05, 2024/03/05 or 202403051230."""
    name = re.sub(r"^(\d{8})\d{4,6}\b", r"\1", posixpath.basename(path).replace("_", "-"))
    return iso_date(day_in(name) or day_in("/".join(path.split("/")[-3:])))
