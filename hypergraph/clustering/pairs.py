"""Close pairs of pages."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hypergraph.clustering.matrices import binary, top_entries, without_self_loops
from hypergraph.clustering.weighting import document_frequency
from hypergraph.model.arrays import Floats, Ints, Matrix

_CHUNK = 500  # pages that are compared with all others at a time
_COMMON = 2_000  # pages; pairing all that have a column takes the square of their number


@dataclass(frozen=True)
class Pairs:
    """Parallel arrays."""

    source: Ints
    target: Ints
    score: Floats

    @classmethod
    def joined(cls, parts: Sequence["Pairs"]) -> "Pairs":
        return cls(
            np.concatenate([part.source for part in parts]),
            np.concatenate([part.target for part in parts]),
            np.concatenate([part.score for part in parts]),
        )


def strongest_overlaps(view: Matrix, count: int) -> Pairs:
    """For each page, the `count` pages with which it has most columns of `view` in common, and how many.

    A column that very many pages have, such as a menu's target, adds to a pair's number but does not choose the pair.
    """
    present = binary(view)
    is_common = document_frequency(view) > _COMMON
    common, rare = present[:, is_common], present[:, ~is_common]
    columns = rare.T.tocsr()
    found = []
    for start in range(0, view.shape[0], _CHUNK):
        counts = without_self_loops(rare[start : start + _CHUNK] @ columns, np.arange(view.shape[0]) - start)
        top = top_entries(counts, count).tocoo()
        source = top.row + start
        found.append(Pairs(source, top.col, top.data + common[source].multiply(common[top.col]).sum(axis=1)))
    return Pairs.joined(found)
