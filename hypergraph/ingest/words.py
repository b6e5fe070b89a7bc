"""The step that follows the pages: writing the words of those that lack them."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from more_itertools import chunked

from hypergraph.graph import words
from hypergraph.graph.collections import Collection
from hypergraph.graph.database import LANES, Database
from hypergraph.model.counted import CountedPages
from hypergraph.parallel.background import Background
from hypergraph.parallel.threads import CORES
from hypergraph.progress import Progress

_PAGES = 4_000  # whose words are written together; also what a kill costs


class PendingWords:
    """Whoever uses it holds the collection's lock. Pages that are not `counted` yet are counted from their text."""

    def __init__(self, database: Database, collection: Collection, counted: CountedPages) -> None:
        self.counted = counted
        self._database, self._collection = database, collection
        self._keys = words.pending(database, collection)
        for page in words.texts(database, collection, [key for key in self._keys if key not in counted]):
            counted.add(page.key, page.words)
        self._dictionary = counted.words
        self._batches = chunked(self._keys, _PAGES)
        self._writes: deque[words.Write] = deque()  # what is left of the batch that was begun last
        self._begun = 0  # pages

    def write(self, progress: Progress) -> None:
        """All that are left."""
        marked = 0
        while self._write_some(CORES):
            if not self._writes:
                words.mark_written(self._database, self._collection, self._keys[marked : self._begun])
                marked = self._begun
            progress("Writing the words", marked, len(self._keys))
        words.mark_written(self._database, self._collection, self._keys[marked:])
        words.finish(self._database, self._collection)

    @contextmanager
    def meanwhile(self) -> Iterator[None]:
        """Write some on half of the cores, until the block ends.

        It may read the pages' properties, but not their relationships: Neo4j's reads take no locks, and can go astray
        among relationships that are being added to.
        """

        def write(progress: Progress) -> None:
            while self._write_some(CORES // 2):
                progress("Writing the words")

        work = Background(write)
        try:
            yield
        finally:
            work.cancel()

    def _write_some(self, cores: int) -> bool:
        """A transaction for each core, side by side. False if none was left."""
        if not self._writes:
            if not (keys := next(self._batches, None)):
                return False
            words.delete(self._database, self._collection, keys)
            self._writes += words.writes(
                self._database, self._collection, keys, self._dictionary, self.counted.uses(keys)
            )
            self._begun += len(keys)
        lanes = range(min(max(cores, 1), LANES, len(self._writes)))
        with ThreadPoolExecutor(LANES) as pool:
            for write in [pool.submit(self._writes.popleft(), lane) for lane in lanes]:
                write.result()
        return True
