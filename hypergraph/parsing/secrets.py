"""Secrets in the query of a URL that the user gave. They are sent where they were found, and kept nowhere."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any
from urllib.parse import quote, unquote

from hypergraph.model.outline import Outline
from hypergraph.model.records import Address, Dated, Link, Page, Record, Redirect, Skip, Unchanged
from hypergraph.parsing.urls import add_link, address_of
from hypergraph.parsing.words import count_tokens, words_of

_NAME = re.compile(
    r".*(?:token|secret|passw(?:or)?d|passcode|credentials?|signature|api[-_]?key|access[-_]?key(?:id)?)"
    r"|(?:.*[-_.])?(?:auth|authorization|key|jwt|sig|pass|pwd?|bypass)|(?:auth|rl|private|license)key",
    re.IGNORECASE,
)
_RANDOM = re.compile(r"(?=.*\d)(?=.*[A-Za-z])(?:[\w.%=+/-]*[^\W_]{16}[\w.%=+/-]*)")  # as no word or slug is
_DISTINCTIVE = 8  # characters, from which a value is taken for the secret wherever it stands
_HIDDEN = "hidden"


class Secrets:
    """A parameter is secret by its name or, in a URL that was `typed` and not listed, also by a random-looking value.

    One that tells two of the URLs apart is no secret, whatever it is called.
    """

    def __init__(self, urls: Iterable[str] = (), *, typed: bool = True) -> None:
        values: defaultdict[tuple[str, str], set[str]] = defaultdict(set)  # by the place and the parameter's name
        for url in urls:
            place, _, query = url.partition("#")[0].partition("?")
            for name, _, value in (pair.partition("=") for pair in query.split("&")):
                is_random = typed and not name.lower().endswith("id") and _RANDOM.fullmatch(value)
                if value and (is_random or _NAME.fullmatch(name)):
                    values[place, name].add(value)
        self._pairs = {
            (name, unquote(value)) for (_, name), found in values.items() if len(found) == 1 for value in found
        }
        spellings = {
            spelling
            for _, value in self._pairs
            if len(value) >= _DISTINCTIVE
            for spelling in (value, quote(value, safe=""), quote(quote(value, safe=""), safe=""))
        }
        # A list may have a secret for each of its URLs, and one page can hardly show another's.
        self._values = sorted(spellings, key=len, reverse=True) if typed else []

    def __bool__(self) -> bool:
        return bool(self._pairs)

    def url(self, url: str) -> str:
        place, _, query = url.partition("?")
        pairs = query.split("&")
        kept = [pair for pair in pairs if (pair.partition("=")[0], unquote(pair.partition("=")[2])) not in self._pairs]
        if len(kept) < len(pairs):
            url = f"{place}?{'&'.join(kept)}" if kept else place
        return self.text(url)

    def text(self, text: str) -> str:
        for value in self._values:
            text = text.replace(value, _HIDDEN)
        return text

    def address(self, address: Address) -> Address:
        url = self.url(address.url) if self._pairs else address.url
        return address if url == address.url else address_of(url)

    def to_fetch(self, address: Address) -> Address:
        """The URL with its secrets, under the key that it has without them."""
        return Address(self.address(address).key, address.url) if self._pairs else address

    def record(self, record: Record) -> Record:
        if not self._pairs:
            return record
        match record:
            case Page():
                return self._page(record)
            case Redirect():
                return replace(record, address=self.address(record.address), target=self.address(record.target))
            case Unchanged() | Dated():
                return replace(record, address=self.address(record.address))
            case Skip():
                return replace(record, url=self.url(record.url), reason=self.url(record.reason))
        return record

    def _page(self, page: Page) -> Page:
        address = self.address(page.address)
        links: dict[str, Link] = {}
        keys = {}  # of the targets without their secrets, by their keys with them
        for key, (url, count, in_content, nofollow) in page.links.items():
            keys[key] = (target := self.address(Address(key, url))).key
            add_link(links, target, count, in_content, nofollow)
        links.pop(address.key, None)
        canonical = page.canonical and self.address(page.canonical)
        title, text = self.text(page.title), self.text(page.text)
        hidden: dict[str, Any] = {
            name: self.text(value) for name, value in asdict(page.metadata).items() if isinstance(value, str)
        }
        is_shown = not page.outline and (title, text) != (page.title, page.text)
        return replace(
            page,
            address=address,
            links=links,
            canonical=canonical if canonical and canonical.key != address.key else None,
            title=title,
            text=text,
            outline=page.outline and self._outline(page.outline, keys),
            metadata=replace(page.metadata, **hidden),
            words=words_of(count_tokens(title, text), page.metadata.language) if is_shown else page.words,
        )

    def _outline(self, packed: bytes, keys: dict[str, str]) -> bytes:
        outline = Outline.unpacked(packed)
        outline.extracted = outline.extracted and self.text(outline.extracted)
        for line in outline.lines:
            line.text, line.links = self.text(line.text), [keys[key] for key in line.links if key in keys]
            line.linked = line.linked if line.links else 0
        return outline.packed()
