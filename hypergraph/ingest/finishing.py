"""The steps that need all of a collection's pages."""

from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.ingest.templates import take_out_templates
from hypergraph.ingest.words import CountedPages, write_words
from hypergraph.parsing.pool import Parser
from hypergraph.progress import Progress


def finish_pages(
    database: Database,
    collection: Collection,
    progress: Progress,
    parser: Parser | None = None,
    counted: CountedPages | None = None,
) -> None:
    """The caller holds the collection's lock, and may have `counted` some pages' words already."""
    counted = counted or CountedPages()
    take_out_templates(database, collection, parser or Parser(), counted, progress)
    write_words(database, collection, progress, counted)
