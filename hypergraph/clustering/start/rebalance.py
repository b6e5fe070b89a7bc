"""Undoing the habit of k-means to halve a large topic while two small ones share a cluster."""

import numpy as np

from hypergraph.clustering.kmeans.spherical import spherical_kmeans
from hypergraph.clustering.views import Floats, Ints, Matrix, inverse, membership, with_data

_CLEARLY = 3.0  # how many times further apart the halves of a split must be than the pair that merges
_LEAST_PAGES, _LEAST_SHARE = 4, 0.005


def rebalanced(labels: Ints, points: Floats, rows: Matrix, rng: np.random.Generator) -> Ints:
    """While two clusters are far more alike than the halves of a third, merge the two and split the third.

    Splits are looked for among `points`, and judged on `rows`, whose dot product is the toric similarity.
    """
    k = int(labels.max()) + 1
    least = max(_LEAST_PAGES, _LEAST_SHARE * len(labels))
    for _ in range(k if k > 2 else 0):
        apart = distances(rows, labels)
        np.fill_diagonal(apart, np.inf)
        keeper, joiner = np.unravel_index(apart.argmin(), apart.shape)
        if _CLEARLY * apart[keeper, joiner] >= 1:
            break
        halves = 2 * labels
        for cluster in set(range(k)) - {int(keeper), int(joiner)}:
            if len(members := np.flatnonzero(labels == cluster)) >= 2 * least:
                halves[members] += spherical_kmeans(points[members], 2, rng, starts=2)
        large_enough = np.bincount(halves, minlength=2 * k).reshape(k, 2).min(axis=1) >= least
        gaps = distances(rows, halves, 2 * k).diagonal(1)[::2] * large_enough
        if gaps.max() <= _CLEARLY * max(apart[keeper, joiner], 0.03):
            break
        labels = np.where(halves == 2 * gaps.argmax() + 1, joiner, np.where(labels == joiner, keeper, labels))
    return labels


def distances(rows: Matrix, labels: Ints, k: int | None = None) -> Floats:
    """One less the cosine of each two clusters' means, without the part that is only each page's likeness to itself."""
    members = membership(labels, k)
    sums = members @ rows
    products = (sums @ sums.T).toarray().astype(np.float64)
    sizes = members.sum(axis=1)
    within = (products.diagonal() - members @ with_data(rows, rows.data**2).sum(axis=1)) * sizes * inverse(sizes - 1)
    scale = inverse(np.sqrt(np.maximum(within, 0)))
    return 1 - products * scale * scale[:, None]  # type: ignore[no-any-return]
