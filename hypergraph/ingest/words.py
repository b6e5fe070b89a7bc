"""The step that follows the pages: writing the words of those that lack them."""

import numpy as np
from more_itertools import chunked
from numpy.typing import NDArray

from hypergraph.graph import words
from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.model.records import WordCounts
from hypergraph.parsing.words import count_tokens, words_of
from hypergraph.progress import Progress

_PAGES = 4_000  # whose words are written together; also what a kill costs


class CountedPages:
    """The words of pages, kept compactly between their parsing and this step, so that no text is read twice."""

    def __init__(self) -> None:
        self.numbers: dict[tuple[str, str], int] = {}  # of each word, by its text and stem
        self.pages: dict[str, NDArray[np.int32]] = {}  # by key: a row of word numbers, and a row of counts

    def add(self, key: str, counted: WordCounts) -> None:
        known = self.numbers
        numbers = [known.setdefault(word, len(known)) for word in zip(counted.words, counted.stems, strict=True)]
        self.pages[key] = np.array([numbers, counted.counts], np.int32)

    def uses(self, keys: list[str]) -> words.Uses:
        tables = [self.pages.pop(key) for key in keys]
        pages = np.repeat(np.arange(len(keys), dtype=np.int32), [table.shape[1] for table in tables])
        return words.Uses(pages, *np.hstack(tables))


def write_words(database: Database, collection: Collection, progress: Progress, counted: CountedPages) -> None:
    """The caller holds the collection's lock. Pages that are not among those `counted` are counted from their text."""
    pending = words.pending(database, collection)
    done = 0
    for keys in chunked(pending, _PAGES):
        progress("Writing the words", done, len(pending))
        for page in words.texts(database, collection, [key for key in keys if key not in counted.pages]):
            counted.add(page.key, words_of(count_tokens(page.title, page.text), page.language))
        words.replace(database, collection, keys, list(counted.numbers), counted.uses(keys))
        done += len(keys)
    words.finish(database, collection)
