"""Carrying an earlier tree on to the pages as they are now, so that only real change shows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hypergraph.clustering import scores
from hypergraph.clustering.start.mending import distances
from hypergraph.clustering.torus import Torus
from hypergraph.clustering.tree import tuning
from hypergraph.clustering.tree.branches import Branch, labels_of, leaves_of, relabelled
from hypergraph.clustering.tree.placing import placed
from hypergraph.clustering.tree.tidying import strays
from hypergraph.model.arrays import Flags, Ints, Matrix
from hypergraph.model.views import Weights


@dataclass(frozen=True)
class Past:
    topics: Sequence[Branch]  # of the earlier run, with the pages that are still there
    changed: Flags  # for each page, whether it is no longer as that run saw it

    def is_overtaken(self, labels: Ints) -> bool:
        """Whether most pages have changed, and so much that the `labels` of a run from scratch disagree with it."""
        earlier = labels_of(self.topics, len(labels))
        known = earlier >= 0
        if self.changed[known].mean() <= 0.5:
            return False
        return scores.nmi(scores.confusion(earlier[known], labels[known])) < tuning.LEAST_AGREEMENT

    def merged(self, rows: Ints) -> Past:
        """For the distinct pages. `rows` gives each page's row among them, or -1."""
        leaves = labels_of(leaves_of(self.topics), len(rows))
        kept, size = rows >= 0, int(rows.max()) + 1
        of_distinct, changed = np.full(size, -1), np.zeros(size, bool)
        np.maximum.at(of_distinct, rows[kept], leaves[kept])
        changed[rows[kept & self.changed]] = True
        return Past(relabelled(self.topics, of_distinct), changed)


def continued(past: Past, fresh: Sequence[Branch], torus: Torus, weights: Weights) -> list[Branch]:
    """An earlier page stays where it was, unless it has changed and no longer fits there, or a new topic takes it.

    `fresh` are the topics of a run from scratch, if some of them may be new.
    """
    rows = torus.scaled(weights)
    leaves = labels_of(leaves_of(past.topics), torus.size)
    novel = _novel(fresh, labels_of(past.topics, torus.size), rows)
    if past.changed.any():
        known = np.flatnonzero(leaves >= 0)
        leaves[known[past.changed[known] & strays(leaves[known], rows[known])]] = -1
    is_taken = labels_of(novel, torus.size) >= 0
    leaves[is_taken] = -1
    unplaced = np.flatnonzero((leaves < 0) & ~is_taken)
    return [*placed(relabelled(past.topics, leaves), unplaced, torus, weights), *novel]


def _novel(fresh: Sequence[Branch], earlier: Ints, rows: Matrix) -> list[Branch]:
    """Those that are mostly new pages, and no twin of an earlier topic."""
    novel = []
    for branch in fresh:
        new = branch.rows[earlier[branch.rows] < 0]
        if len(new) >= max(tuning.LEAST_PAGES, tuning.MOSTLY_NEW * len(branch.rows)):
            labels = earlier.copy()
            labels[new] = earlier.max() + 1
            if distances(rows[labels >= 0], labels[labels >= 0])[-1, :-1].min() >= tuning.TWINS_WITHIN:
                novel.append(branch)
    return novel
