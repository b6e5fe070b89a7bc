"""Pages as they are read back from the graph."""

from dataclasses import dataclass, field

from msgspec import Struct

from hypergraph.model.details import Material
from hypergraph.model.records import Metadata


@dataclass(frozen=True)
class SetAside:
    """A page that a run did not cluster."""

    key: str
    url: str
    title: str
    reason: str


@dataclass(frozen=True)
class StoredPage:
    key: str
    url: str
    title: str
    label: str | None  # its known category, which only an evaluation may read
    rank: int | None
    language: str
    kind: str
    text_digest: str | None
    material: Material
    date: str | None
    authors: list[str]
    path: str | None  # of a note
    type: str | None  # of a paper
    times_cited: int | None

    def set_aside(self, reason: str) -> SetAside:
        return SetAside(self.key, self.url, self.title, reason)


class StoredLink(Struct, array_like=True, gc=False):
    key: str
    url: str
    count: int
    in_content: bool
    nofollow: bool
    title: str | None  # of a cited work that is not in the collection


@dataclass(frozen=True)
class WholePage:
    """With its text and its links."""

    key: str
    url: str
    title: str
    text: str
    label: str | None
    rank: int | None
    canonical: str | None
    fetched: str | None
    metadata: Metadata
    links: list[StoredLink] = field(default_factory=list)
