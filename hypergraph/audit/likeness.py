"""Each page's nearest pages, in time that grows with the number of pages and not with its square."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from hypergraph.clustering.matrices import side_by_side, top_entries, unit_rows
from hypergraph.clustering.pairs import Pairs
from hypergraph.clustering.torus import Torus
from hypergraph.clustering.weighting import tf_idf
from hypergraph.model.arrays import Floats, Ints, Matrix
from hypergraph.model.features import Features
from hypergraph.parallel.threads import mapped

FEATURES = 60  # of each page and view that are compared: the common ones add little, and cost the most

_NEAREST = 15
_LINK_WORTH = 0.1  # of the cosine of each link view, beside that of the words
_ALL_PAIRS = 6_000  # pages
_BLOCK = 2_000
_CHUNK = 500


@dataclass
class Likeness:
    """Only the pages of one block are compared, so `order` should have like pages near each other."""

    features: Features
    order: Ints

    @cached_property
    def torus(self) -> Torus:
        return Torus.weighted(self.features.counts.views)

    @cached_property
    def main_words(self) -> Matrix:
        """Each page's heaviest words, as a unit row."""
        return unit_rows(top_entries(self.torus.views.words, FEATURES))

    @cached_property
    def nearest(self) -> Matrix:
        """(n, n): how alike each page and its nearest are, by their words and the links in their text. The nearest is first."""
        links = (self.features.out_links.content, self.features.in_links.content)
        main_links = (unit_rows(top_entries(tf_idf(view), FEATURES)) * np.float32(_LINK_WORTH**0.5) for view in links)
        rows = side_by_side([self.main_words, *main_links])

        def in_block(block: Ints) -> Pairs:
            columns = rows[block].T.tocsr()
            return best_pairs(block, lambda chunk: (rows[chunk] @ columns).toarray(), _NEAREST)

        pairs = self.by_blocks(in_block)
        scores, size = pairs.score.astype(np.float32), len(self.order)
        return top_entries(sparse.csr_array((scores, (pairs.source, pairs.target)), (size, size)), _NEAREST)

    def close_pairs(self, partners: int, least: float) -> list[tuple[int, int, float]]:
        """Among each page's nearest `partners`, each pair whose words have at `least` that cosine, with the cosine."""
        nearest = top_entries(self.nearest, partners).tocoo()
        ends = np.unique(np.sort(np.column_stack([nearest.row, nearest.col])[nearest.data >= least]), axis=0)
        cosines: Floats = self.main_words[ends[:, 0]].multiply(self.main_words[ends[:, 1]]).sum(axis=1)
        return [
            (one, other, cosine)
            for (one, other), cosine in zip(ends.tolist(), cosines.tolist(), strict=True)
            if cosine >= least
        ]

    def by_blocks(self, pairs_in: Callable[[Ints], Pairs]) -> Pairs:
        size = len(self.order)
        blocks = np.array_split(self.order, 1 if size <= _ALL_PAIRS else math.ceil(size / _BLOCK))
        return Pairs.joined([pairs_in(block) for block in blocks])


def best_pairs(block: Ints, score: Callable[[Ints], Floats], count: int) -> Pairs:
    """Each page's `count` best partners in the block. `score` gives some pages' scores with every page of the block."""

    def of_chunk(chunk: Ints) -> Pairs:
        scores = score(chunk)
        scores[chunk[:, None] == block] = 0
        columns = np.argpartition(-scores, min(count, len(block)) - 1, axis=1)[:, :count]
        values = np.take_along_axis(scores, columns, axis=1)
        rows, places = np.nonzero(values > 0)
        return Pairs(chunk[rows], block[columns[rows, places]], values[rows, places])

    return Pairs.joined(mapped(of_chunk, np.array_split(block, math.ceil(len(block) / _CHUNK))))
