"""The one writer that every source shares. A batch is one transaction, so a page is stored whole or not at all."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from hypergraph.graph.database import Database, Row, Transaction
from hypergraph.model.options import Extractor
from hypergraph.model.records import Address, Backlink, Page, Record, Redirect, Removal, Skip, Unchanged
from hypergraph.parsing.urls import skipped_address

_LIKE_ITS_CANONICAL = 0.5  # the share of words that two pages have in common

Run = Callable[..., list[Row]]  # runs a query on the writer's collection


@dataclass(frozen=True)
class Writer:
    """Whoever uses it holds the collection's lock."""

    database: Database
    collection: int
    visit: str  # names this command on the memberships that it touches
    extractor: Extractor

    def write(self, records: Sequence[Record]) -> Counter[str]:
        """Store a batch, but for its words, and count its pages as added, changed, unchanged or removed."""
        return self.database.writing(lambda run: self._write(self._scoped(run), records))

    def forget_skips(self, prefix: str = "") -> None:
        self.database.write("ingest/forget_skips", collection=self.collection, prefix=prefix)

    def forget_backlinks(self) -> None:
        self.database.write("ingest/forget_backlinks", collection=self.collection)

    def settle_canonicals(self) -> int:
        """Fold pages into their canonical copies, and return how many went. Their words must have been written.

        Sites often name one canonical URL for pages that differ, so a page is folded only into one that is like it.
        A canonical URL that holds no page becomes an alias of the one page that names it.
        """

        def settle(run: Run) -> int:
            claims = run("ingest/canonicals")
            claimants = Counter(claim["target"] for claim in claims)
            folds, aliases = [], []
            for claim in claims:
                page, target = Address(claim["key"], claim["url"]), Address(claim["target"], claim["targetUrl"])
                if claim["words"] and (claim["sameText"] or _overlap(*claim["words"]) >= _LIKE_ITS_CANONICAL):
                    folds.append(_alias_row(page, target, claim["digest"]))
                elif claim["vacant"] and claimants[target.key] == 1:
                    aliases.append(_alias_row(target, page))
            _alias(run, aliases + folds)
            return len(folds)

        return self.database.writing(lambda run: settle(self._scoped(run)))

    def _scoped(self, run: Transaction) -> Run:
        return partial(run, collection=self.collection)

    def _write(self, run: Run, records: Sequence[Record]) -> Counter[str]:
        latest: dict[str, Page | Unchanged | Redirect | Removal] = {}
        skips: dict[str, Row] = {}
        for record in _without_outdated_redirects(run, records):
            if isinstance(record, Skip):
                if address := skipped_address(record):
                    skips[address.key] = {**address._asdict(), "reason": record.reason, "status": record.status}
                    if record.gone:
                        latest[address.key] = Removal(address)
            elif not isinstance(record, Backlink):
                latest[record.address.key] = record
                skips.pop(record.address.key, None)

        restated = [key for key, record in latest.items() if not isinstance(record, Unchanged)]
        stored = {row["key"]: row for row in run("ingest/digests", keys=restated)}
        if aliased := [key for key, row in stored.items() if row["aliased"]]:
            run("ingest/unalias", keys=aliased)
        outcomes = _write_pages(run, [record for record in latest.values() if isinstance(record, Page)], stored)
        outcomes["unchanged"] += len(latest) - len(restated)
        members = [_member_row(record) for record in latest.values() if isinstance(record, Page | Unchanged)]
        run("ingest/join", rows=members, visit=self.visit, extractor=self.extractor)
        _alias(run, [_alias_row(r.address, r.target) for r in latest.values() if isinstance(r, Redirect)])
        outcomes["removed"] = _remove(run, [key for key, record in latest.items() if isinstance(record, Removal)])
        if skips:
            run("ingest/skips", rows=list(skips.values()))
        if backlinks := [_backlink_row(record) for record in records if isinstance(record, Backlink)]:
            run("ingest/backlinks", rows=backlinks)
        return outcomes


