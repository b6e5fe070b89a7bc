"""A run: one clustering of one collection, as the library hands it back."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from hypergraph.errors import InputError
from hypergraph.model.authors import cited_as, papers_by_author
from hypergraph.model.details import NUGGET_HEADINGS, RunDetails
from hypergraph.model.titles import SiteName
from hypergraph.model.views import Weights

_LEADING_AUTHORS = 5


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
    date: str | None = None
    """Of publication, by ISO 8601: a year, a month or a day."""
    authors: tuple[str, ...] = ()
    path: str | None = None
    """Of a note, within its folder."""
    is_review: bool = False
    """Whether it is a paper that reviews others."""

    @property
    def remark(self) -> str:
        if self.duplicate_of:
            return f"duplicate of {self.duplicate_of}"
        return "poor fit" if self.poor_fit else ""


@dataclass(frozen=True)
class Cluster:
    """A topic, at any level of the tree."""

    number: int
    """Among the clusters of its run, or the children of its parent: from 1, by falling size."""
    label: str
    members: list[Member]
    """The best fit first."""
    keywords: list[str]
    summary: PageRef | None
    review: PageRef | None
    breakthrough: PageRef | None
    references: list[PageRef]
    citations: list[PageRef]
    start: PageRef | None
    """The member to read first."""
    start_reason: str
    path: str
    """The numbers from the top level down to it, such as "3.2"."""
    id: int
    """A later run that carries on this one gives it to the same topic, whatever number that then has."""
    renamed: bool
    """Whether the user chose its label."""
    children: list[Cluster]
    """Its subtopics, which divide its pages. A leaf has none."""

    @property
    def descendants(self) -> list[Cluster]:
        """Its subtopics at every level, each before its own."""
        return [topic for child in self.children for topic in (child, *child.descendants)]

    @property
    def size(self) -> int:
        return len(self.members)

    @property
    def pages(self) -> list[str]:
        return [member.url for member in self.members]

    @property
    def years(self) -> dict[str, int]:
        """How many of its pages were published in each, from the earliest on."""
        return self._over_time(len("2000"))

    @property
    def months(self) -> dict[str, int]:
        """As `years`, for the pages whose month is known."""
        return self._over_time(len("2000-01"))

    @property
    def authors(self) -> dict[str, int]:
        """The leading ones, each with their number of its pages, which is at least two."""
        pages = papers_by_author(member.authors for member in self.members)
        return {name: count for name, count in pages.most_common(_LEADING_AUTHORS) if count > 1}

    def _over_time(self, exactness: int) -> dict[str, int]:
        dates = sorted(member.date[:exactness] for member in self.members if member.date)
        return dict(Counter(date for date in dates if len(date) == exactness))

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
    def topics(self) -> list[Cluster]:
        """The clusters and their subtopics at every level, each before its own."""
        return [topic for cluster in self.clusters for topic in (cluster, *cluster.descendants)]

    @property
    def leaves(self) -> list[Cluster]:
        """The narrowest topics. Each member is in one."""
        return [topic for topic in self.topics if not topic.children]

    @property
    def narrowest_subtopics(self) -> dict[str, Cluster]:
        """By URL, for the pages whose cluster has subtopics."""
        return {url: leaf for leaf in self.leaves if parent_of(leaf.path) for url in leaf.pages}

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

    def member(self, url: str) -> Member | None:
        return self._by_url.get(url)

    def name_of(self, page: PageRef) -> str:
        """Its short title, or for a paper its authors, year and title."""
        if self.details.material != "papers":
            return self.short_title(page.title)
        paper = self.member(page.url)
        return ". ".join(filter(None, [cited_as(paper.authors, paper.date) if paper else "", page.title]))

    def card_of(self, topic: Cluster) -> dict[str, list[PageRef]]:
        """A topic's nuggets that are pages, by their headings. Only a paper that is a review is called one."""
        review = self.member(topic.review.url) if topic.review else None
        headings = (
            "Best overview" if heading == "Review" and not (review and review.is_review) else heading
            for heading in NUGGET_HEADINGS[self.details.material]
        )
        return {heading: pages for heading, pages in zip(headings, topic.page_nuggets.values(), strict=True) if pages}

    @cached_property
    def _by_url(self) -> dict[str, Member]:
        return {member.url: member for member in self.members}

    @cached_property
    def _site_name(self) -> SiteName:
        return SiteName.of([member.title for member in self.members])

    def cluster(self, number: int | str) -> Cluster:
        """By its number, or a subtopic by its path, such as "3.2"."""
        topics = {topic.path: topic for topic in self.topics}
        path = str(number).strip().removesuffix(".")
        if path in topics:
            return topics[path]
        if parent := topics.get(parent_of(path)):
            known = f"has the subtopics {parent.path}.1 to {parent.path}.{len(parent.children)}"
            advice = f"Cluster {parent.path} {known if parent.children else 'has no subtopics'}."
        else:
            advice = f"Its clusters are numbered 1 to {len(self.clusters)}."
        raise InputError(f"Run {self.id} has no cluster {number}. {advice}")


def parent_of(path: str) -> str:
    """Empty for the top level."""
    return path.rpartition(".")[0]
