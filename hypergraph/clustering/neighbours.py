"""Close pairs of pages: each page's nearest neighbours, and the links that it seems to lack."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from hypergraph.clustering.views import (
    Floats,
    Ints,
    Matrix,
    Torus,
    frequency,
    inverse,
    scale_rows,
    top_entries,
    unit_rows,
    with_data,
    without_self_loops,
)

_BLOCK = 6_000  # pages; only those of one block are compared, so that the time grows with n and not its square
_CHUNK = 500
_COMMON = 2_000  # pages; pairing all that have a column takes the square of their number
_FEATURES = 60  # of each page and view: the common ones add little, and cost the most


@dataclass(frozen=True)
class Pairs:
    """Parallel arrays."""

    source: Ints
    target: Ints
    score: Floats


def nearest(torus: Torus, links: Matrix, order: Ints, count: int) -> Matrix:
    """(n, n): each page's `count` most similar pages, by the three views equally and by `links` between the two."""
    rows = sparse.hstack([unit_rows(top_entries(view, _FEATURES)) for view in torus.views], format="csr")
    linked = ((links + links.T) > 0).astype(np.float32)
    found = []
    for block, chunks in _blocks(order):
        columns = rows[block].T.tocsr()
        for chunk in chunks:
            scores = (rows[chunk] @ columns).toarray() + 0.2 * linked[chunk][:, block].toarray()
            found.append(_best(scores, chunk, block, count))
    pairs = _joined(found)
    return sparse.csr_array((pairs.score, (pairs.source, pairs.target)), shape=links.shape)


def missing_links(words: Matrix, titles: Matrix, content: Matrix, existing: Matrix, order: Ints, count: int) -> Pairs:
    """Each page's `count` best new links.

    A target scores by like words, by the neighbours that the two have in common, by linking to the page itself, and
    by having its title's words in the page. `titles` has each title's words in the columns of `words`.
    """
    rows = unit_rows(top_entries(words, _FEATURES))
    either = ((content + content.T) > 0).astype(np.float32).tocsr()
    through = scale_rows(
        either, inverse(np.sqrt(either.sum(axis=1)))
    )  # a neighbour that links to everything says little
    has_word = with_data(words, np.ones_like(words.data))
    title_shares = scale_rows(titles, inverse(titles.sum(axis=1)))
    found = []
    for block, chunks in _blocks(order):
        columns, onward, named, back = (
            m.tocsr() for m in (rows[block].T, through[:, block], title_shares[block].T, content[block].T)
        )
        for chunk in chunks:
            alike = (rows[chunk] @ columns).toarray()
            shared = (either[chunk] @ onward).toarray()
            scores = np.sqrt(alike + 0.02 * (shared > 0)) * (shared + 0.1)
            scores *= 1 + 15 * ((has_word[chunk] @ named).toarray() > 0.999)
            scores *= (1 + 2 * (back[chunk].toarray() > 0)) * (existing[chunk][:, block].toarray() == 0)
            found.append(_best(scores, chunk, block, count))
    return _joined(found)


def strongest_overlaps(view: Matrix, count: int) -> Pairs:
    """For each page, the `count` pages with which it has most columns of `view` in common, and how many.

    A column that very many pages have, such as a menu's target, adds to a pair's number but does not choose the pair.
    """
    present = with_data(view, np.ones_like(view.data))
    is_common = frequency(view) > _COMMON
    common, rare = present[:, is_common], present[:, ~is_common]
    columns = rare.T.tocsr()
    found = []
    for start in range(0, view.shape[0], _CHUNK):
        counts = without_self_loops(rare[start : start + _CHUNK] @ columns, np.arange(view.shape[0]) - start)
        top = top_entries(counts, count).tocoo()
        source = top.row + start
        found.append(Pairs(source, top.col, top.data + common[source].multiply(common[top.col]).sum(axis=1)))
    return _joined(found)


def _blocks(order: Ints) -> Iterator[tuple[Ints, list[Ints]]]:
    """`order` has like pages near each other."""
    for block in np.array_split(
        order, -(-len(order) // _BLOCK) if len(order) <= _BLOCK else -(-3 * len(order) // _BLOCK)
    ):
        yield block, np.array_split(block, -(-len(block) // _CHUNK))


def _best(scores: Floats, chunk: Ints, block: Ints, count: int) -> Pairs:
    scores[chunk[:, None] == block] = 0
    columns = np.argpartition(-scores, min(count, len(block)) - 1, axis=1)[:, :count]
    values = np.take_along_axis(scores, columns, axis=1)
    rows, places = np.nonzero(values > 0)
    return Pairs(chunk[rows], block[columns[rows, places]], values[rows, places])


def _joined(parts: list[Pairs]) -> Pairs:
    return Pairs(*(np.concatenate([getattr(part, name) for part in parts]) for name in ("source", "target", "score")))
