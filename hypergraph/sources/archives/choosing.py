"""Of all the captures of a page, in whichever archives and in whatever order, the newest whole one."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain

from hypergraph.model.dates import iso_date
from hypergraph.model.records import Address, Document, Listing, Record, Redirect, Skip, Unchanged
from hypergraph.parsing.urls import address_of
from hypergraph.sources.archives.captures import PARTIAL, Archive, Capture, Revisit


class BestCaptures:
    """`stored` says, by key, when the pages that the collection has from archives were captured."""

    def __init__(self, archives: Sequence[Archive], stored: Mapping[str, str]) -> None:
        self._archives = archives
        self._best = dict(stored)
        self._unseen = set(stored)
        self._by_digest: dict[str | None, Address] = {}

    def __iter__(self) -> Iterator[Document | Record]:
        revisits = []
        for item in chain.from_iterable(self._archives):
            if isinstance(item, Capture):
                yield from self._if_better(item)
            elif isinstance(item, Revisit):
                revisits.append(item)
            else:
                yield item
        for revisit in revisits:  # its original may stand after it
            yield from self._revisited(revisit)

    def _if_better(self, capture: Capture) -> Iterator[Document | Record]:
        key, time = capture.address.key, capture.document.listing.captured or ""
        if capture.digest:
            self._by_digest.setdefault(capture.digest, capture.address)
        if time < self._best.get(key, ""):
            yield from self._kept(capture.address, "an older or less whole capture of a page")
        else:
            self._best[key] = time
            self._unseen.discard(key)
            yield capture.document

    def _revisited(self, revisit: Revisit) -> Iterator[Record]:
        original = self._by_digest.get(revisit.digest)
        with suppress(ValueError):
            original = original or address_of(revisit.original_url)
        if revisit.address.key in self._best:
            yield from self._kept(revisit.address, "a revisit of a page that the collection has")
        elif original and original.key in self._best:
            yield Redirect(revisit.address, original, archived=True)
        else:
            yield Skip(revisit.address.url, "a revisit whose original is not in these archives")

    def _kept(self, address: Address, reason: str) -> Iterator[Record]:
        yield Skip("", reason)
        if address.key in self._unseen:
            self._unseen.remove(address.key)
            yield Unchanged(address, Listing(fetched=iso_date(self._best[address.key].removeprefix(PARTIAL)) or None))
