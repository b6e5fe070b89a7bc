"""What the library hands back. These are plain frozen values; `as_json` gives each as the CLI prints it."""

import math
import re
from collections import Counter
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cached_property
from typing import Any

from hypergraph.errors import InputError
from hypergraph.model.options import Subset, options_of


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

    @property
    def remark(self) -> str:
        return f"duplicate of {self.duplicate_of}" if self.duplicate_of else "poor fit" * self.poor_fit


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

    @property
    def page_nuggets(self) -> dict[str, list[PageRef]]:
        """The five kinds of nugget that are pages."""
        typical = {"summary": self.summary, "review": self.review, "breakthrough": self.breakthrough}
        return {kind: [page] if page else [] for kind, page in typical.items()} | {
            "reference": self.references,
            "citation": self.citations,
        }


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

    @property
    def urls(self) -> list[str]:
        """Of all of its pages, those that were set aside too."""
        return [*(url for cluster in self.clusters for url in cluster.pages), *self.unclustered]

    @property
    def part(self) -> str | None:
        """For a drill-down, which part of its collection it has."""
        subset = options_of(self.details)[1] if self.details else Subset()
        return None if subset.within is None else f"cluster {subset.within} of run {subset.run}"

    def short_title(self, page: "PageRef | Finding") -> str:
        """Without the site's name, where most titles end with it and so it tells a reader nothing."""
        return page.title.removesuffix(self._site_suffix)

    @cached_property
    def _site_suffix(self) -> str:
        titles = [member.title for cluster in self.clusters for member in cluster.members[:100]]
        endings = Counter(found[0] for title in titles if (found := re.search(r" [-|–—·] [^|–—·]+$", title[-200:])))
        return next((ending for ending, number in endings.most_common(1) if number > max(0.6 * len(titles), 2)), "")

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


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: list[list[Any]]


@dataclass(frozen=True)
class Explanation:
    """Each list holds what pulls the page to its cluster rather than to the runner-up, with how much."""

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


@dataclass(frozen=True)
class Finding:
    url: str
    title: str
    score: float
    reason: str
    related: str | None = None
    """The URL that the reason speaks of: the better folder, the page to link to, the original."""


@dataclass(frozen=True)
class Placement:
    url: str
    title: str
    cluster: int | None
    label: str
    similarity: float | None
    poor_fit: bool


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
class Comparison:
    before: int
    after: int
    changes: list[Change]


@dataclass(frozen=True)
class Copied:
    collection: str
    run: int
    pages: int
    pages_left_out: int
    links: int
    links_left_out: int


def as_json(value: Any) -> Any:
    """A result, or a list of them, as plain dicts and lists."""
    if isinstance(value, list | tuple):
        return [as_json(item) for item in value]
    if isinstance(value, dict):
        return {name: as_json(item) for name, item in value.items()}
    if isinstance(value, float) and not math.isfinite(value):
        return None
    if isinstance(value, Table):
        return [dict(zip(value.columns, as_json(row), strict=True)) for row in value.rows]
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
        plain = {part.name: as_json(getattr(value, part.name)) for part in fields(value)}
        if isinstance(value, Run):
            plain |= {"unclustered": list(value.unclustered), "unclustered_reasons": value.unclustered}
        return plain
    return value
