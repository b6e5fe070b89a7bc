"""Sums over a partition of the pages. `labels` gives the number of each page's cluster, from 0."""

import numpy as np
from scipy import sparse

from hypergraph.clustering.matrices import unit_columns
from hypergraph.model.arrays import Entries, Floats, Ints, Matrix


def membership(labels: Ints, k: int | None = None) -> Matrix:
    """(k, n), with a one where a page is in a cluster, so that `membership @ rows` sums each cluster."""
    n = len(labels)
    entries = (np.ones(n, np.float32), labels.astype(np.int32), np.arange(n + 1, dtype=np.int32))
    return sparse.csc_array(entries, shape=(k or labels.max() + 1, n)).tocsr()


def cluster_sums(matrix: Matrix, labels: Ints, k: int | None = None) -> Floats:
    """(features, k): the sum of each cluster's rows."""
    return by_cluster(matrix, labels, k or labels.max() + 1).toarray()


def by_cluster(matrix: Matrix, labels: Ints, k: int) -> Entries:
    """(features, k) in COO form with its entries not yet summed, which is several times quicker than a sparse product."""
    clusters = np.repeat(labels.astype(matrix.indices.dtype), np.diff(matrix.indptr))
    return sparse.coo_array((matrix.data, (matrix.indices, clusters)), shape=(matrix.shape[1], k))


def renumbered(labels: Ints) -> Ints:
    """The same partition, numbered from 0 without gaps."""
    return np.unique(labels, return_inverse=True)[1]


def concept_vectors(view: Matrix, labels: Ints, k: int | None = None) -> Floats:
    """(features, k): each cluster's sum at unit length."""
    return unit_columns(cluster_sums(view, labels, k))
