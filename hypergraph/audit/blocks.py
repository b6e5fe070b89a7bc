"""Finding each page's best partners, in time that grows with the number of pages and not with its square."""

import math
from collections.abc import Callable

import numpy as np

from hypergraph.clustering.pairs import Pairs
from hypergraph.model.arrays import Floats, Ints

FEATURES = 60  # of each page and view that are compared: the common ones add little, and cost the most

_ALL_PAIRS = 6_000  # pages
_BLOCK = 2_000
_CHUNK = 500


def blocks(order: Ints) -> list[Ints]:
    """Only the pages of one block are compared, so `order` should have like pages near each other."""
    return np.array_split(order, 1 if len(order) <= _ALL_PAIRS else math.ceil(len(order) / _BLOCK))


def best_pairs(block: Ints, score: Callable[[Ints], Floats], count: int) -> Pairs:
    """Each page's `count` best partners in the block. `score` gives some pages' scores with every page of the block."""
    found = []
    for chunk in np.array_split(block, math.ceil(len(block) / _CHUNK)):
        scores = score(chunk)
        scores[chunk[:, None] == block] = 0
        columns = np.argpartition(-scores, min(count, len(block)) - 1, axis=1)[:, :count]
        values = np.take_along_axis(scores, columns, axis=1)
        rows, places = np.nonzero(values > 0)
        found.append(Pairs(chunk[rows], block[columns[rows, places]], values[rows, places]))
    return Pairs.joined(found)
