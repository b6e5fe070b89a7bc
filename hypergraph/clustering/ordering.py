"""An order of pages and features that depends only on the graph, so that storage order and URLs change nothing."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from hypergraph.clustering.matrices import scale_rows
from hypergraph.clustering.partitions import membership
from hypergraph.clustering.weighting import document_frequency
from hypergraph.model.arrays import Flags, Ints, Matrix
from hypergraph.model.features import Counts
from hypergraph.model.views import Views

Hashes = NDArray[np.uint64]
_ROUNDS = 2


@dataclass(frozen=True)
class Distinct:
    """The distinct pages in canonical order. `rows` gives each original page's row here, or -1 if it was left out."""

    counts: Counts
    rows: Ints
    columns: Views[Ints]  # the original number of each column


def distinct_pages(counts: Counts, wanted: Flags, copies: Ints) -> Distinct:
    """Keep the `wanted` pages, and merge those that share a number in `copies`."""
    page_hashes, column_hashes = _hashes(counts)
    order = np.argsort(page_hashes, kind="stable")
    groups = copies[order[wanted[order]]]
    _, first, group = np.unique(groups, return_index=True, return_inverse=True)
    rows = np.full(counts.size, -1)
    rows[order[wanted[order]]] = np.argsort(np.argsort(first))[group]
    merge = membership(rows + 1, len(first) + 1)[1:]

    means = counts.views.map(lambda view: scale_rows(merge @ view, 1 / np.diff(merge.indptr)))
    columns = means.combine(column_hashes, _used_columns)
    languages = np.zeros(len(first), np.intp)
    np.maximum.at(languages, rows[wanted], counts.languages[wanted])
    return Distinct(Counts(means, counts.filed, languages).with_columns(columns), rows, columns)


def _used_columns(view: Matrix, hashes: Hashes) -> Ints:
    used = np.flatnonzero(document_frequency(view))
    return used[np.argsort(hashes[used], kind="stable")]


def identical_rows(counts: Counts) -> Ints:
    """A number for each page, shared by those that are the same in every view."""
    hashes = np.zeros(counts.size, np.uint64)
    for view in counts.views:
        hashes = _mixed(hashes + _entry_hashes(view) @ _mixed(np.arange(view.shape[1], dtype=np.uint64)))
    return np.unique(hashes, return_inverse=True)[1]


def _hashes(counts: Counts) -> tuple[Hashes, Views[Hashes]]:
    """Colour refinement: a page is known by its features, and a feature by its pages. Sums wrap, so order is lost."""
    views = counts.views.map(_entry_hashes)

    def column_hashes(pages: Hashes) -> Views[Hashes]:
        return views.map(lambda view: _mixed(np.asarray(view.T @ pages)))

    pages = np.ones(counts.size, np.uint64)
    for _ in range(_ROUNDS):
        by_features = views.combine(column_hashes(pages), lambda view, columns: view @ columns)
        for part in by_features:
            pages = _mixed(pages + np.asarray(part))
    columns = column_hashes(pages)  # of two columns with the same pages, the filed one must always come first or last
    return pages, Views(
        columns.words, columns.out_links + counts.filed.out_links, columns.in_links + counts.filed.in_links
    )


def _entry_hashes(view: Matrix) -> sparse.csr_array[np.uint64, tuple[int, int]]:
    odd = view.data.view(np.uint32).astype(np.uint64) * np.uint64(2) + np.uint64(1)
    return sparse.csr_array((odd, view.indices, view.indptr), shape=view.shape)


def _mixed(values: Hashes) -> Hashes:
    """The finaliser of SplitMix64."""
    values = values + np.uint64(0x9E3779B97F4A7C15)
    values = (values ^ (values >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ (values >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return values ^ (values >> np.uint64(31))
