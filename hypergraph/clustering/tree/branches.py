"""The shape of a tree of topics. Its top level is a list of branches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from hypergraph.model.arrays import Ints


@dataclass(frozen=True, eq=False)
class Branch:
    rows: Ints
    """Its pages, in ascending order."""
    children: Sequence[Branch] = ()
    """Two or more that divide its pages, or none."""

    @classmethod
    def over(cls, children: Sequence[Branch]) -> Branch:
        """An only child stands in for its parent."""
        if len(children) == 1:
            return children[0]
        return cls(np.sort(np.concatenate([child.rows for child in children])), children)


def branches_of(labels: Ints) -> list[Branch]:
    """A leaf for each number up to the highest. A page with -1 is in none."""
    order = np.argsort(labels, kind="stable")
    ends = np.cumsum(np.bincount(labels + 1))
    return [Branch(rows) for rows in np.split(order, ends[:-1])[1:]]


def labels_of(branches: Sequence[Branch], size: int) -> Ints:
    """For each of `size` pages, the place of its branch, or -1."""
    labels = np.full(size, -1)
    for place, branch in enumerate(branches):
        labels[branch.rows] = place
    return labels


def leaves_of(branches: Sequence[Branch]) -> list[Branch]:
    return [leaf for branch in branches for leaf in leaves_of(branch.children) or [branch]]


def with_leaves(branches: Sequence[Branch], leaves: Iterator[Branch]) -> list[Branch]:
    """The same tree with other branches in place of its leaves. A branch that is left without pages is dropped."""
    kept = []
    for branch in branches:
        if not branch.children:
            kept.append(next(leaves, Branch(branch.rows[:0])))
        elif children := with_leaves(branch.children, leaves):
            kept.append(Branch.over(children))
    return [branch for branch in kept if branch.rows.size]


def relabelled(branches: Sequence[Branch], leaf_labels: Ints) -> list[Branch]:
    """The same tree, with each page in the leaf whose place `leaf_labels` gives."""
    return with_leaves(branches, iter(branches_of(leaf_labels)))


def refilled(branches: Sequence[Branch], leaf_labels: Ints) -> list[Branch]:
    """As `relabelled`, but a branch that is left without pages keeps its place."""
    leaves = iter(branches_of(leaf_labels))

    def filled(branch: Branch) -> Branch:
        if branch.children:
            return Branch.over([filled(child) for child in branch.children])
        return next(leaves, Branch(branch.rows[:0]))

    return [filled(branch) for branch in branches]


def among(branches: Sequence[Branch], rows: Ints) -> list[Branch]:
    """The same tree, with each page known by its place in the ascending `rows`, which has them all."""
    return [Branch(np.searchsorted(rows, branch.rows), among(branch.children, rows)) for branch in branches]


def by_path(branches: Sequence[Branch], prefix: str = "") -> Iterator[tuple[str, Branch]]:
    """Every branch before its children, with its path, such as "3.2"."""
    for number, branch in enumerate(branches, 1):
        yield f"{prefix}{number}", branch
        yield from by_path(branch.children, f"{prefix}{number}.")


def largest_first(branches: Sequence[Branch]) -> list[Branch]:
    """At every level. Those of one size keep their order."""
    ordered = sorted(branches, key=lambda branch: -len(branch.rows))
    return [Branch(branch.rows, largest_first(branch.children)) for branch in ordered]
