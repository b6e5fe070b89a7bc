"""Undoing the habit of k-means to halve a large topic, while two small ones share a cluster."""

import numpy as np

from hypergraph.clustering.kmeans.spherical import spherical_kmeans
from hypergraph.clustering.matrices import inverse, squared_lengths
from hypergraph.clustering.partitions import membership, renumbered
from hypergraph.clustering.start import tuning
from hypergraph.clustering.start.choose_k import MOST_CLUSTERS
from hypergraph.model.arrays import Floats, Ints, Matrix

_LEAST_PAGES, _LEAST_SHARE = 5, 0.003  # in each half: for their distance to be more than chance, and to be worth a card


def mend(labels: Ints, points: Floats, rows: Matrix, rng: np.random.Generator, *, keep_k: bool) -> Ints:
    """Splits are looked for among `points`, and all is judged on `rows`, whose dot product is the toric similarity."""
    labels = _without_twins(labels, points, rows, rng, keep_k=keep_k)
    return labels if keep_k else _without_catch_alls(labels, points, rows, rng)


def _without_twins(labels: Ints, points: Floats, rows: Matrix, rng: np.random.Generator, *, keep_k: bool) -> Ints:
    """Merge the clusters that can hardly be told apart, and for each merger split one that holds two topics."""
    for _ in range(labels.max()):
        apart = distances(rows, labels)
        np.fill_diagonal(apart, np.inf)
        keeper, joiner = np.unravel_index(apart.argmin(), apart.shape)
        if apart[keeper, joiner] >= tuning.SAME_TOPIC:
            break
        merged = renumbered(np.where(labels == joiner, keeper, labels))
        halves, gaps = _halved(merged, points, rows, rng)
        if gaps.max() >= 2 * tuning.SAME_TOPIC:
            merged[halves == 2 * gaps.argmax() + 1] = merged.max() + 1
        elif keep_k:
            break
        labels = merged
    return labels


def _without_catch_alls(labels: Ints, points: Floats, rows: Matrix, rng: np.random.Generator) -> Ints:
    """Split the clusters whose halves have next to nothing in common, as a site's small sections do."""
    while (room := MOST_CLUSTERS - int(labels.max()) - 1) > 0:
        halves, gaps = _halved(labels, points, rows, rng)
        widest = np.argsort(-gaps)[:room]
        splitting = widest[gaps[widest] >= 1 - tuning.SAME_TOPIC]
        if not splitting.size:
            break
        labels = renumbered(np.where(np.isin(labels, splitting), halves, 2 * labels))
    return labels


def distances(rows: Matrix, labels: Ints, k: int | None = None) -> Floats:
    """(k, k): one less the cosine of each two clusters' means, whose lengths leave out each page's product with itself.

    So two samples of one topic are about 0 apart, however small they are.
    """
    members = membership(labels, k)
    sums = members @ rows
    products = (sums @ sums.T).toarray().astype(np.float64)
    sizes: Floats = members.sum(axis=1)
    with_themselves = members @ squared_lengths(rows)
    scale = inverse(np.sqrt(np.maximum((products.diagonal() - with_themselves) * sizes * inverse(sizes - 1), 0)))
    return 1 - products * scale * scale[:, None]


def _halved(labels: Ints, points: Floats, rows: Matrix, rng: np.random.Generator) -> tuple[Ints, Floats]:
    """Labels in which cluster c has become 2c and 2c + 1, and how far apart those are; 0 if one is too small."""
    k, least = int(labels.max()) + 1, max(_LEAST_PAGES, _LEAST_SHARE * len(labels))
    halves = 2 * labels
    for cluster in range(k):
        if len(members := np.flatnonzero(labels == cluster)) >= 2 * least:
            halves[members] += spherical_kmeans(points[members], 2, rng, starts=3)
    smaller = np.bincount(halves, minlength=2 * k).reshape(k, 2).min(axis=1)
    return halves, np.where(smaller >= least, distances(rows, halves, 2 * k).diagonal(1)[::2], 0)
