"""What the library hands back. These are plain frozen values; `as_json` gives each as the CLI prints it."""

from dataclasses import dataclass, field, is_dataclass
from typing import Any

from hypergraph.errors import InputError


@dataclass(frozen=True)
class PageRef:
    url: str
    title: str
    rank: int | None = None
    """Its place in the search that found it."""


@dataclass(frozen=True)
class Member(PageRef):
    similarity: float = 0.0
    """To the cluster's concept vectors, under the run's weights."""
    poor_fit: bool = False
    duplicate_of: str | None = None


@dataclass(frozen=True)
class Cluster:
    number: int
    label: str
    members: list[Member]
    """The best fit first."""
    keywords: list[str]
    summary: PageRef | None
    review: PageRef | None
    breakthrough: PageRef | None
    references: list[PageRef]
    citations: list[PageRef]

    @property
    def size(self) -> int:
        return len(self.members)

    @property
    def pages(self) -> list[str]:
        return [member.url for member in self.members]


@dataclass(frozen=True)
class Run:
    id: int
    collection: str
    method: str
    weights: tuple[float, float, float]
    seed: int
    clusters: list[Cluster]
    """The largest first."""
    unclustered: dict[str, str]
    """The URLs of the pages that were set aside, each with the reason."""
    notes: list[str]
    details: dict[str, Any]
    """The run's options, and the tables that the method kept: `weight_table`, `k_scores` or `trace`."""

    def cluster(self, number: int) -> Cluster:
        for cluster in self.clusters:
            if cluster.number == number:
                return cluster
        raise InputError(f"Run {self.id} has no cluster {number}. Its clusters are numbered 1 to {len(self.clusters)}.")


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


def as_json(value: Any) -> Any:
    """A result, or a list of them, as plain dicts and lists."""
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    if isinstance(value, PageRef):
        return {"url": value.url, "title": value.title} | ({} if value.rank is None else {"rank": value.rank})
    if isinstance(value, Cluster):
        nuggets = ("keywords", "summary", "review", "breakthrough", "references", "citations")
        return {
            **{name: as_json(getattr(value, name)) for name in ("number", "label", "size", *nuggets, "pages")},
            "ranks": {member.url: member.rank for member in value.members if member.rank is not None},
            "poor_fits": [member.url for member in value.members if member.poor_fit],
            "duplicates": {member.url: member.duplicate_of for member in value.members if member.duplicate_of},
        }
    if is_dataclass(value):
        fields = {name: as_json(item) for name, item in vars(value).items()}
        if isinstance(value, Run):
            fields |= {"unclustered": list(value.unclustered), "unclustered_reasons": value.unclustered}
        return fields
    return value
