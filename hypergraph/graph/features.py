"""The three views of a set of pages, derived in Cypher and delivered as sparse matrices."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain, count
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from scipy import sparse

from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database, Transaction
from hypergraph.model.counted import CountedPages, Uses
from hypergraph.model.features import Features, LinkView, WordView
from hypergraph.model.records import NOT_FOUND
from hypergraph.model.runs import PageRef
from hypergraph.model.stored import StoredPage
from hypergraph.model.views import Views
from hypergraph_cypher import load

_PIECE = 50_000  # pages, whose words are read together

type _Columns = sparse.csc_array[np.float32]


class _Word(NamedTuple):
    text: str
    stem: str
    rows: list[int]
    counts: list[int]


class _LinkColumn(NamedTuple):
    key: str
    url: str
    title: str | None
    status: int | None
    rows: list[int]
    counts: list[int]
    in_content: list[bool]


class _LinkPart(Struct):
    columns: list[_LinkColumn]


def read_features(
    database: Database,
    collection: Collection,
    pages: Sequence[StoredPage],
    *,
    ignored: Iterable[str] = (),
    listings: Container[str] = (),
    outside_links: bool = True,
    links_from: Sequence[Collection] = (),
    counted: CountedPages | None = None,
) -> Features:
    """`ignored` are stems to leave out. Without `outside_links`, only links from among `pages` count as in-links.

    The pages of the collections `links_from` give in-links too. `listings` are the keys of those that are such.
    `counted` has the words of all `pages`, if the graph does not yet.
    """
    keys = [page.key for page in pages]
    link_view = partial(
        _link_view, collection=collection.id, keys=keys, others=[other.id for other in links_from], listings=listings
    )
    with ThreadPoolExecutor() as pool:  # the server derives one view while another is unpacked here
        out_links = pool.submit(database.reading, partial(link_view, query="features/out_links", outside=True))
        in_links = pool.submit(database.reading, partial(link_view, query="features/in_links", outside=outside_links))
        uses, dictionary = (counted.uses(keys), counted.words) if counted else _stored_uses(database, collection, keys)
        words = WordView.of_uses(uses, dictionary, len(keys), ignored)
        return Features(list(pages), words, out_links.result(), in_links.result())


def unpruned_sizes(database: Database, collection: Collection) -> Views[int]:
    """The number of columns that each view would have without pruning."""
    (sizes,) = database.rows(dict[str, int], "features/unpruned", name=collection.name)
    return Views(**sizes)


def _stored_uses(database: Database, collection: Collection, keys: list[str]) -> tuple[Uses, list[tuple[str, str]]]:
    """And the text and stem of each word. They are read in pieces, as the server holds a whole answer in its memory."""
    numbers: defaultdict[tuple[str, str], int] = defaultdict(count().__next__)
    pieces = []
    for first in range(0, len(keys), _PIECE):
        some = keys[first : first + _PIECE]
        for part in database.values(list[_Word], "features/words", collection=collection.id, keys=some):
            its_numbers = np.array([numbers[word.text, word.stem] for word in part], np.int32)
            rows, counts = _flat([word.rows for word in part]), _flat([word.counts for word in part])
            pieces.append([rows + first, np.repeat(its_numbers, [len(word.rows) for word in part]), counts])
    return Uses(*np.hstack([np.zeros((3, 0), np.int32), *pieces])), list(numbers)


def _flat(lists: Sequence[Sequence[int]]) -> NDArray[np.int32]:
    return np.fromiter(chain.from_iterable(lists), np.int32, sum(map(len, lists)))


def _link_view(
    transaction: Transaction,
    query: str,
    collection: int,
    keys: list[str],
    others: list[int],
    *,
    listings: Container[str],
    outside: bool,
) -> LinkView:
    row_of = {key: row for row, key in enumerate(keys)}
    column_keys: list[str] = []
    pages: list[PageRef] = []
    gone: list[bool] = []
    count_blocks, content_blocks = [], []
    for part in transaction.stream(_LinkPart, load(query), {"collection": collection, "keys": keys, "others": others}):
        columns = [column for column in part.columns if outside or column.key in row_of]
        column_keys += [column.key for column in columns]
        pages += [PageRef(column.url, column.title or "") for column in columns]
        gone += [column.status in NOT_FOUND for column in columns]
        rows = [column.rows for column in columns]
        count_blocks.append(_columns(rows, [column.counts for column in columns], len(keys)))
        content_blocks.append(_columns(rows, [column.in_content for column in columns], len(keys)))
    order = np.array(sorted(range(len(pages)), key=lambda column: pages[column].url), np.intp)
    counts = _joined(count_blocks, len(keys))[:, order].tocsr()
    in_content = _joined(content_blocks, len(keys))[:, order].tocsr()
    return LinkView(
        counts=counts,
        content=counts.multiply(in_content > 0).tocsr(),
        keys=[column_keys[column] for column in order],
        pages=[pages[column] for column in order],
        rows=np.array([row_of.get(column_keys[column], -1) for column in order], np.intp),
        listings=np.array([column_keys[column] in listings for column in order], bool),
        gone=np.array(gone, bool)[order],
    )


def _columns(rows: Sequence[Sequence[int]], values: Sequence[Sequence[int]], height: int) -> _Columns:
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    columns = sparse.csc_array((_flat(values).astype(np.float32), _flat(rows), starts), shape=(height, len(rows)))
    columns.sum_duplicates()  # a page may link to another under several aliases
    return columns


def _joined(blocks: list[_Columns], height: int) -> _Columns:
    return sparse.hstack(blocks, format="csc") if blocks else sparse.csc_array((height, 0), dtype=np.float32)
