"""The three views of a set of pages, derived in Cypher and delivered as sparse matrices."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import chain

import numpy as np
from scipy import sparse

from hypergraph.clustering.views import Counts, Flags, Ints, Matrix
from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database, Transaction
from hypergraph.graph.runs import SetAside
from hypergraph.model.results import PageRef


@dataclass(frozen=True)
class StoredPage:
    key: str
    url: str
    title: str
    label: str | None
    rank: int | None
    language: str
    text_digest: str | None

    def set_aside(self, reason: str) -> SetAside:
        return SetAside(self.key, self.url, self.title, reason)


@dataclass(frozen=True)
class Vocabulary:
    """The columns of the word view. Each stem is shown as its most frequent form."""

    stems: list[str]
    words: list[str]


@dataclass(frozen=True)
class Neighbourhood:
    """A link view, and the pages that its columns stand for."""

    keys: list[str]
    pages: list[PageRef]
    counts: Matrix
    content: Matrix  # the same without the links that are only in navigation
    rows: Ints  # for each column, that page's row, or -1 if it is outside the set
    gone: Flags  # for each column, whether that page was not found


@dataclass(frozen=True)
class Features:
    pages: list[StoredPage]
    vocabulary: Vocabulary
    targets: Neighbourhood
    sources: Neighbourhood
    counts: Counts


def collection_pages(database: Database, collection: str) -> list[StoredPage]:
    return [StoredPage(**row) for row in database.read("features/pages", name=collection)]


def read_features(
    database: Database,
    collection: Collection,
    pages: Sequence[StoredPage],
    *,
    ignored: Iterable[str] = (),
    outside_links: bool = True,
    links_from: Sequence[Collection] = (),
) -> Features:
    """`ignored` are stems to leave out. Without `outside_links`, only links from among `pages` count as in-links.

    The pages of the collections `links_from` give in-links too.
    """
    keys = [page.key for page in pages]
    others = [other.id for other in links_from]
    view = partial(_neighbourhood, collection=collection.id, keys=keys, others=others)

    with ThreadPoolExecutor() as pool:  # the server derives one view while another is unpacked here
        reading = [
            pool.submit(database.reading, partial(view, query=query, outside=outside))
            for query, outside in (("features/out_links", True), ("features/in_links", outside_links))
        ]
        vocabulary, words = database.reading(
            partial(_words, collection=collection.id, keys=keys, ignored=sorted(ignored))
        )
        targets, sources = (view.result() for view in reading)
    counts = Counts(words, targets.counts, sources.counts, among(targets.counts, targets.rows))
    return Features(list(pages), vocabulary, targets, sources, counts)


def texts_of(database: Database, collection: Collection, keys: list[str], characters: int) -> list[dict[str, str]]:
    """The `title`, the beginning of the `text`, and the META `keywords` and `description` of each page."""
    return database.read("features/texts", collection=collection.id, keys=keys, characters=characters)


def _words(run: Transaction, collection: int, keys: list[str], ignored: list[str]) -> tuple[Vocabulary, Matrix]:
    forms: list[tuple[str, str]] = []
    blocks = []
    for row in run.stream("features/words", collection=collection, keys=keys, ignored=ignored):
        found = [(stem, form) for stem, its_forms in row["entries"] for form in its_forms]
        forms += [(stem, form[0]) for stem, form in found]
        blocks.append(_columns([form[1] for _, form in found], [form[2] for _, form in found], len(keys)))
    by_form = _joined(blocks, len(keys))
    totals = by_form.sum(axis=0).tolist()
    shown: dict[str, str] = {}
    for _, (stem, word) in sorted(zip((-total for total in totals), forms, strict=True)):
        shown.setdefault(stem, word)
    stems = sorted(shown, key=lambda stem: (shown[stem], stem))
    column = {stem: position for position, stem in enumerate(stems)}
    fold = sparse.csr_array(
        (np.ones(len(forms), np.float32), [column[stem] for stem, _ in forms], np.arange(len(forms) + 1)),
        shape=(len(forms), len(stems)),
    )
    return Vocabulary(stems, [shown[stem] for stem in stems]), by_form.tocsr() @ fold


def _neighbourhood(
    run: Transaction, query: str, collection: int, keys: list[str], others: list[int], *, outside: bool
) -> Neighbourhood:
    row_of = {key: row for row, key in enumerate(keys)}
    named: list[tuple[str, PageRef]] = []
    counts, content, gone = [], [], []
    for row in run.stream(query, collection=collection, keys=keys, others=others):
        entries = [entry for entry in row["entries"] if outside or entry[0] in row_of]
        named += [(key, PageRef(url, title or "")) for key, url, title, *_ in entries]
        gone += [entry[6] in (404, 410) for entry in entries]
        pages = [entry[3] for entry in entries]
        counts.append(_columns(pages, [entry[4] for entry in entries], len(keys)))
        content.append(_columns(pages, [entry[5] for entry in entries], len(keys)))
    order = sorted(range(len(named)), key=lambda column: named[column][1].url)
    every, in_content = (_joined(blocks, len(keys))[:, order].tocsr() for blocks in (counts, content))
    return Neighbourhood(
        keys=[named[column][0] for column in order],
        pages=[named[column][1] for column in order],
        counts=every,
        content=every.multiply(in_content > 0).tocsr(),
        rows=np.array([row_of.get(named[column][0], -1) for column in order], dtype=np.intp),
        gone=np.array(gone, dtype=bool)[order],
    )


def among(out_links: Matrix, rows_of_columns: Ints) -> Matrix:
    """The links among the pages. With its self-loop, no page that another of them links to is ever pruned."""
    links, size = out_links.tocoo(), out_links.shape[0]
    to = rows_of_columns[links.col]
    keep = (to >= 0) & (to != links.row)
    return sparse.csr_array((links.data[keep], (links.row[keep], to[keep])), shape=(size, size))


def _columns(rows: list[list[int]], values: list[list[int]], height: int) -> Matrix:
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    data = np.fromiter(chain.from_iterable(values), np.float32, starts[-1])
    indices = np.fromiter(chain.from_iterable(rows), np.int32, starts[-1])
    columns = sparse.csc_array((data, indices, starts), shape=(height, len(rows)))
    columns.sum_duplicates()  # a page may link to another under several aliases
    return columns


def _joined(blocks: list[Matrix], height: int) -> Matrix:
    return sparse.hstack(blocks, format="csc") if blocks else sparse.csc_array((height, 0), dtype=np.float32)
