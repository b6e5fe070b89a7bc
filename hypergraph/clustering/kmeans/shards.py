"""One shard's part in an iteration of toric k-means. The functions are pure, so a lost result can be computed again."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hypergraph.clustering.partitions import by_cluster
from hypergraph.model.arrays import Entries, Floats, Ints, Matrix

_TIE = 1e-6
_WORTH_SELECTING = 0.6  # above this share of the rows, copying them out costs more than it saves


@dataclass(frozen=True)
class Concepts:
    vectors: Floats  # (features, k), each view scaled by its weight
    drift: Floats  # the most by which any page's similarity to each can have changed since the last iteration
    tie_seed: int | None


@dataclass(frozen=True)
class Shard:
    labels: Ints
    fit: Floats  # each page's similarity to its cluster, when it was last computed
    lead: Floats  # a lower bound on how far its cluster is ahead of the next
    sums: Sequence[Entries | Floats]  # each (features, k): what the last step added to each cluster's sum
    sizes: Ints  # and to its size
    moved: int


def begin(rows: Matrix, labels: Ints, k: int) -> Shard:
    unknown = np.zeros(len(labels), np.float32)
    return Shard(
        labels, unknown, unknown, _compact([by_cluster(rows, labels, k)]), np.bincount(labels, minlength=k), len(labels)
    )


def step(rows: Matrix, shard: Shard, concepts: Concepts) -> Shard:
    """Give each page to its closest cluster. Only pages whose lead may be used up are looked at (Hamerly's bound)."""
    k = len(concepts.drift)
    lead = shard.lead - concepts.drift[shard.labels] - concepts.drift.max()
    active = np.flatnonzero(lead <= 10 * _TIE)
    if len(active) > _WORTH_SELECTING * len(lead):
        active = np.arange(len(lead))
    similarities = (rows if len(active) == len(lead) else rows[active]) @ concepts.vectors
    places = np.arange(len(active))
    if concepts.tie_seed is None:
        similarities[places, shard.labels[active]] += _TIE
    else:
        similarities += _TIE * np.random.default_rng(concepts.tie_seed).random(similarities.shape, dtype=np.float32)
    labels, fit = shard.labels.copy(), shard.fit.copy()
    labels[active] = best = similarities.argmax(axis=1)
    fit[active] = similarities[places, best]
    similarities[places, best] = -1
    lead[active] = fit[active] - similarities[places, similarities.argmax(axis=1)]
    moved = np.flatnonzero(labels != shard.labels)
    movers, joined, left = rows[moved], labels[moved], shard.labels[moved]
    sums = _compact([by_cluster(movers, joined, k), by_cluster(-movers, left, k)])
    return Shard(labels, fit, lead, sums, np.bincount(joined, minlength=k) - np.bincount(left, minlength=k), len(moved))


def _compact(changes: list[Entries]) -> Sequence[Entries | Floats]:
    """Loose entries while they are few, and otherwise their sum, so that no report is larger than the centroids."""
    if 3 * sum(change.nnz for change in changes) < math.prod(changes[0].shape):
        return changes
    return [np.sum([change.toarray() for change in changes], axis=0)]


def changes_of(shard: Shard) -> tuple[Sequence[Entries | Floats], Ints, int]:
    """All that an iteration sends back."""
    return shard.sums, shard.sizes, shard.moved


def outcome(shard: Shard) -> tuple[Ints, Floats]:
    return shard.labels, shard.fit
