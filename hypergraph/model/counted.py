"""The words of pages, kept compactly from their parsing on, so that no text is read twice."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hypergraph.model.records import WordCounts


class Uses(NamedTuple):
    """Parallel arrays: a page, as a position in a list of keys, uses a word, as a position in a list of words, so often."""

    pages: NDArray[np.int32]
    words: NDArray[np.int32]
    counts: NDArray[np.int32]


class CountedPages:
    def __init__(self) -> None:
        self._numbers: defaultdict[str, int] = defaultdict(count().__next__)  # of each entry of a WordCounts
        self._pages: dict[str, NDArray[np.int32]] = {}  # by key: a row of word numbers, and a row of counts

    def __contains__(self, key: str) -> bool:
        return key in self._pages

    @property
    def words(self) -> list[tuple[str, str]]:
        """Each one's text and stem."""
        return [entry.partition("\t")[::2] for entry in self._numbers]

    def add(self, key: str, counted: WordCounts) -> None:
        self._pages[key] = np.array([list(map(self._numbers.__getitem__, counted.entries)), counted.counts], np.int32)

    def uses(self, keys: Sequence[str]) -> Uses:
        tables = [self._pages[key] for key in keys]
        pages = np.repeat(np.arange(len(keys), dtype=np.int32), [table.shape[1] for table in tables])
        return Uses(pages, *np.hstack(tables))
