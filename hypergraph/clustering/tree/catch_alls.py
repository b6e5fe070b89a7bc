"""Dissolving the topics whose leaves have nothing to do with each other, and keeping the top level short."""

from collections.abc import Sequence

import numpy as np

from hypergraph.clustering.linkage import agglomerate
from hypergraph.clustering.matrices import scale_rows, squared_lengths
from hypergraph.clustering.partitions import membership
from hypergraph.clustering.tree import tuning
from hypergraph.clustering.tree.branches import Branch, branches_of, labels_of, leaves_of
from hypergraph.model.arrays import Matrix


class CatchAlls:
    """The dot product of two `rows` is the toric similarity."""

    def __init__(self, rows: Matrix) -> None:
        self._rows = rows
        self._with_itself = squared_lengths(rows).astype(np.float64)
        self._with_all = rows @ rows.sum(axis=0).astype(np.float64)

    def dissolved(self, branches: Sequence[Branch]) -> list[Branch]:
        """With its children in place of each catch-all."""
        kept: list[Branch] = []
        for branch in map(self.dissolved_within, branches):
            kept += branch.children if branch.children and self._is_one(branch) else [branch]
        return kept

    def dissolved_within(self, branch: Branch) -> Branch:
        return Branch(branch.rows, self.dissolved(branch.children))

    def gathered(self, branches: Sequence[Branch], most: int) -> list[Branch]:
        """If there are more than `most`, Ward's linkage puts the small ones under common parents."""
        if len(branches) <= most:
            return list(branches)
        labels = labels_of(branches, self._rows.shape[0])
        means = scale_rows(membership(labels) @ self._rows, 1 / np.bincount(labels))
        parents = agglomerate((means @ means.T).toarray(), labels, "ward").cut(most)
        families = branches_of(parents[[branch.rows[0] for branch in branches]])
        return [Branch.over([branches[place] for place in family.rows]) for family in families]

    def _is_one(self, branch: Branch) -> bool:
        """By the mean similarity of two pages: of one leaf, of two of its leaves, and of which one is outside."""
        size, others = len(branch.rows), self._rows.shape[0] - len(branch.rows)
        if not others:
            return True
        leaves = leaves_of(branch.children)
        sizes = np.array([len(leaf.rows) for leaf in leaves])
        rows = self._rows[np.concatenate([leaf.rows for leaf in leaves])]
        sums = membership(np.repeat(np.arange(len(leaves)), sizes)) @ rows
        in_leaves, in_branch = float(squared_lengths(sums).sum()), float(np.square(sums.sum(axis=0)).sum())
        within = (in_leaves - self._with_itself[branch.rows].sum()) / max(sizes @ (sizes - 1), 1)
        between = (in_branch - in_leaves) / (size**2 - sizes @ sizes)
        outside = (self._with_all[branch.rows].sum() - in_branch) / (size * others)
        return bool(between - outside < tuning.LEAST_COHESION * (within - outside))
