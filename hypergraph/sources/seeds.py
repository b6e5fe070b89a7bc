"""The URLs that a crawl starts from."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import ada_url

from hypergraph.errors import InputError
from hypergraph.model.crawling import CrawlOptions
from hypergraph.model.records import EXCLUDED, Address, Listing, Skip
from hypergraph.parsing.secrets import Secrets
from hypergraph.parsing.urls import address_of, is_web, without_credentials


@dataclass(frozen=True)
class Seeds:
    """URLs to fetch. `named` are those that the user gave, as opposed to a stranger, with their credentials."""

    follow: bool
    pages: list[tuple[Address, Listing]]
    named: list[str]
    skipped: list[Skip] = field(default_factory=list)
    secrets: Secrets = field(default_factory=Secrets)
    is_directory: bool = False

    @classmethod
    def typed(cls, urls: list[str]) -> Seeds:
        addresses = [seed_address(url) for url in urls]
        secrets = Secrets(address.url for address in addresses)
        return cls(True, [(address, Listing()) for address in addresses], urls, secrets=secrets)

    @classmethod
    def listed(cls, entries: Iterable[tuple[str, str | None]], options: CrawlOptions, *, is_directory: bool) -> Seeds:
        """From URLs with their labels. One that cannot be fetched is counted, and costs no other."""
        pages, urls, skipped = [], [], []
        for url, label in entries:
            try:
                address = seed_address(url)
            except InputError:
                skipped.append(Skip("", "not an http or https URL"))
                continue
            if options.patterns.admit(address.url):
                pages.append((address, Listing(label)))
                urls.append(url)
            else:
                skipped.append(Skip(address.url, EXCLUDED))
        if is_directory:
            return cls(options.follow_lists, pages, [], skipped, is_directory=True)
        everything = [address.url for address, _ in pages] + [skip.url for skip in skipped]
        return cls(options.follow_lists, pages, urls, skipped, Secrets(everything, typed=False))


def seed_address(url: str) -> Address:
    if is_web(url) and ada_url.check_url(url):
        try:
            return address_of(ada_url.normalize_url(url).partition("#")[0])
        except ValueError as error:
            raise InputError(f"That is a {error}.") from None
    shown = without_credentials(url).rpartition("@")[2].partition("?")[0][:200]
    raise InputError(f"{shown} is not a valid URL. One looks like https://example.org/docs/.")
