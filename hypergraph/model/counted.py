"""The words of pages, kept compactly from their parsing on, so that no text is read twice."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
lazy from scipy import sparse

from hypergraph.model.records import WordCounts
lazy from hypergraph.model.features import WordView


class Uses(NamedTuple):
    """Parallel arrays: a page, as a position in a list of keys, uses a word, as a position in a list of words, so often."""

    pages: NDArray[np.int32]
    words: NDArray[np.int32]
    counts: NDArray[np.int32]


class CountedPages:
    def __init__(self) -> None:
        self._numbers: defaultdict[tuple[str, str], int] = defaultdict(count().__next__)
        self._pages: dict[str, NDArray[np.int32]] = {}  # by key: a row of word numbers, and a row of counts

    def __contains__(self, key: str) -> bool:
        return key in self._pages

    @property
    def words(self) -> list[tuple[str, str]]:
        """Each one's text and stem."""
        return list(self._numbers)

    def add(self, key: str, counted: WordCounts) -> None:
        numbers = map(self._numbers.__getitem__, zip(counted.words, counted.stems, strict=True))
        self._pages[key] = np.array([list(numbers), counted.counts], np.int32)

    def uses(self, keys: Sequence[str]) -> Uses:
        tables = [self._pages[key] for key in keys]
        pages = np.repeat(np.arange(len(keys), dtype=np.int32), [table.shape[1] for table in tables])
        return Uses(pages, *np.hstack(tables))

    def view(self, keys: Sequence[str], ignored: Iterable[str]) -> WordView:
        """As the graph would give it once these words are written. `ignored` are stems."""
        words, uses = self.words, self.uses(keys)
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        stems = np.array([numbers[stem] for _, stem in words], np.int32)
        first, last = np.full(len(numbers), len(keys), np.int32), np.full(len(numbers), -1, np.int32)
        np.minimum.at(first, stems[uses.words], uses.pages)
        np.maximum.at(last, stems[uses.words], uses.pages)
        is_kept = (first < last) | (len(keys) == 1)
        is_kept[[numbers[stem] for stem in ignored if stem in numbers]] = False
        is_used = np.bincount(uses.words, minlength=len(words)) > 0
        kept = np.flatnonzero(is_kept[stems] & is_used).tolist()
        counts = sparse.csr_array((uses.counts.astype(np.float32), (uses.pages, uses.words)), (len(keys), len(words)))
        return WordView.of_forms(counts[:, kept], [words[one][1] for one in kept], [words[one][0] for one in kept])
