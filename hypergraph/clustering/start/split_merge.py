"""Undoing the habit of k-means to halve a large topic while two small ones share a cluster."""

import numpy as np

from hypergraph.clustering.kmeans.spherical import spherical_kmeans
from hypergraph.clustering.matrices import inverse, with_data
from hypergraph.clustering.partitions import membership
from hypergraph.clustering.start import tuning
from hypergraph.model.arrays import Floats, Ints, Matrix


def split_and_merge(labels: Ints, points: Floats, rows: Matrix, rng: np.random.Generator) -> Ints:
    """While two clusters are far more alike than the halves of a third, merge the two and split the third.

    Splits are looked for among `points`, and judged on `rows`, whose dot product is the toric similarity.
    """
    k = int(labels.max()) + 1
    least = max(tuning.HALF_PAGES, tuning.HALF_SHARE * len(labels))
    if k <= 2:
        return labels
    for _ in range(k):
        apart = distances(rows, labels)
        np.fill_diagonal(apart, np.inf)
        keeper, joiner = np.unravel_index(apart.argmin(), apart.shape)
        if tuning.SPLIT_RATIO * apart[keeper, joiner] >= 1:
            break
        halves = 2 * labels
        for cluster in set(range(k)) - {int(keeper), int(joiner)}:
            if len(members := np.flatnonzero(labels == cluster)) >= 2 * least:
                halves[members] += spherical_kmeans(points[members], 2, rng, starts=2)
        large_enough = np.bincount(halves, minlength=2 * k).reshape(k, 2).min(axis=1) >= least
        gaps = np.where(large_enough, distances(rows, halves, 2 * k).diagonal(1)[::2], 0)
        if gaps.max() <= tuning.SPLIT_RATIO * max(apart[keeper, joiner], tuning.LEAST_MERGE_DISTANCE):
            break
        labels = np.where(halves == 2 * gaps.argmax() + 1, joiner, np.where(labels == joiner, keeper, labels))
    return labels


def distances(rows: Matrix, labels: Ints, k: int | None = None) -> Floats:
    """(k, k): one less the cosine of each two clusters' means. A mean's length leaves out each page's product with itself."""
    members = membership(labels, k)
    sums = members @ rows
    products = (sums @ sums.T).toarray().astype(np.float64)
    sizes: Floats = members.sum(axis=1)
    within = (products.diagonal() - members @ with_data(rows, rows.data**2).sum(axis=1)) * sizes * inverse(sizes - 1)
    scale = inverse(np.sqrt(np.maximum(within, 0)))
    return 1 - products * scale * scale[:, None]
