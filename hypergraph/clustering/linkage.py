"""Agglomerative clustering of groups of pages, from their sizes and mean similarities."""

from dataclasses import dataclass

import numpy as np

from hypergraph.clustering.kmeans.spherical import spherical_kmeans
from hypergraph.clustering.partitions import membership, renumbered
from hypergraph.model.arrays import Floats, Ints
from hypergraph.model.options import Linkage


@dataclass(frozen=True)
class Tree:
    groups: Ints  # each page's leaf
    merges: list[tuple[int, int]]  # the second joins the first

    def cut(self, k: int) -> Ints:
        owner = np.arange(len(self.merges) + 1)
        for keeper, joiner in reversed(self.merges[: max(len(owner) - k, 0)]):
            owner[joiner] = owner[keeper]
        return renumbered(owner)[self.groups]


def tree_of(points: Floats, leaves: int, linkage: Linkage, rng: np.random.Generator) -> Tree:
    """A tree over the pages themselves if there are at most `leaves`, or else over that many k-means clusters."""
    groups = np.arange(len(points)) if len(points) <= leaves else spherical_kmeans(points, leaves, rng)
    return tree_over(groups, points, linkage)


def tree_over(groups: Ints, points: Floats, linkage: Linkage) -> Tree:
    """A tree whose leaves are the `groups` of the pages."""
    means = membership(groups) @ points / np.bincount(groups)[:, None]
    return agglomerate(means @ means.T, groups, linkage)


def agglomerate(similarities: Floats, groups: Ints, linkage: Linkage) -> Tree:
    """`similarities` holds the mean similarity of the pages of each two groups. SciPy's linkage cannot weigh its leaves."""
    sizes = np.bincount(groups).astype(np.float64)
    scores = similarities.astype(np.float64)
    if linkage == "ward":  # the negated rise in the sum of squares
        own = scores.diagonal()
        scores = (2 * scores - own - own[:, None]) / (1 / sizes + 1 / sizes[:, None])
    np.fill_diagonal(scores, -np.inf)
    partner, best = scores.argmax(axis=1), scores.max(axis=1)
    merges = []
    for _ in range(len(sizes) - 1):
        keeper = int(best.argmax())
        joiner = int(partner[keeper])
        merges.append((keeper, joiner))
        first, second = sizes[keeper], sizes[joiner]
        if linkage == "ward":  # by the recurrence of Lance and Williams
            row = (sizes + first) * scores[keeper] + (sizes + second) * scores[joiner] - sizes * best[keeper]
            row /= sizes + first + second
        elif linkage == "average":
            row = (first * scores[keeper] + second * scores[joiner]) / (first + second)
        else:
            row = np.minimum(scores[keeper], scores[joiner])
        sizes[keeper] += second
        scores[keeper], scores[:, keeper] = row, row
        scores[joiner], scores[:, joiner] = -np.inf, -np.inf
        best[joiner], partner[joiner] = -np.inf, -1
        stale = np.flatnonzero((partner == keeper) | (partner == joiner))
        partner[stale], best[stale] = scores[stale].argmax(axis=1), scores[stale].max(axis=1)
    return Tree(groups, merges)
