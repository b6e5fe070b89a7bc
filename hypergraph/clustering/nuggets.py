"""The six nuggets: in each view, a cluster's most typical page and its most distinctive features."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hypergraph.clustering.matrices import binary, without, without_self_loops
from hypergraph.clustering.partitions import cluster_sums, concept_vectors
from hypergraph.model.arrays import Flags, Floats, Ints, Matrix

_SUPPORT = 2


class Scored(NamedTuple):
    place: int  # a row or a column
    score: float


@dataclass(frozen=True)
class ViewNuggets:
    """One view of one cluster: summary and keywords, review and references, or breakthrough and citations."""

    page: Scored | None
    features: list[Scored]


def view_nuggets(
    view: Matrix, labels: Ints, count: int, *, pages: Flags | None = None, evidence: Matrix | None = None
) -> list[ViewNuggets]:
    """For each cluster, from the unit rows of `view`. Ties go to the lower row or column.

    Only `pages` may be named as typical. Given `evidence`, a cluster names only features that it has there.
    """
    concepts = concept_vectors(view, labels)
    k = concepts.shape[1]
    closeness = (view @ concepts)[np.arange(len(labels)), labels]
    if pages is not None:
        closeness[~pages] = 0
    contrast = concepts - (concepts.sum(axis=1, keepdims=True) - concepts) / max(k - 1, 1)
    if evidence is not None:
        contrast[cluster_sums(evidence, labels) <= 0] = 0
    nuggets = []
    for cluster in range(k):
        closest = _largest(np.where(labels == cluster, closeness, 0), 1)
        nuggets.append(ViewNuggets(closest[0] if closest else None, _largest(contrast[:, cluster], count)))
    return nuggets


def site_wide(view: Matrix, labels: Ints) -> Flags:
    """The features that most pages of most clusters have: a menu's targets, or a site's index as a source."""
    sizes = np.bincount(labels)
    common = 2 * cluster_sums(binary(view), labels) > np.maximum(sizes, 2)
    return 2 * common.sum(axis=1) > max(len(sizes), 2)


def link_nuggets(view: Matrix, labels: Ints, count: int, rows_of_columns: Ints, barred: Flags) -> list[ViewNuggets]:
    """As `view_nuggets`, but only with real support, and `barred` pages are never typical.

    A cluster names a neighbour that two of its pages have, and a page that has two neighbours in common with others.
    """
    real = without_self_loops(view, rows_of_columns)
    clusters = np.repeat(labels, np.diff(real.indptr))

    def sharing(links: Matrix) -> Floats:
        """For each real link, how many pages of its cluster have that column in `links`."""
        return cluster_sums(binary(links), labels)[real.indices, clusters]

    in_common = np.diff(without(real, sharing(view) < _SUPPORT).indptr)
    evidence = without(real, sharing(real) < _SUPPORT)
    return view_nuggets(view, labels, count, pages=(in_common >= _SUPPORT) & ~barred, evidence=evidence)


def _largest(scores: Floats, count: int) -> list[Scored]:
    positive = np.flatnonzero(scores > 1e-6)
    order = positive[np.argsort(-scores[positive].round(6), kind="stable")[:count]]
    return [Scored(int(index), float(scores[index])) for index in order]
