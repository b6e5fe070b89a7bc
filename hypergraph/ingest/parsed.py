"""The records of an import's files. They wait on disk, so that the server can start while they are parsed."""

from collections.abc import Iterator

from hypergraph.ingest.spool import Spool
from hypergraph.model.outline import OutlinedPage
from hypergraph.model.records import Page, Record, Redirect, Removal, Skip
from hypergraph.parsing.urls import skipped_address

_CHARACTERS_TO_A_WORD = 20  # of a text, to each different one


class Parsed:
    def __init__(self) -> None:
        self.pages = 0
        self.relationships = 0  # about as many as they will make
        self.outlined: dict[str, OutlinedPage] = {}  # by key, unless a later record replaces them
        self._records: Spool[Record] = Spool()

    def close(self) -> None:
        self._records.close()

    def __iter__(self) -> Iterator[Record]:
        return iter(self._records)

    def add(self, record: Record) -> None:
        self._records.put(record)
        self.outlined.pop(key_of(record), None)
        if isinstance(record, Page):
            self.pages += 1
            words = len(record.words.counts) or len(record.text) // _CHARACTERS_TO_A_WORD
            self.relationships += len(record.links) + words
            if record.outline:
                self.outlined[record.address.key] = record.outlined()


def key_of(record: Record) -> str:
    """Of the page that it may add, replace or remove. Empty if there is none."""
    if isinstance(record, Skip):
        address = skipped_address(record)
        return address.key if address and record.gone else ""
    return record.address.key if isinstance(record, Page | Redirect | Removal) else ""
