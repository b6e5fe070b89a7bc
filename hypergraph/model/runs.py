"""A run: one clustering of one collection, as the library hands it back."""

from dataclasses import dataclass
from functools import cached_property

from hypergraph.errors import InputError
from hypergraph.model.details import RunDetails
from hypergraph.model.titles import SiteName
from hypergraph.model.views import Weights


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
        if self.duplicate_of:
            return f"duplicate of {self.duplicate_of}"
        return "poor fit" if self.poor_fit else ""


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
        single = {"summary": self.summary, "review": self.review, "breakthrough": self.breakthrough}
        lists = {kind: [page] if page else [] for kind, page in single.items()}
        return lists | {"reference": self.references, "citation": self.citations}


@dataclass(frozen=True)
class Run:
    id: int
    collection: str
    method: str
    weights: Weights
    seed: int
    clusters: list[Cluster]
    """The largest first."""
    unclustered: dict[str, str]
    """The URLs of the pages that were set aside, each with the reason."""
    notes: list[str]
    details: RunDetails

    @property
    def members(self) -> list[Member]:
        """Of all of its clusters."""
        return [member for cluster in self.clusters for member in cluster.members]

    @property
    def urls(self) -> list[str]:
        """Of all of its pages, those that were set aside too."""
        return [*(member.url for member in self.members), *self.unclustered]

    @property
    def part(self) -> str | None:
        """For a drill-down, which part of its collection it has."""
        subset = self.details.subset
        return None if subset.within is None else f"cluster {subset.within} of run {subset.run}"

    def short_title(self, title: str) -> str:
        """Without the site's name."""
        return self._site_name.removed_from(title)

    @cached_property
    def _site_name(self) -> SiteName:
        return SiteName.of([member.title for member in self.members])

    def cluster(self, number: int) -> Cluster:
        for cluster in self.clusters:
            if cluster.number == number:
                return cluster
        raise InputError(f"Run {self.id} has no cluster {number}. Its clusters are numbered 1 to {len(self.clusters)}.")
