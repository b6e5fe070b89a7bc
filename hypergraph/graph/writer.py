"""The one writer that every source shares. A batch is one transaction, so a page is stored whole or not at all."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from hypergraph.graph.database import Database, Transaction
from hypergraph.parsing.urls import address_of
from hypergraph.records import Address, Backlink, Page, Record, Redirect, Skip, Unchanged

_DROP_BATCH = 200
_LIKE_ITS_CANONICAL = 0.5  # the share of words that two pages have in common


@dataclass(frozen=True)
class Writer:
    database: Database
    collection: str
    visit: str  # names this import or crawl on the memberships that it touches
    folder: str | None = None

    def write(self, records: Sequence[Record]) -> Counter[str]:
        """Store a batch, and count its pages as added, changed, unchanged or removed."""
        return self.database.writing(lambda run: self._write(run, records))

    def drop(self, keys: list[str]) -> int:
        """Take pages out of the collection, a batch at a time."""
        batches = (keys[start : start + _DROP_BATCH] for start in range(0, len(keys), _DROP_BATCH))
        return sum(self.database.writing(partial(self._remove, keys=batch)) for batch in batches)

    def settle_canonicals(self) -> int:
        """Fold pages into their canonical copies, and return how many went.

        Sites often name one canonical URL for pages that differ, so a page is folded only into one that is like it.
        A canonical URL that holds no page becomes an alias of the one page that names it.
        """

        def settle(run: Transaction) -> int:
            claims = run("ingest/canonicals", name=self.collection)
            claimants = Counter(claim["target"] for claim in claims)
            folds, aliases = [], []
            for claim in claims:
                page, target = Address(claim["key"], claim["url"]), Address(claim["target"], claim["targetUrl"])
                if claim["words"] and (claim["sameText"] or _overlap(*claim["words"]) >= _LIKE_ITS_CANONICAL):
                    folds.append(_alias_row(page, target, claim["digest"]))
                elif claim["vacant"] and claimants[target.key] == 1:
                    aliases.append(_alias_row(target, page))
            self._alias(run, aliases + folds)
            return len(folds)

        return self.database.writing(settle)

    def _write(self, run: Transaction, records: Sequence[Record]) -> Counter[str]:
        records = _without_outdated_redirects(run, records)
        latest = {record.address.key: record for record in records if isinstance(record, Page | Redirect | Unchanged)}
        skips = dict(_addressed(record for record in records if isinstance(record, Skip)))
        gone = [address.key for address, skip in skips.items() if skip.gone]
        restated = [key for key, record in latest.items() if not isinstance(record, Unchanged)]
        stored = {row["key"]: row for row in run("ingest/digests", keys=[*restated, *gone])}
        if aliased := [key for key, row in stored.items() if row["aliased"]]:
            run("ingest/unalias", keys=aliased)

        pages = [record for record in latest.values() if isinstance(record, Page)]
        outcomes: Counter[str] = Counter()
        fresh = []
        for page in pages:
            before = stored[page.address.key]
            outcome = "unchanged" if before["digest"] == page.digest else "changed" if before["digest"] else "added"
            outcomes[outcome] += 1
            if outcome != "unchanged" or before["aliased"]:
                fresh.append(page)
        if fresh:
            run("ingest/clear", keys=[page.address.key for page in fresh])  # a page without content can have links too
            run("ingest/pages", pages=[_page_row(page) for page in fresh])
            _write_words(run, fresh)
            _write_links(run, fresh)

        members = [_member_row(record) for record in latest.values() if not isinstance(record, Redirect)]
        outcomes["unchanged"] += len(members) - len(pages)
        run("ingest/join", name=self.collection, rows=members, visit=self.visit, folder=self.folder)
        self._alias(run, [_alias_row(r.address, r.target) for r in latest.values() if isinstance(r, Redirect)])
        outcomes["removed"] = self._remove(run, gone)
        if skips:
            rows = [
                {**address._asdict(), "reason": skip.reason, "status": skip.status} for address, skip in skips.items()
            ]
            run("ingest/skips", name=self.collection, rows=rows)
        if backlinks := [record for record in records if isinstance(record, Backlink)]:
            rows = [{**link.source._asdict(), "title": link.title, "target": link.target.key} for link in backlinks]
            run("ingest/backlinks", rows=rows)
        return outcomes

    def _alias(self, run: Transaction, rows: list[dict[str, Any]]) -> None:
        if rows:
            self._remove(run, [row["key"] for row in run("ingest/alias", rows=rows)])

    def _remove(self, run: Transaction, keys: list[str]) -> int:
        if not keys:
            return 0
        rows = run("ingest/leave", name=self.collection, keys=keys)
        unwanted = [row["key"] for row in rows if not row["kept"]]
        run("ingest/clear", keys=unwanted)
        run("ingest/forget", keys=unwanted)
        return sum(row["left"] for row in rows)


def _without_outdated_redirects(run: Transaction, records: Sequence[Record]) -> Sequence[Record]:
    """An archive's redirect may be to a login page of long ago, so it never replaces a page."""
    archived = [record for record in records if isinstance(record, Redirect) and record.archived]
    if not archived:
        return records
    stored = run("ingest/digests", keys=[redirect.address.key for redirect in archived])
    pages = {row["key"] for row in stored if row["digest"]} | {r.address.key for r in records if isinstance(r, Page)}
    return [r for r in records if not (isinstance(r, Redirect) and r.archived and r.address.key in pages)]


def word_key(text: str, stem: str) -> str:
    """One spelling may have a stem in each language. The query that creates words takes the two from this key."""
    return f"{text} {stem}"


def _write_words(run: Transaction, pages: list[Page]) -> None:
    positions: dict[tuple[str, str], int] = {}
    rows = [
        {
            "key": page.address.key,
            "words": [positions.setdefault(word, len(positions)) for word in zip(page.words, page.stems, strict=True)],
            "counts": page.counts,
        }
        for page in pages
    ]
    run("ingest/words", words=[word_key(*word) for word in positions], rows=rows)


def _write_links(run: Transaction, pages: list[Page]) -> None:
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
    }


def _alias_row(alias: Address, target: Address, digest: str | None = None) -> dict[str, Any]:
    return {**alias._asdict(), "target": target.key, "targetUrl": target.url, "digest": digest}


def _addressed(skips: Iterable[Skip]) -> Iterable[tuple[Address, Skip]]:
    for skip in skips:
        try:
            yield address_of(skip.url), skip
        except ValueError:
            continue  # it has no node to be recorded on, and is only counted


def _overlap(first: list[str], second: list[str]) -> float:
    return len(set(first) & set(second)) / max(len({*first, *second}), 1)
