"""The three views of a set of pages, as counts and as unit vectors."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from hypergraph.model.options import Method

Matrix: TypeAlias = Any  # a SciPy sparse array, in CSR form unless said otherwise
Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Flags: TypeAlias = NDArray[np.bool_]
Weights: TypeAlias = tuple[float, float, float]


@dataclass(frozen=True)
class Counts:
    """A row for each of n pages. `links` is (n, n): the links among the pages themselves."""

    words: Matrix
    out_links: Matrix
    in_links: Matrix
    links: Matrix

    @property
    def size(self) -> int:
        return int(self.words.shape[0])

    @property
    def views(self) -> tuple[Matrix, Matrix, Matrix]:
        return self.words, self.out_links, self.in_links


@dataclass(frozen=True)
class Torus:
    """Pages on a product of three spheres: in each view a page's row has unit length, or is zero."""

    views: tuple[Matrix, ...]

    @classmethod
    def raw(cls, counts: Counts) -> "Torus":
        return cls(tuple(unit_rows(view) for view in counts.views))

    @classmethod
    def weighted(cls, counts: Counts) -> "Torus":
        """By tf-idf. A word keeps some weight however common it is, while a link that every page has is a menu."""
        return cls((tf_idf(counts.words, floor=1.0), tf_idf(counts.out_links), tf_idf(counts.in_links)))

    @classmethod
    def for_method(cls, method: Method, counts: Counts) -> "Torus":
        return cls.raw(counts) if method == "paper" else cls.weighted(counts)

    @property
    def size(self) -> int:
        return int(self.views[0].shape[0])

    @property
    def present(self) -> Flags:
        """For each view, whether any page has it."""
        return np.array([view.nnz > 0 for view in self.views])

    @property
    def spans(self) -> list[slice]:
        """Each view's columns when the three stand side by side."""
        return [slice(*ends) for ends in pairwise(np.cumsum([0, *(view.shape[1] for view in self.views)]))]

    def scaled(self, weights: Weights) -> Matrix:
        """Rows whose dot product is the toric similarity."""
        return sparse.hstack([v * np.float32(w**0.5) for v, w in zip(self.views, weights, strict=True)], format="csr")


def tf_idf(counts: Matrix, floor: float = 0.0) -> Matrix:
    return reweighted(counts, 1 + np.log(np.maximum(counts.data, 1)), rarity(counts) + floor)


def rarity(counts: Matrix) -> Floats:
    """Each column's inverse document frequency."""
    return np.log((1 + counts.shape[0]) / np.maximum(frequency(counts), 1)).astype(np.float32)  # type: ignore[no-any-return]


def frequency(counts: Matrix) -> Ints:
    """The number of pages that have each column."""
    return np.bincount(counts.indices, minlength=counts.shape[1])


def reweighted(counts: Matrix, entries: Floats, columns: Floats) -> Matrix:
    return unit_rows(with_data(counts, entries * columns[counts.indices]))


def with_data(matrix: Matrix, data: NDArray[Any]) -> Matrix:
    return sparse.csr_array((data, matrix.indices, matrix.indptr), shape=matrix.shape)


def without(view: Matrix, entries: Flags) -> Matrix:
    kept = with_data(view, view.data * ~entries).copy()
    kept.eliminate_zeros()
    return kept


def without_self_loops(view: Matrix, rows_of_columns: Ints) -> Matrix:
    return without(view, rows_of_columns[view.indices] == np.repeat(np.arange(view.shape[0]), np.diff(view.indptr)))


def scale_rows(matrix: Matrix, factors: Floats) -> Matrix:
    return with_data(matrix, matrix.data * np.repeat(factors.astype(matrix.dtype), np.diff(matrix.indptr)))


def unit_rows(matrix: Matrix) -> Matrix:
    return scale_rows(matrix, inverse(np.sqrt(with_data(matrix, matrix.data**2).sum(axis=1))))


def unit(rows: Floats) -> Floats:
    """Scale dense rows to unit length. Rows that are zero but for rounding stay zero."""
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    return rows * inverse(np.where(lengths > 1e-6, lengths, 0))[:, None]


def inverse(values: Floats) -> Floats:
    return np.divide(1, values, out=np.zeros_like(values), where=values > 0)


def filled(matrix: Matrix) -> Flags:
    """Which rows are not zero."""
    return np.diff(matrix.indptr) > 0  # type: ignore[no-any-return]


def membership(labels: Ints, k: int | None = None) -> Matrix:
    """(k, n), with a one where a page is in a cluster, so that `membership @ rows` sums each cluster."""
    n = len(labels)
    entries = (np.ones(n, np.float32), labels.astype(np.int32), np.arange(n + 1, dtype=np.int32))
    return sparse.csc_array(entries, shape=(k or labels.max() + 1, n)).tocsr()


def cluster_sums(matrix: Matrix, labels: Ints, k: int | None = None) -> Floats:
    """(features, k): the sum of each cluster's rows."""
    return by_cluster(matrix, labels, k or labels.max() + 1).toarray()  # type: ignore[no-any-return]


def by_cluster(matrix: Matrix, labels: Ints, k: int) -> Matrix:
    """(features, k) in COO form with its entries not yet summed, which is several times quicker than a sparse product."""
    clusters = np.repeat(labels.astype(matrix.indices.dtype), np.diff(matrix.indptr))
    return sparse.coo_array((matrix.data, (matrix.indices, clusters)), shape=(matrix.shape[1], k))


def lengths(columns: Floats) -> Floats:
    return np.sqrt(np.einsum("ij,ij->j", columns, columns))  # type: ignore[no-any-return]


def renumbered(labels: Ints) -> Ints:
    """The same partition, numbered from 0 without gaps."""
    return np.unique(labels, return_inverse=True)[1]


def top_entries(matrix: Matrix, count: int) -> Matrix:
    """Keep each row's `count` largest positive entries, stored largest first. Ties go to the lower column."""
    matrix = matrix.sorted_indices()
    positive = np.flatnonzero(matrix.data > 0)
    rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))[positive]
    # The bits of a positive float32 sort as it does, so one integer sort orders by row and then by falling value.
    falling = ~matrix.data[positive].astype(np.float32).view(np.uint32)
    order = positive[np.argsort(rows << 32 | falling, kind="stable")]
    sizes = np.bincount(rows, minlength=matrix.shape[0])
    kept = order[np.arange(len(rows)) - (np.cumsum(sizes) - sizes)[rows] < count]
    starts = np.concatenate([[0], np.cumsum(np.minimum(sizes, count))])
    return sparse.csr_array((matrix.data[kept], matrix.indices[kept], starts), shape=matrix.shape)
