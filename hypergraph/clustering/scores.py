"""Agreement between two partitions of the same pages, each numbered from 0."""

import numpy as np

from hypergraph.clustering.partitions import membership
from hypergraph.model.arrays import Floats, Ints


def confusion(clusters: Ints, labels: Ints) -> Floats:
    """(clusters, labels): how many pages have each pair."""
    return (membership(clusters) @ membership(labels).T).toarray().astype(np.float64)


def purity(table: Floats) -> float:
    return float(table.max(axis=1).sum() / table.sum())


def nmi(table: Floats) -> float:
    """Mutual information over the arithmetic mean of the two entropies."""
    apart = _entropy(table.sum(axis=0)) + _entropy(table.sum(axis=1))
    return max(2 * (apart - _entropy(table.ravel())) / apart, 0.0) if apart else 1.0


def ari(table: Floats) -> float:
    """The adjusted Rand index."""
    both, first, second = _pairs(table), _pairs(table.sum(axis=1)), _pairs(table.sum(axis=0))
    expected = first * second / max(_pairs(table.sum(keepdims=True)), 1)
    most = (first + second) / 2
    return (both - expected) / (most - expected) if most != expected else 1.0


def _entropy(counts: Floats) -> float:
    shares = counts[counts > 0] / counts.sum()
    return float(-(shares * np.log(shares)).sum())


def _pairs(counts: Floats) -> float:
    return float(np.sum(counts * (counts - 1)) / 2)
