"""What flows from the sources, through the parser, to the graph.

None has slots, with which a frozen dataclass takes several times as long to pickle.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hypergraph.model.outline import Outline, OutlinedPage

NOT_FOUND = (404, 410)  # HTTP statuses
CONTENT, LISTING, STUB, FEED, MISSING = "content", "listing", "stub", "feed", "missing"
OTHER_KINDS = {
    LISTING: "a listing of other pages",
    STUB: "a stub, with next to no text of its own",
    FEED: "a feed, or other data for programs",
    MISSING: "a notice that the page was not found",
}
"""The kinds of page besides content, each with the reason under which a run sets it aside."""

NO_FILE = "linked to, but there is no such file"
EXCLUDED = "excluded by a pattern"
NOTE_SUFFIXES = (".md", ".markdown", ".mdx")
OWN_NOTE = "hypergraph-index"
"""The property that marks an exported index note, which is never imported."""


class Address(NamedTuple):
    """A URL, and the key that all of its spellings share."""

    key: str
    url: str


Link = tuple[str, int, bool, bool]
"""(url, count, in_content, nofollow). A plain tuple, as millions of them pass between processes."""


def link_to(url: str) -> Link:
    """One ordinary link in a page's content."""
    return url, 1, True, False


@dataclass(frozen=True)
class Listing:
    """What a source knows of a page besides its content."""

    label: str | None = None
    rank: int | None = None
    etag: str | None = None
    modified: str | None = None
    folder: str | None = None  # the URL of the folder that it was imported from
    fetched: str | None = None  # the day, if it was not today
    captured: str | None = None  # of a page in a web archive. Of two captures, the one that sorts last is the better


@dataclass(frozen=True)
class Metadata:
    """What a page says of itself. A field declared here is stored, exported, and read from JSON Lines."""

    description: str = ""
    keywords: str = ""
    language: str = ""
    noindex: bool = False
    kind: str = ""  # one of OTHER_KINDS, or empty for content
    date: str = ""  # of publication: a year, a month or a day, by ISO 8601
    authors: tuple[str, ...] = ()
    # Of a note
    path: str = ""  # in its folder
    aliases: tuple[str, ...] = ()
    # Of a paper
    type: str = ""  # in lower case, such as "review"
    doi: str = ""
    venue: str = ""
    volume: str = ""
    issue: str = ""
    pages: str = ""
    times_cited: int | None = None


@dataclass(frozen=True)
class Content:
    """A page's text and links. Links are URLs as written, which may be relative or broken."""

    title: str = ""
    text: str = ""
    links: list[Link] = field(default_factory=list)
    metadata: Metadata = Metadata()
    base: str = ""
    canonical: str = ""
    refresh: str = ""
    scripted: bool = False
    identifiers: frozenset[str] = frozenset()  # the links that are names, such as DOIs, and not relative URLs
    outline: Outline | None = None  # of a page that may have a template
    link_titles: dict[str, str] = field(default_factory=dict)  # by link, of cited works that are not in the collection
    sources: bytes | None = None  # the records that a paper was made from, packed


@dataclass(frozen=True)
class Document:
    """A page as a source delivers it: a body in one of the page formats, or content that was extracted elsewhere."""

    url: str
    body: bytes | str | Content
    listing: Listing = Listing()
    content_type: str | None = None  # as the HTTP header has it; by default HTML
    robots: str = ""  # the X-Robots-Tag header
    root: str = ""  # what a link to "/" means, for a folder without a base URL
    base: str = ""  # what its links are relative to, if not its URL
    is_early: bool = True  # too few pages of its theme have come yet to be sure that a template can be learnt

    @property
    def size(self) -> int:
        return len(self.body.text if isinstance(self.body, Content) else self.body)


class WordCounts(NamedTuple):
    """The different words of a page. They are one text, which passes between processes far faster than many."""

    lines: str = ""  # each is a word, a tab and its stem
    counts: Sequence[int] = ()

    @property
    def entries(self) -> list[str]:
        return self.lines.split("\n") if self.lines else []

    @property
    def words(self) -> list[str]:
        return [entry.partition("\t")[0] for entry in self.entries]

    @property
    def stems(self) -> list[str]:
        return [entry.partition("\t")[2] for entry in self.entries]


@dataclass(frozen=True)
class Page:
    """A parsed page. `links` is keyed by the target's key."""

    address: Address
    listing: Listing
    title: str
    text: str
    metadata: Metadata
    canonical: Address | None
    words: WordCounts
    links: dict[str, Link]
    bad_links: int
    only_script: bool
    is_wall: bool  # it looks like a challenge, or a notice that the site is down
    digest: str  # of everything stored, to see a change
    text_digest: str | None  # of the text alone, to see a duplicate
    outline: bytes | None = None  # packed
    theme: str | None = None  # its outline's
    link_titles: dict[str, str] = field(default_factory=dict)  # by key
    sources: bytes | None = None
    own_digest: str | None = None  # if the template is out of its text, words and links already
    heading: str | None = None  # which then stands in for its title
    is_linked: bool = False  # the offline importer has written its links and words, and they are left out here

    @property
    def is_provisional(self) -> bool:
        """Whether its text and words wait for its site's template."""
        return bool(self.outline) and not self.own_digest

    def outlined(self) -> OutlinedPage:
        """As the graph would give it back."""
        return OutlinedPage(
            key=self.address.key,
            title=self.title,
            description=self.metadata.description,
            kind=self.metadata.kind or CONTENT,
            date="",
            given_date=self.metadata.date,
            listed_date="",
            outline=self.outline or b"",
            theme=self.theme or "",
            own_digest=None,
            words_pending=True,
        )


@dataclass(frozen=True)
class Unchanged:
    """A stored page that its source says is still the same."""

    address: Address
    listing: Listing = Listing()


@dataclass(frozen=True)
class Redirect:
    """An address that is only another name for `target`."""

    address: Address
    target: Address
    archived: bool = False
    temporary: bool = False


@dataclass(frozen=True)
class Removal:
    """A stored page that its source no longer has."""

    address: Address


@dataclass(frozen=True)
class Backlink:
    """A link from a page that is known of but not fetched."""

    source: Address
    title: str
    target: Address
    count: int = 1
    in_content: bool = True


@dataclass(frozen=True)
class Dated:
    """The date that a feed or a sitemap gives a page. One that the page gives itself counts for more."""

    address: Address
    date: str


@dataclass(frozen=True)
class Remark:
    """Something that the user should know of a source, such as what it lacks."""

    text: str


@dataclass(frozen=True)
class Skip:
    """Something that did not become a page, and why. `status` is the HTTP status, if there was one."""

    url: str
    reason: str
    status: int | None = None
    archived: bool = False

    @property
    def gone(self) -> bool:
        """Whether a page that is stored under this URL should leave its collection."""
        return self.reason == EXCLUDED or (self.status in NOT_FOUND and not self.archived)


class Stored(NamedTuple):
    """What a crawl remembers of a page: its validators, and whether the crawl under way has had it already."""

    url: str
    etag: str | None
    modified: str | None
    current: bool


Record = Page | Unchanged | Redirect | Removal | Backlink | Dated | Remark | Skip
"""What the graph is given. A source may yield these too, but gives its pages as Documents, for the parser."""