def _without_outdated_redirects(run: Run, records: Sequence[Record]) -> Sequence[Record]:
    """An archive's redirect may be to a login page of long ago, so it never replaces a page."""
    archived = [record for record in records if isinstance(record, Redirect) and record.archived]
    if not archived:
        return records
    stored = run("ingest/digests", keys=[redirect.address.key for redirect in archived])
    pages = {row["key"] for row in stored if row["digest"]} | {r.address.key for r in records if isinstance(r, Page)}
    return [r for r in records if not (isinstance(r, Redirect) and r.archived and r.address.key in pages)]


def _write_pages(run: Run, pages: list[Page], stored: dict[str, Row]) -> Counter[str]:
    outcomes: Counter[str] = Counter()
    fresh = []
    for page in pages:
        before = stored[page.address.key]
        outcome = "unchanged" if before["digest"] == page.digest else "changed" if before["digest"] else "added"
        outcomes[outcome] += 1
        if outcome != "unchanged" or before["aliased"]:
            fresh.append(page)
    if fresh:
        run("ingest/unlink", keys=[page.address.key for page in fresh])  # a page without content can have links too
        run("ingest/pages", pages=[_page_row(page) for page in fresh])
        _write_links(run, fresh)
    return outcomes


def _write_links(run: Run, pages: list[Page]) -> None:
    urls = {key: link[0] for page in pages for key, link in page.links.items()}
    aliases = {row["alias"]: row["key"] for row in run("ingest/targets", keys=list(urls), urls=list(urls.values()))}
    positions = {key: position for position, key in enumerate(urls)}
    rows = [
        {
            "key": page.address.key,
            "targets": [positions[key] for key in page.links],
            "counts": [times for _, times, _, _ in page.links.values()],
            "content": [in_content for _, _, in_content, _ in page.links.values()],
            "nofollow": [nofollow or None for _, _, _, nofollow in page.links.values()],
        }
        for page in pages
    ]
    via = [key if key in aliases else None for key in urls]
    run("ingest/links", targets=[aliases.get(key, key) for key in urls], via=via, rows=rows)


def _alias(run: Run, rows: list[Row]) -> None:
    if rows:
        _remove(run, [row["key"] for row in run("ingest/alias", rows=rows)])


def _remove(run: Run, keys: list[str]) -> int:
    """Returns how many of them had content."""
    if not keys:
        return 0
    run("words/clear", keys=keys)
    run("ingest/unlink", keys=keys)
    return int(run("ingest/remove", keys=keys)[0]["removed"])


def _page_row(page: Page) -> dict[str, Any]:
    return {
        **page.address._asdict(),
        "title": page.title,
        "text": page.text,
        "description": page.description or None,
        "keywords": page.keywords or None,
        "language": page.language,
        "noindex": page.noindex or None,
        "canonical": page.canonical and page.canonical.url,
        "canonicalKey": page.canonical and page.canonical.key,
        "digest": page.digest,
        "textDigest": page.text_digest,
    }


def _member_row(record: Page | Unchanged) -> dict[str, Any]:
    listing = record.listing
    return {
        "key": record.address.key,
        "label": listing.label,
        "rank": listing.rank,
        "fetched": isinstance(record, Page),
        "etag": listing.etag,
        "modified": listing.modified,
        "folder": listing.folder,
    }


def _alias_row(alias: Address, target: Address, digest: str | None = None) -> dict[str, Any]:
    return {**alias._asdict(), "target": target.key, "targetUrl": target.url, "digest": digest}


def _backlink_row(link: Backlink) -> dict[str, Any]:
    facts = {"title": link.title, "target": link.target.key, "count": link.count, "inContent": link.in_content}
    return link.source._asdict() | facts


def _overlap(first: list[str], second: list[str]) -> float:
    return len(set(first) & set(second)) / max(len({*first, *second}), 1)
