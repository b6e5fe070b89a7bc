"""The one writer that every source shares. A batch is one transaction, so a page is stored whole or not at all."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from hypergraph.graph.changes import Changes, NewAlias
from hypergraph.graph.database import Database
from hypergraph.model.options import Extractor
from hypergraph.model.records import (
    Address,
    Backlink,
    Dated,
    Page,
    Record,
    Redirect,
    Removal,
    Skip,
    Unchanged,
    WordCounts,
)
from hypergraph.parsing.urls import skipped_address

_LIKE_ITS_CANONICAL = 0.5  # the share of words that two pages have in common


@dataclass(frozen=True)
class Writer:
    """Whoever uses it holds the collection's lock."""

    database: Database
    collection: int
    visit: str  # names this command on the memberships that it touches
    extractor: Extractor

    def write(self, records: Sequence[Record]) -> Counter[str]:
        """Store a batch, but for its words, and count its pages as added, changed, unchanged or removed."""
        return self._changing(lambda changes: self._write(changes, records))

    def delete_skips(self, prefix: str = "") -> None:
        self._changing(lambda changes: changes.delete_skips(prefix))

    def delete_backlinks(self) -> None:
        self._changing(Changes.delete_backlinks)

    def settle_canonicals(self) -> int:
        """Fold pages into their canonical copies, and return how many went. Their templates must be out."""
        return self._changing(_settle_canonicals)

    def _changing[T](self, work: Callable[[Changes], T]) -> T:
        return self.database.writing(lambda transaction: work(Changes(transaction, self.collection)))

    def _write(self, changes: Changes, records: Sequence[Record]) -> Counter[str]:
        latest, skips = _latest_records(_without_outdated_redirects(changes, records))
        stored = changes.digests([record.address.key for record in latest if not isinstance(record, Unchanged)])
        changes.delete_aliases([key for key, before in stored.items() if before.aliased])

        outcomes = Counter(unchanged=len(latest) - len(stored))
        fresh = []
        for page in (record for record in latest if isinstance(record, Page)):
            before = stored[page.address.key]
            if before.digest == page.digest:
                outcomes["unchanged"] += 1
            else:
                outcomes["changed" if before.digest else "added"] += 1
            if before.digest != page.digest or before.aliased:
                fresh.append(page)
        changes.replace_pages(fresh)

        members = [record for record in latest if isinstance(record, Page | Unchanged)]
        changes.add_members(members, self.visit, self.extractor)
        changes.add_aliases(
            [NewAlias(*record.address, *record.target) for record in latest if isinstance(record, Redirect)]
        )
        outcomes["removed"] = changes.delete_pages(
            [record.address.key for record in latest if isinstance(record, Removal)]
        )
        changes.add_skips(skips)
        changes.add_backlinks([record for record in records if isinstance(record, Backlink)])
        changes.add_dates([record for record in records if isinstance(record, Dated)])
        return outcomes


def _latest_records(
    records: Sequence[Record],
) -> tuple[list[Page | Unchanged | Redirect | Removal], dict[Address, Skip]]:
    """The last record for each address, and the skips that no later record overrode."""
    latest: dict[str, Page | Unchanged | Redirect | Removal] = {}
    skips: dict[str, tuple[Address, Skip]] = {}
    for record in records:
        if isinstance(record, Skip):
            if address := skipped_address(record):
                skips[address.key] = address, record
                if record.gone:
                    latest[address.key] = Removal(address)
        elif isinstance(record, Page | Unchanged | Redirect | Removal):
            latest[record.address.key] = record
            skips.pop(record.address.key, None)
    return list(latest.values()), dict(skips.values())


def _without_outdated_redirects(changes: Changes, records: Sequence[Record]) -> Sequence[Record]:
    """An archive's redirect may be to a login page of long ago, so it never replaces a page."""
    archived = [record.address.key for record in records if isinstance(record, Redirect) and record.archived]
    if not archived:
        return records
    pages = {key for key, stored in changes.digests(archived).items() if stored.digest}
    pages |= {record.address.key for record in records if isinstance(record, Page)}
    return [r for r in records if not (isinstance(r, Redirect) and r.archived and r.address.key in pages)]


def _settle_canonicals(changes: Changes) -> int:
    """Sites often name one canonical URL for pages that differ, so a page is folded only into one that is like it.

    A canonical URL that holds no page becomes an alias of the one page that names it.
    """
    claims = changes.canonical_claims()
    claimants = Counter(claim.target for claim in claims)
    folds, aliases = [], []
    for claim in claims:
        if claim.same_text or (claim.texts and _jaccard(*(text.words for text in claim.texts)) >= _LIKE_ITS_CANONICAL):
            folds.append(NewAlias(claim.key, claim.url, claim.target, claim.target_url, claim.digest))
        elif claim.vacant and claimants[claim.target] == 1:
            aliases.append(NewAlias(claim.target, claim.target_url, claim.key, claim.url))
    changes.add_aliases(aliases + folds)
    return len(folds)


def _jaccard(first: WordCounts, second: WordCounts) -> float:
    return len({*first.words} & {*second.words}) / max(len({*first.words, *second.words}), 1)
