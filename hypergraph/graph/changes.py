"""The single steps by which a batch changes a collection. `writer.py` puts them together."""

from dataclasses import dataclass

from msgspec import Struct

from hypergraph.graph.database import Transaction
from hypergraph.graph.properties import NO_CONTENT, page_properties
from hypergraph.graph.words import Text
from hypergraph.model.options import Extractor
from hypergraph.model.records import Address, Backlink, Dated, Page, Skip, Unchanged


class Digest(Struct):
    """What is stored under a key."""

    key: str
    digest: str | None  # None if there is no content
    aliased: bool


class CanonicalClaim(Struct, rename="camel"):
    """A page that names another URL as canonical."""

    key: str
    url: str
    digest: str
    target: str  # that URL's key
    target_url: str
    vacant: bool  # no page or alias is stored there
    same_text: bool
    texts: tuple[Text, Text] | None  # of both pages, if there is another one there


class NewAlias(Struct, rename="camel"):
    key: str
    url: str
    target: str
    target_url: str
    digest: str | None = None  # of the page that it stands in for


class _AliasedTarget(Struct):
    alias: str
    page: str


@dataclass(frozen=True)
class Changes:
    """All in one transaction, and to the collection with that id."""

    transaction: Transaction
    collection: int

    def digests(self, keys: list[str]) -> dict[str, Digest]:
        rows = self.transaction.rows(Digest, "ingest/digests", collection=self.collection, keys=keys)
        return {row.key: row for row in rows}

    def canonical_claims(self) -> list[CanonicalClaim]:
        return self.transaction.rows(CanonicalClaim, "ingest/canonicals", collection=self.collection)

    def replace_pages(self, pages: list[Page]) -> None:
        """With their links. Their words are left pending."""
        if pages:
            unlinked = [page for page in pages if not page.is_linked]
            # A page without content can have links too.
            self._execute("ingest/delete_links", keys=[page.address.key for page in unlinked])
            self._execute("ingest/add_pages", pages=[page_properties(page) for page in pages])
            self._add_links(unlinked)

    def add_members(self, pages: list[Page | Unchanged], visit: str, extractor: Extractor) -> None:
        rows = [{"key": page.address.key, "parsed": isinstance(page, Page), **vars(page.listing)} for page in pages]
        self._execute("ingest/add_members", rows=rows, visit=visit, extractor=extractor)

    def add_aliases(self, aliases: list[NewAlias]) -> None:
        """Each takes the place of any page under its key."""
        if aliases:
            self.delete_pages(
                self.transaction.values(str, "ingest/add_aliases", collection=self.collection, rows=aliases)
            )

    def add_skips(self, skips: dict[Address, Skip]) -> None:
        rows = [{**address._asdict(), "reason": skip.reason, "status": skip.status} for address, skip in skips.items()]
        if rows:
            self._execute("ingest/add_skips", rows=rows)

    def add_backlinks(self, links: list[Backlink]) -> None:
        rows = [
            {
                **link.source._asdict(),
                "title": link.title,
                "target": link.target.key,
                "count": link.count,
                "inContent": link.in_content,
            }
            for link in links
        ]
        if rows:
            self._execute("ingest/add_backlinks", rows=rows)

    def add_dates(self, dates: list[Dated]) -> None:
        if dates:
            self._execute("ingest/add_dates", rows=[{"key": one.address.key, "date": one.date} for one in dates])

    def delete_pages(self, keys: list[str]) -> int:
        """Returns how many of them had content."""
        if not keys:
            return 0
        self._execute("words/delete", keys=keys)
        self._execute("ingest/delete_links", keys=keys)
        (count,) = self.transaction.values(
            int, "ingest/delete_pages", collection=self.collection, keys=keys, noContent=NO_CONTENT
        )
        return count

    def delete_aliases(self, keys: list[str]) -> None:
        if keys:
            self._execute("ingest/delete_aliases", keys=keys)

    def delete_skips(self, prefix: str) -> None:
        self._execute("ingest/delete_skips", prefix=prefix)

    def delete_backlinks(self) -> None:
        self._execute("ingest/delete_backlinks")

    def _add_links(self, pages: list[Page]) -> None:
        urls = {key: url for page in pages for key, (url, _, _, _) in page.links.items()}
        titles = {key: title for page in pages for key, title in page.link_titles.items()}
        targets = {"keys": list(urls), "urls": list(urls.values()), "titles": list(map(titles.get, urls))}
        aliased = self.transaction.rows(_AliasedTarget, "ingest/add_targets", collection=self.collection, **targets)
        aliases = {target.alias: target.page for target in aliased}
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
        self._execute("ingest/add_links", targets=[aliases.get(key, key) for key in urls], via=via, rows=rows)

    def _execute(self, query: str, **parameters: object) -> None:
        self.transaction.execute(query, collection=self.collection, **parameters)
