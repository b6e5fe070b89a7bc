"""What the library hands back, besides runs. These are plain frozen values."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypedDict

from hypergraph.model.runs import PageRef, Run


@dataclass(frozen=True)
class RunInfo:
    id: int
    collection: str
    method: str
    clusters: int
    pages: int
    created: str


@dataclass(frozen=True)
class CollectionInfo:
    name: str
    pages: int
    runs: int
    source: str
    updated: str


@dataclass(frozen=True)
class Intake:
    """What an import, a crawl or a search did to a collection."""

    collection: str
    pages: int
    """In the collection now."""
    added: int = 0
    changed: int = 0
    unchanged: int = 0
    removed: int = 0
    aliases: int = 0
    skipped: dict[str, int] = field(default_factory=dict)
    stopped: str | None = None
    """Why a crawl ended early."""
    notes: list[str] = field(default_factory=list)
    """What the sources lack, and what was not read of them."""


@dataclass(frozen=True)
class Outcome:
    """What `Hypergraph.run` did."""

    intake: Intake
    run: Run
    report: Path | None


@dataclass(frozen=True)
class ViewStats:
    view: str
    before_pruning: int
    after_pruning: int
    mean_nonzeros: float
    nonzero_pages: int
    pages_in_dictionary: int | None


@dataclass(frozen=True)
class Stats:
    collection: str
    pages: int
    views: list[ViewStats]


@dataclass(frozen=True)
class Neighbour:
    url: str
    title: str
    count: int


@dataclass(frozen=True)
class Similar:
    page: PageRef
    cocited: list[Neighbour]
    coupled: list[Neighbour]


@dataclass(frozen=True)
class Evaluation:
    run: int
    cohesion: float
    """The mean similarity of a page to its cluster."""
    stability: float | None = None
    """The mean ARI between this run and the same method from other seeds."""
    labelled: int = 0
    purity: float | None = None
    nmi: float | None = None
    ari: float | None = None
    confusion: dict[str, dict[str, int]] = field(default_factory=dict)
    """For each cluster's number, the count of each label."""
    repeats: dict[str, float] = field(default_factory=dict)
    """Means over the seeds."""
    leaves: dict[str, float] = field(default_factory=dict)
    """If the run has subtopics: the `count` of the narrowest ones, and their own cohesion and scores."""


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: list[list[Any]]


@dataclass(frozen=True)
class InSubtopic:
    path: str
    label: str
    similarity: float


@dataclass(frozen=True)
class Explanation:
    """Each list holds what adds most to the page's similarity to its cluster over that to the runner-up, and how much."""

    page: PageRef
    cluster: int | None
    label: str
    """Of the cluster, or why the page was set aside."""
    similarity: float | None = None
    poor_fit: bool = False
    duplicate_of: str | None = None
    runner_up: int | None = None
    runner_up_label: str | None = None
    runner_up_similarity: float | None = None
    words: dict[str, float] = field(default_factory=dict)
    out_links: dict[str, float] = field(default_factory=dict)
    in_links: dict[str, float] = field(default_factory=dict)
    subtopics: list[InSubtopic] = field(default_factory=list)
    """Those that have the page, the broadest first."""


@dataclass(frozen=True)
class Finding:
    url: str
    title: str
    score: float
    """Higher is more urgent. Each list has its own scale."""
    reason: str
    related: str | None = None
    """The URL that it speaks of besides: the better folder, the page to link to, the page to keep."""
    anchor: str | None = None
    """For a link to add: the words of the page that are to carry it."""
    sentence: str | None = None
    """In which the anchor stands."""
    action: str = ""
    """What to do."""
    related_title: str | None = None
    pages: tuple[str, ...] = ()
    """The URLs of the pages to edit, if there are several."""
    topic: str | None = None
    """The path of the topic that it is about, if it is about one. `url` is then its start."""
    gain: float = 0.0
    """What mending it would gain, on a scale that all lists share. Zero if it is not worth a place in the plan."""


@dataclass(frozen=True)
class Step(Finding):
    """A finding that is in the plan."""

    kind: str = ""
    """The list that it is from."""


@dataclass(frozen=True)
class Placement:
    url: str
    title: str
    cluster: int | None
    label: str
    similarity: float | None
    poor_fit: bool
    subtopic: str | None = None
    """The path of the narrowest that it joined."""
    subtopic_label: str | None = None


@dataclass(frozen=True)
class Change:
    kind: str
    """grew, shrank, same size, split, merged, new or gone."""
    before: list[int]
    before_label: str
    before_size: int
    after: int | None
    after_label: str
    after_size: int
    shared: int


@dataclass(frozen=True)
class PageChange:
    kind: str
    """new, gone, changed (in its text or title) or moved (to another cluster)."""
    url: str
    title: str
    before: int | None
    """The number of its cluster in the earlier run."""
    after: int | None


@dataclass(frozen=True)
class Comparison:
    before: int
    after: int
    changes: list[Change]
    pages: list[PageChange]


@dataclass(frozen=True)
class Copied:
    collection: str
    run: int
    pages: int
    pages_left_out: int
    links: int
    links_left_out: int


@dataclass(frozen=True)
class NamedQuery:
    name: str
    answers: str
    parameters: list[str]


@dataclass(frozen=True)
class ServerStatus:
    running: bool
    home: str | None
    username: str
    password_file: str | None
    uri: str | None = None
    browser_url: str | None = None
    pid: int | None = None


class SkippedUrl(TypedDict):
    reason: str
    url: str
