"""The step that follows the pages: writing the words of those that lack them."""

from functools import partial

from hypergraph.graph import words
from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.model.counted import CountedPages
from hypergraph.parallel.threads import CORES
from hypergraph.progress import Progress

_PAGES = 4_000  # whose words are written together; also what a kill costs


def count_the_rest(database: Database, collection: Collection, counted: CountedPages) -> list[str]:
    """Returns the keys of the pages that lack their words. Any that are not `counted` yet are, from their text."""
    pending = words.pending(database, collection)
    for page in words.texts(database, collection, [key for key in pending if key not in counted]):
        counted.add(page.key, page.words)
    return pending


def write_words(
    database: Database,
    collection: Collection,
    pending: list[str],
    counted: CountedPages,
    progress: Progress,
    cores: int = CORES,
) -> None:
    """The caller holds the collection's lock."""
    dictionary = counted.words

    def report(first: int, size: int, share: float) -> None:
        progress("Writing the words", first + int(share * size), len(pending))

    for first in range(0, len(pending), _PAGES):
        keys = pending[first : first + _PAGES]
        words.replace(
            database, collection, keys, dictionary, counted.uses(keys), partial(report, first, len(keys)), cores
        )
    words.finish(database, collection)
