"""An order of pages and features that depends only on the graph, so that storage order and URLs change nothing."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from hypergraph.clustering.views import Counts, Flags, Ints, Matrix, membership, scale_rows, with_data

Hashes = NDArray[np.uint64]
_ROUNDS = 2


@dataclass(frozen=True)
class Distinct:
    """The distinct pages in canonical order. `rows` gives each original page's row here, or -1 if it was left out."""

    counts: Counts
    rows: Ints
    words: Ints  # the original column of each word


def distinct_pages(counts: Counts, wanted: Flags, copies: Ints) -> Distinct:
    """Keep the `wanted` pages, and merge those that share a number in `copies`."""
    page_hashes, column_hashes = _hashes(counts)
    order = np.argsort(page_hashes, kind="stable")
    groups = copies[order[wanted[order]]]
    _, first, group = np.unique(groups, return_index=True, return_inverse=True)
    rows = np.full(counts.size, -1)
    rows[order[wanted[order]]] = np.argsort(np.argsort(first))[group]
    merge = membership(rows + 1, len(first) + 1)[1:]

    def merged(view: Matrix, hashes: Hashes) -> tuple[Matrix, Ints]:
        mean = scale_rows(merge @ view, 1 / np.diff(merge.indptr)).tocsc()
        used = np.flatnonzero(np.diff(mean.indptr))
        columns = used[np.argsort(hashes[used], kind="stable")]
        return mean[:, columns].tocsr(), columns

    links = (merge @ counts.links @ merge.T).tocoo()
    links.data[links.row == links.col] = 0
    links.eliminate_zeros()
    (words, columns), (out_links, _), (in_links, _) = map(merged, counts.views, column_hashes)
    return Distinct(Counts(words, out_links, in_links, links.tocsr().sorted_indices()), rows, columns)


def identical_rows(counts: Counts) -> Ints:
    """A number for each page, shared by those that are the same in every view."""
    hashes = np.zeros(counts.size, np.uint64)
    for view in counts.views:
        hashes = _mixed(hashes + _entry_hashes(view) @ _mixed(np.arange(view.shape[1], dtype=np.uint64)))
    return np.unique(hashes, return_inverse=True)[1]


def without_views(counts: Counts, keep: Flags) -> Counts:
    """Blank the views that have no weight, so that no stage can use them."""
    names = ("words", "out_links", "in_links")
    blank = {name: view[:, :0] for name, view, kept in zip(names, counts.views, keep, strict=True) if not kept}
    if not keep[1:].any():
        blank["links"] = type(counts.links)(counts.links.shape, dtype=np.float32)
    return replace(counts, **blank)


def _hashes(counts: Counts) -> tuple[Hashes, list[Hashes]]:
    """Colour refinement: a page is known by its features, and a feature by its pages. Sums wrap, so order is lost."""
    views = [_entry_hashes(view) for view in counts.views]
    links = _entry_hashes(counts.links)
    pages = np.ones(counts.size, np.uint64)
    for _ in range(_ROUNDS):
        columns = [_mixed(view.T @ pages) for view in views]
        for part in (
            *(view @ hashes for view, hashes in zip(views, columns, strict=True)),
            links @ pages,
            links.T @ pages,
        ):
            pages = _mixed(pages + part)
    return pages, [_mixed(view.T @ pages) for view in views]


def _entry_hashes(view: Matrix) -> Matrix:
    return with_data(view, view.data.view(np.uint32).astype(np.uint64) * np.uint64(2) + np.uint64(1))


def _mixed(values: Hashes) -> Hashes:
    """The finaliser of SplitMix64."""
    values = values + np.uint64(0x9E3779B97F4A7C15)
    values = (values ^ (values >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ (values >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return values ^ (values >> np.uint64(31))
