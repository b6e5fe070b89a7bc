"""Undoing the cuts that an upper level made through a small topic, which it could not see."""

import numpy as np

from hypergraph.clustering.matrices import inverse, squared_lengths, top_entries, unit_rows
from hypergraph.clustering.partitions import membership
from hypergraph.clustering.tree import tuning
from hypergraph.clustering.tree.branches import branches_of
from hypergraph.clustering.tree.variety import is_varied, own_distance
from hypergraph.model.arrays import Flags, Floats, Ints, Matrix

_SIGNATURE = 50  # the heaviest features of a leaf, by which the nearest leaf is looked for
_BLOCK = 4_000_000  # products at once
_ROUNDS = 3


def tidied(leaves: Ints, broad: Ints, rows: Matrix, words: Matrix, counts: Matrix, *, across: bool) -> Ints:
    """Each page's leaf, once strays have moved and twins have merged.

    `broad` gives each leaf's broad topic, which a page leaves only if `across` allows it. The dot product of two `rows`
    is the toric similarity, and that of two rows of `words` is their cosine. `counts` are those of the words.
    """
    for _ in range(_ROUNDS):
        before = leaves
        better = _better_leaves(_Leaves(rows, leaves, len(broad)))
        leaves = np.where(across | (broad[better] == broad[leaves]), better, leaves)
        leaves = _merged(_Leaves(rows, leaves, len(broad)), _Leaves(words, leaves, len(broad)), counts, broad, across)
        if np.array_equal(leaves, before):
            break
    return leaves


def strays(leaves: Ints, rows: Matrix) -> Flags:
    """The pages that another leaf fits far better than their own."""
    return np.not_equal(_better_leaves(_Leaves(rows, leaves, int(leaves.max()) + 1)), leaves)


class _Leaves:
    """There may be thousands, so their sums stay sparse, and only likely pairs are compared."""

    def __init__(self, rows: Matrix, labels: Ints, count: int) -> None:
        self.rows, self.labels = rows, labels
        self.sizes = np.bincount(labels, minlength=count)
        self.sums = (membership(labels, count) @ rows).sorted_indices()

    def nearest(self, vectors: Matrix, excluded: Ints) -> Ints:
        """For each vector, the leaf that it is most like, other than its `excluded` one."""
        signatures = unit_rows(top_entries(self.sums, _SIGNATURE)).T.tocsr()
        step = _BLOCK // len(self.sizes) + 1
        found = [excluded[:0]]
        for start in range(0, len(excluded), step):
            products = (vectors[start : start + step] @ signatures).toarray()
            products[np.arange(len(products)), excluded[start : start + step]] = -1
            found.append(products.argmax(axis=1))
        return np.concatenate(found)

    def products(self, vectors: Matrix, leaves: Ints) -> Floats:
        """Of each vector with the sum of one leaf."""
        entries = vectors.tocoo()
        if not entries.nnz:
            return np.zeros(len(leaves))
        return np.bincount(
            entries.row, entries.data * np.asarray(self.sums[leaves[entries.row], entries.col]), len(leaves)
        )

    def own_fits(self) -> Floats:
        """Each page's cosine with the rest of its leaf."""
        with_itself = squared_lengths(self.rows)
        with_others = self.products(self.rows, self.labels) - with_itself
        of_others = squared_lengths(self.sums)[self.labels] - 2 * with_others - with_itself
        return np.where(with_others > 1e-4, with_others * inverse(np.sqrt(np.maximum(of_others, 0))), 0)

    def distances(self, others: Ints) -> Floats:
        """From each leaf to its other one, as `mending.distances` measures them."""
        with_themselves = np.bincount(self.labels, squared_lengths(self.rows), len(self.sizes))
        among = (squared_lengths(self.sums) - with_themselves) * self.sizes * inverse(self.sizes - 1.0)
        scale = inverse(np.sqrt(np.maximum(among, 0)))
        return np.asarray(1 - self.sums.multiply(self.sums[others]).sum(axis=1) * scale * scale[others])


def _better_leaves(leaves: _Leaves) -> Ints:
    own = leaves.own_fits()
    usual = np.array([own[leaf.rows].max(initial=0) for leaf in branches_of(leaves.labels)])
    doubtful = np.flatnonzero(2 * own <= usual[leaves.labels])
    rivals = leaves.nearest(leaves.rows[doubtful], leaves.labels[doubtful])
    fits = leaves.products(leaves.rows[doubtful], rivals) * inverse(np.sqrt(squared_lengths(leaves.sums)))[rivals]
    labels = leaves.labels.copy()
    labels[doubtful] = np.where(fits > tuning.STRAY * own[doubtful], rivals, labels[doubtful])
    return labels


def _merged(toric: _Leaves, by_words: _Leaves, counts: Matrix, broad: Ints, across: bool) -> Ints:
    """Each leaf joins a larger twin. One tag makes two leaves alike in their links, so their words must be alike too."""
    numbers = np.arange(len(broad))
    others = by_words.nearest(top_entries(by_words.sums, _SIGNATURE), numbers)
    apart = np.maximum(toric.distances(others), by_words.distances(others))
    limits = np.where(broad[others] == broad, tuning.TWINS_WITHIN, tuning.TWINS_ACROSS if across else -np.inf)
    places = np.argsort(np.argsort(toric.sizes, kind="stable"))
    joins = (apart < limits) & (places[others] > places)
    for leaf in np.flatnonzero(joins):
        both = np.flatnonzero((toric.labels == leaf) | (toric.labels == others[leaf]))
        joins[leaf] = not _have_words_of_their_own(counts[both], toric.labels[both] == leaf)
    renumbered: Ints = np.where(joins & ~joins[others], others, numbers)
    return renumbered[toric.labels]


def _have_words_of_their_own(counts: Matrix, sides: Flags) -> bool:
    """Two subjects may have most of their words in common, and still be told apart by the rest."""
    return own_distance(counts, sides) >= tuning.APART and is_varied(counts)
