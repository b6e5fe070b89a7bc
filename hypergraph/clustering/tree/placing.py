"""Placing pages in a tree that was made without them."""

from collections.abc import Sequence

import numpy as np

from hypergraph.clustering.fit import closest_clusters
from hypergraph.clustering.torus import Torus
from hypergraph.clustering.tree.branches import Branch
from hypergraph.model.arrays import Ints
from hypergraph.model.views import Weights


def placed(branches: Sequence[Branch], new: Ints, torus: Torus, weights: Weights) -> list[Branch]:
    """Each of the `new` rows joins the closest branch, level by level. One that is like none joins the largest."""
    if not branches or not new.size:
        return list(branches)
    sizes = [len(branch.rows) for branch in branches]
    rows = np.concatenate([new, *(branch.rows for branch in branches)])
    labels = np.repeat(np.arange(-1, len(branches)), [len(new), *sizes])
    closest = closest_clusters(torus.part(rows), labels, weights)[: len(new)]
    return joined(branches, new, np.where(closest < 0, np.argmax(sizes), closest), torus, weights)


def joined(branches: Sequence[Branch], new: Ints, places: Ints, torus: Torus, weights: Weights) -> list[Branch]:
    """Each of the `new` rows joins the branch at its place, unless that is -1, and is placed among its children."""
    joining = (new[places == place] for place in range(len(branches)))
    return [
        Branch(np.union1d(branch.rows, its), placed(branch.children, its, torus, weights))
        for branch, its in zip(branches, joining, strict=True)
    ]
