"""Writing the words of pages that are already stored."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from more_itertools import chunked
from msgspec import Struct
from numpy.typing import NDArray

from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.model.counted import Uses
from hypergraph.model.records import WordCounts
from hypergraph.parsing.words import count_tokens, words_of

_PAGES = 200  # read or cleared in a transaction
_USES = 20_000  # written in a transaction
_MARKS = 5_000  # pages, in a transaction

type Write = Callable[[int], None]
"""One transaction, in the lane that it is given."""


class Text(Struct):
    key: str
    title: str
    text: str
    language: str

    @property
    def words(self) -> WordCounts:
        return words_of(count_tokens(self.title, self.text), self.language)


def pending(database: Database, collection: Collection) -> list[str]:
    return database.values(str, "words/pending", collection=collection.id)


def texts(database: Database, collection: Collection, keys: list[str]) -> Iterator[Text]:
    for batch in chunked(keys, _PAGES):
        yield from database.rows(Text, "words/texts", collection=collection.id, keys=batch)


def delete(database: Database, collection: Collection, keys: list[str]) -> None:
    for batch in chunked(keys, _PAGES):
        database.execute("words/delete", collection=collection.id, keys=batch)


def writes(
    database: Database, collection: Collection, keys: list[str], words: list[tuple[str, str]], uses: Uses
) -> list[Write]:
    """Together they give the pages with `keys` their `words`, each a text and its stem. They may run side by side."""
    by_word = np.argsort(uses.words, kind="stable")
    in_order = uses.words[by_word]
    # All uses of a word are in one transaction, so that no two create it.
    parts = np.split(by_word, np.searchsorted(in_order, in_order[_USES::_USES])) if len(by_word) else []

    def write(part: NDArray[np.intp], lane: int) -> None:
        used, starts = np.unique(uses.words[part], return_index=True)
        pages, positions = np.unique(uses.pages[part], return_inverse=True)
        parameters = {
            "keys": [keys[page] for page in pages.tolist()],
            "texts": [words[word][0] for word in used.tolist()],
            "stems": [words[word][1] for word in used.tolist()],
            "starts": [*starts.tolist(), len(part)],
            "pages": positions.tolist(),
            "counts": uses.counts[part].tolist(),
        }
        database.writing(
            lambda transaction: transaction.execute("words/write", collection=collection.id, **parameters), lane
        )

    return [partial(write, part) for part in parts]


def mark_written(database: Database, collection: Collection, keys: list[str]) -> None:
    for batch in chunked(keys, _MARKS):
        database.execute("words/written", collection=collection.id, keys=batch)


def finish(database: Database, collection: Collection) -> None:
    database.execute("collections/finish", name=collection.name)
