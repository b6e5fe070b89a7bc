"""Find the topics in a pile of linked pages, and where to start reading.

from hypergraph import Hypergraph

with Hypergraph() as graph:
    for cluster in graph.run("https://example.org/docs/").run.clusters:
        print(cluster.label, cluster.size, cluster.keywords)
"""

from hypergraph.errors import DatabaseError, FileError, HypergraphError, InputError
from hypergraph.model.crawling import CrawlOptions
from hypergraph.model.details import EmIteration, KScore, RunDetails, WeightTrial
from hypergraph.model.options import ClusterOptions, EmOptions, SearchOptions, Subset
from hypergraph.model.results import (
    Change,
    CollectionInfo,
    Comparison,
    Copied,
    Evaluation,
    Explanation,
    Finding,
    InSubtopic,
    Intake,
    NamedQuery,
    Neighbour,
    Outcome,
    PageChange,
    Placement,
    RunInfo,
    ServerStatus,
    Similar,
    SkippedUrl,
    Stats,
    Step,
    Table,
    ViewStats,
)
from hypergraph.model.runs import Cluster, Member, PageRef, Run
from hypergraph.model.serialising import as_json
from hypergraph.model.views import Views
lazy from hypergraph.library import Hypergraph  # neither the CLI's help nor a parser process needs the Neo4j driver

__all__ = [
    "Change",
    "Cluster",
    "ClusterOptions",
    "CollectionInfo",
    "Comparison",
    "Copied",
    "CrawlOptions",
    "DatabaseError",
    "EmIteration",
    "EmOptions",
    "Evaluation",
    "Explanation",
    "FileError",
    "Finding",
    "Hypergraph",
    "HypergraphError",
    "InSubtopic",
    "InputError",
    "Intake",
    "KScore",
    "Member",
    "NamedQuery",
    "Neighbour",
    "Outcome",
    "PageChange",
    "PageRef",
    "Placement",
    "Run",
    "RunDetails",
    "RunInfo",
    "SearchOptions",
    "ServerStatus",
    "Similar",
    "SkippedUrl",
    "Stats",
    "Step",
    "Subset",
    "Table",
    "ViewStats",
    "Views",
    "WeightTrial",
    "as_json",
]
