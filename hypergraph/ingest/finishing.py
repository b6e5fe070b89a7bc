"""The steps that need all of a collection's pages, for one that was left without them."""

from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.ingest.templates import Templates
from hypergraph.ingest.words import PendingWords
from hypergraph.model.counted import CountedPages
from hypergraph.parallel.jobs import Jobs
from hypergraph.progress import Progress


def finish_pages(database: Database, collection: Collection, progress: Progress) -> None:
    """The caller holds the collection's lock."""
    counted = CountedPages()
    Templates(Jobs()).take_out(database, collection, counted, progress)
    PendingWords(database, collection, counted).write(progress)
