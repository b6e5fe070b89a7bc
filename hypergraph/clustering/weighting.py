"""Weighting counts by tf-idf."""

import numpy as np

from hypergraph.clustering.matrices import unit_rows, with_data
from hypergraph.model.arrays import Floats, Ints, Matrix


def tf_idf(counts: Matrix, floor: float = 0.0) -> Matrix:
    return reweighted(counts, 1 + np.log(np.maximum(counts.data, 1)), idf(counts) + floor)


def idf(counts: Matrix) -> Floats:
    """Each column's inverse document frequency."""
    return np.log((1 + counts.shape[0]) / np.maximum(document_frequency(counts), 1)).astype(np.float32)


def document_frequency(counts: Matrix) -> Ints:
    """The number of pages that have each column."""
    return np.bincount(counts.indices, minlength=counts.shape[1])


def shared_columns(counts: Matrix) -> Ints:
    """Those that two pages or more have."""
    return np.flatnonzero(document_frequency(counts) > 1)


def reweighted(counts: Matrix, entries: Floats, columns: Floats) -> Matrix:
    return unit_rows(with_data(counts, entries * columns[counts.indices]))
