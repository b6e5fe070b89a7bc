"""Dissolving the topics whose leaves have nothing to do with each other, and keeping the top level short."""

from collections.abc import Sequence

import numpy as np

from hypergraph.clustering.linkage import agglomerate
from hypergraph.clustering.matrices import inverse, squared_lengths, unit_rows
from hypergraph.clustering.partitions import membership
from hypergraph.clustering.tree import tuning
from hypergraph.clustering.tree.branches import Branch, branches_of, labels_of, leaves_of
from hypergraph.clustering.weighting import shared_columns, tf_idf
from hypergraph.model.arrays import Flags, Matrix


class CatchAlls:
    """A topic is one if nothing holds it together: neither the toric similarity of the `rows`, nor the `words` alone.

    Sparse links make the pages of a leaf far more alike than those of two leaves, however close their subjects are.
    """

    def __init__(self, rows: Matrix, words: Matrix) -> None:
        self._measures = _Cohesion(words), _Cohesion(rows)

    def dissolved(self, branches: Sequence[Branch]) -> list[Branch]:
        """With its children in place of each catch-all."""
        kept: list[Branch] = []
        for branch in map(self.dissolved_within, branches):
            is_one = branch.children and all(measure.is_lacking(branch) for measure in self._measures)
            kept += branch.children if is_one else [branch]
        return kept

    def dissolved_within(self, branch: Branch) -> Branch:
        return Branch(branch.rows, self.dissolved(branch.children))


class _Cohesion:
    def __init__(self, rows: Matrix) -> None:
        self._rows = rows
        self._with_itself = squared_lengths(rows).astype(np.float64)
        self._with_all = rows @ rows.sum(axis=0).astype(np.float64)

    def is_lacking(self, branch: Branch) -> bool:
        """By the mean similarity of two pages: of one leaf, of two of its leaves, and of which one is outside."""
        size, others = len(branch.rows), self._rows.shape[0] - len(branch.rows)
        if not others:
            return True
        leaves = leaves_of(branch.children)
        sizes = np.array([len(leaf.rows) for leaf in leaves])
        rows = self._rows[np.concatenate([leaf.rows for leaf in leaves])]
        sums = membership(np.repeat(np.arange(len(leaves)), sizes)) @ rows
        in_leaves, in_branch = float(squared_lengths(sums).sum()), float(np.square(sums.sum(axis=0)).sum())
        within = (in_leaves - self._with_itself[branch.rows].sum()) / max(int(sizes @ (sizes - 1)), 1)
        between = (in_branch - in_leaves) / (size**2 - sizes @ sizes)
        outside = (self._with_all[branch.rows].sum() - in_branch) / (size * others)
        return bool(between - outside < tuning.LEAST_COHESION * (within - outside))


def without_remainders(branch: Branch, words: Matrix) -> Branch:
    """Undo the splits that only peel off a few pages. `words` has the counts of all pages.

    A remainder gives way to its own subtopics. If it has none, and has most of the pages, nothing is split.
    """
    if not branch.children:
        return branch
    children: list[Branch] = []
    left_over = 0
    for child, is_remainder in zip(branch.children, _are_remainders(branch.children, words), strict=True):
        kept = without_remainders(child, words)
        children += kept.children if is_remainder and kept.children else [kept]
        left_over += len(kept.rows) if is_remainder and not kept.children else 0
    return Branch(branch.rows, () if 2 * left_over > len(branch.rows) else children)


def _are_remainders(siblings: Sequence[Branch], words: Matrix) -> Flags:
    """Whether the pages of each, by their words, are hardly more like each other than like its siblings'."""
    sizes = np.array([len(sibling.rows) for sibling in siblings])
    counts = words[np.concatenate([sibling.rows for sibling in siblings])]
    rows = tf_idf(counts[:, shared_columns(counts)])
    members = membership(np.repeat(np.arange(len(sizes)), sizes))
    sums = members @ rows
    with_own = squared_lengths(sums)
    within = (with_own - members @ squared_lengths(rows)) / np.maximum(sizes * (sizes - 1), 1)
    between = (sums @ sums.sum(axis=0) - with_own) / (sizes * (sizes.sum() - sizes))
    return np.asarray(within < tuning.LEAST_LEAD * between)


def gathered(branches: Sequence[Branch], words: Matrix, most: int) -> list[Branch]:
    """If there are more than `most`, Ward's linkage puts the small ones under a parent with those that are most alike.

    Their `words` are centred first, as a large topic is a little like every other.
    """
    if len(branches) <= most:
        return list(branches)
    labels = labels_of(branches, words.shape[0])
    concepts = unit_rows(membership(labels) @ words)
    products = (concepts @ concepts.T).toarray()
    products += products.mean() - products.mean(axis=0) - products.mean(axis=1, keepdims=True)
    scale = inverse(np.sqrt(np.maximum(products.diagonal(), 0)))
    parents = agglomerate(products * scale * scale[:, None], labels, "ward").cut(most)
    families = branches_of(parents[[branch.rows[0] for branch in branches]])
    return [Branch.over([branches[place] for place in family.rows]) for family in families]
