"""All that a report shows. It is stored with its run, and the page's script gets it as it is.

A page is referred to by its place in `Report.pages`. A sentence may have a `mention` of a topic.
"""

import zlib

import msgspec
from msgspec import Struct

from hypergraph.model.details import KScore, Material, WeightTrial
from hypergraph.model.results import Change
from hypergraph.model.views import Weights

VERSION = 1
"""A stored report of another version is made again."""


class Pages(Struct, rename="camel"):
    """Columns. The run's members come first, then the pages that it set aside, and then any other that is referred to."""

    urls: list[str]
    titles: list[str]
    reasons_aside: list[str]
    # Of the members alone
    leaves: list[int]  # the narrowest topic, by its place among the topics
    x: list[int]  # neighbours are about 40 apart
    y: list[int]
    fits: list[int]  # the similarity to its cluster, in percent
    poor_fits: list[int]
    runners_up: list[int | None]  # a cluster's number
    words: list[list[str]]  # that count most for its cluster
    dates: list[str]
    authors: list[str]  # of a paper
    ranks: list[int | None]
    nearest: list[list[int]]
    links: list[list[int]]  # in its text, to other members


class Topic(Struct, rename="camel"):
    path: str
    label: str
    colour: str
    size: int
    keywords: list[str]
    start: int | None
    start_reason: str
    nuggets: dict[str, list[int]]  # by heading
    authors: dict[str, int]


class Row(Struct, omit_defaults=True):
    """A finding."""

    kind: str
    page: int
    action: str
    reason: str
    related: int | None = None
    anchor: str | None = None
    sentence: str | None = None
    pages: list[int] = []
    topic: str | None = None


class Tie(Struct, rename="camel"):
    """The links in the text from one cluster to another."""

    from_number: int
    to_number: int
    links: int
    from_pages: int
    to_pages: int


class Work(Struct):
    page: int
    cited: int  # by papers of the collection


class Changes(Struct):
    """Since the run of that `day`."""

    day: str
    topics: list[Change]
    pages: list[tuple[str, int]]  # the kind of change, and the page


class Method(Struct, rename="camel"):
    name: str
    seed: int
    weights: Weights
    k_scores: list[KScore]
    weight_table: list[WeightTrial]


class Report(Struct):
    name: str  # of the site
    collection: str
    run: int
    part: str | None  # of the collection, for a drill-down
    day: str
    material: Material
    notes: list[str]
    pages: Pages
    topics: list[Topic]  # each before its subtopics
    findings: list[Row]  # list by list
    plan: list[int]  # places among the findings
    ties: list[Tie]
    seminal: list[Work]
    changes: Changes | None
    method: Method

    def packed(self) -> bytes:
        return zlib.compress(msgspec.msgpack.encode(self), level=1)

    @classmethod
    def unpacked(cls, packed: bytes) -> Report:
        return msgspec.msgpack.decode(zlib.decompress(packed), type=cls)
