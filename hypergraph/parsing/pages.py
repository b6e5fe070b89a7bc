"""The one parser that every source shares: a document in, a page out."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import astuple, replace

from hypergraph import limits
from hypergraph.errors import PageError
from hypergraph.model.options import Extractor
from hypergraph.model.records import Address, Content, Document, Link, Page, Record, Redirect, Skip
from hypergraph.parsing.formats import NOT_A_PAGE, format_for
from hypergraph.parsing.language import code_of, language_of
from hypergraph.parsing.urls import add_link, address_of, resolve, without_credentials
from hypergraph.parsing.words import count_tokens, words_of

_STUB_CHARACTERS = 1000  # a page with more text than this is worth reading, whatever it refreshes to
_DISTINCTIVE_TOKENS = 20  # shorter texts are the same by chance, so their titles must match too
_WALL_TITLE = re.compile(
    r"just a moment|one moment|please wait|checking (?:your|that|if)|verif(?:y|ying|ication)\b|\b(?:ro)?bot\b|captcha"
    r"|security check|access denied|attention required|maintenance|unavailable|back soon|\b(?:log|sign) ?in\b",
    re.IGNORECASE,
)


def parse_all(documents: Sequence[Document], extractor: Extractor) -> list[Record]:
    return [parse(document, extractor) for document in documents]


def parse(document: Document, extractor: Extractor = "auto") -> Page | Redirect | Skip:
    try:
        address = address_of(document.url)
    except ValueError:
        too_long = len(document.url) > limits.URL_BYTES // 12
        return Skip(without_credentials(document.url)[:200], "URL too long" if too_long else "malformed URL")
    try:
        content = _content(document, extractor)
    except PageError as error:
        return Skip(address.url, str(error))
    base = _follow(address.url, content.base, document.root) or address
    target = _follow(base.url, content.refresh, document.root)
    if target and target.key != address.key and len(content.text) < _STUB_CHARACTERS:
        return Redirect(address, target)
    return _page(address, base.url, document, content)


def _content(document: Document, extractor: Extractor) -> Content:
    if document.size > limits.PAGE_BYTES:
        raise PageError(limits.TOO_LARGE)
    if isinstance(document.body, Content):
        content = document.body
    elif page_format := format_for(document.content_type):
        content = page_format.read(document, extractor)
    else:
        raise PageError(NOT_A_PAGE)
    if len(content.links) > limits.LINKS:
        raise PageError(f"more than {limits.LINKS:,} links")
    return content


def _page(address: Address, base: str, document: Document, content: Content) -> Page:
    title = " ".join(content.title.split())
    tokens = count_tokens(title, content.text)
    language = language_of(tokens, content.text or title, code_of(content.metadata.language))
    metadata = replace(content.metadata, language=language)
    links, bad_links = _resolve_links(base, content, document.root)
    links.pop(address.key, None)
    canonical = _follow(base, content.canonical, document.root)
    canonical = canonical if canonical and canonical.key != address.key else None
    stored = (address.url, title, content.text, *astuple(metadata))
    link_facts = [f"{key} {link[1]} {link[2]:d}{link[3]:d}" for key, link in links.items()]
    text = " ".join(content.text.split())
    asks_for_script = content.scripted and not links and (metadata.noindex or "javascript" in tokens)
    return Page(
        address=address,
        listing=document.listing,
        title=title,
        text=content.text,
        metadata=metadata,
        canonical=canonical,
        words=words_of(tokens, language),
        links=links,
        bad_links=bad_links,
        only_script=content.scripted and not links and (not text or (len(text) < 200 and "javascript" in tokens)),
        is_wall=len(text) < _STUB_CHARACTERS and (asks_for_script or bool(_WALL_TITLE.search(title))),
        digest=_digest("\0".join([*map(str, stored), str(canonical), *sorted(link_facts)])),
        text_digest=_digest(text if tokens.total() >= _DISTINCTIVE_TOKENS else f"{title}\n{text}") if text else None,
    )


def _resolve_links(base: str, content: Content, root: str) -> tuple[dict[str, Link], int]:
    """The links by target, and how many were malformed."""
    links: dict[str, Link] = {}
    bad = 0
    for href, times, in_content, nofollow in content.links:
        try:
            if href in content.identifiers:
                target: Address | None = address_of(href)
            else:
                target = resolve(base, _under(root, href) if root else href)
        except ValueError:
            bad += 1
            continue
        if target is not None:
            add_link(links, target, times, in_content, nofollow)
    return links, bad


def _follow(base: str, href: str, root: str) -> Address | None:
    try:
        return resolve(base, _under(root, href)) if href else None
    except ValueError:
        return None


def _under(root: str, href: str) -> str:
    if root and href.startswith("//"):
        return "https:" + href
    return root + href[1:] if root and href.startswith("/") else href


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]
