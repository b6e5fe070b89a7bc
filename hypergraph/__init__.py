"""Find the topics in a pile of linked pages, and where to start reading.

from hypergraph import Hypergraph

with Hypergraph() as graph:
    graph.add("https://example.org/docs/")
    for cluster in graph.cluster().clusters:
        print(cluster.label, cluster.size, cluster.keywords)
"""

from typing import TYPE_CHECKING

from hypergraph.errors import DatabaseError, HypergraphError, InputError
from hypergraph.model.crawling import CrawlOptions
from hypergraph.model.options import ClusterOptions, EmOptions, SearchOptions, Subset

__all__ = [
    "ClusterOptions",
    "CrawlOptions",
    "DatabaseError",
    "EmOptions",
    "Hypergraph",
    "HypergraphError",
    "InputError",
    "SearchOptions",
    "Subset",
]

if TYPE_CHECKING:
    from hypergraph.library import Hypergraph
else:

    def __getattr__(name: str) -> object:
        """Import the Neo4j driver only for those who want it: not the CLI's help, nor a parser process."""
        if name != "Hypergraph":
            raise AttributeError(name)
        from hypergraph.library import Hypergraph

        return Hypergraph
