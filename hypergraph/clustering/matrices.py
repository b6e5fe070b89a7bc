"""Small operations on sparse and dense matrices."""

from collections.abc import Iterable
from typing import cast

import numpy as np
from scipy import sparse

from hypergraph.model.arrays import Flags, Floats, Ints, Matrix


def with_data(matrix: Matrix, data: Floats | Ints) -> Matrix:
    """The same places, with other values."""
    return cast("Matrix", sparse.csr_array((data, matrix.indices, matrix.indptr), shape=matrix.shape))


def binary(matrix: Matrix) -> Matrix:
    """A one for each entry."""
    return with_data(matrix, np.ones_like(matrix.data))


def side_by_side(matrices: Iterable[Matrix]) -> Matrix:
    return sparse.hstack(list(matrices), format="csr")


def without(view: Matrix, entries: Flags) -> Matrix:
    """`entries` has a flag for each stored entry."""
    kept = with_data(view, np.where(entries, 0, view.data)).copy()
    kept.eliminate_zeros()
    return kept


def without_self_loops(view: Matrix, rows_of_columns: Ints) -> Matrix:
    """`rows_of_columns` gives the row of the page that each column stands for."""
    return without(view, rows_of_columns[view.indices] == np.repeat(np.arange(view.shape[0]), np.diff(view.indptr)))


def scale_rows(matrix: Matrix, factors: Floats) -> Matrix:
    return with_data(matrix, matrix.data * np.repeat(factors.astype(matrix.dtype), np.diff(matrix.indptr)))


def unit_rows(matrix: Matrix) -> Matrix:
    return scale_rows(matrix, inverse(np.sqrt(squared_lengths(matrix))))


def squared_lengths(matrix: Matrix) -> Floats:
    """Of the rows."""
    return with_data(matrix, matrix.data**2).sum(axis=1)


def unit(rows: Floats) -> Floats:
    """Scale dense rows to unit length. Rows that are zero but for rounding stay zero."""
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    return rows * inverse(np.where(lengths > 1e-6, lengths, 0))[:, None]


def unit_columns(columns: Floats) -> Floats:
    return columns * inverse(column_lengths(columns))


def inverse(values: Floats) -> Floats:
    """One over each value, and zero for zero."""
    return np.divide(1, values, out=np.zeros_like(values), where=values > 0)


def columns_in(matrix: Matrix, row: int) -> list[int]:
    """Of the row's entries, in the order in which they are stored."""
    return list(matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]].tolist())


def entries_in(matrix: Matrix, row: int) -> dict[int, float]:
    """As `columns_in`, each with its value."""
    values = matrix.data[matrix.indptr[row] : matrix.indptr[row + 1]].tolist()
    return dict(zip(columns_in(matrix, row), values, strict=True))


def nonzero_rows(matrix: Matrix) -> Flags:
    return np.diff(matrix.indptr) > 0


def column_lengths(columns: Floats) -> Floats:
    return np.sqrt(np.einsum("ij,ij->j", columns, columns))  # type: ignore[no-any-return]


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
