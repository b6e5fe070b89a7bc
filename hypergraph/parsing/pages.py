"""The one parser that every source shares: a document in, a page out."""

import re
from collections.abc import Sequence
from dataclasses import replace

import msgspec
from more_itertools import rstrip

from hypergraph import limits
from hypergraph.errors import PageError
from hypergraph.model.options import Extractor
from hypergraph.model.outline import Outline
from hypergraph.model.records import Address, Content, Document, Link, Page, Record, Redirect, Skip, WordCounts
from hypergraph.parsing.counting import Counted, count_words, digest_of, text_digest_of
from hypergraph.parsing.formats import NOT_A_PAGE, format_for
from hypergraph.parsing.language import DEFAULT, code_of
from hypergraph.parsing.urls import add_link, address_of, resolve, without_credentials

_STUB_CHARACTERS = 1000  # a page with more text than this is worth reading, whatever it refreshes to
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
    declared_base = _follow(document.base or address.url, content.base, document.root)
    base = declared_base.url if declared_base else document.base or address.url
    target = _follow(base, content.refresh, document.root)
    if target and target.key != address.key and len(content.text) < _STUB_CHARACTERS:
        return Redirect(address, target)
    return _page(address, base, document, content)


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
    links, link_titles, bad_links = _resolve_links(base, content, document.root)
    links.pop(address.key, None)
    canonical = _follow(base, content.canonical, document.root)
    canonical = canonical if canonical and canonical.key != address.key else None
    declared = code_of(content.metadata.language)
    if outline := content.outline:
        _resolve_lines(outline, address, base, document.root)
        counted = Counted(declared or DEFAULT, WordCounts(), text_digest_of(title, content.text))
        body = msgspec.json.encode([outline.parts, outline.lines, outline.prefers_extracted]).decode()
    else:
        counted, body = count_words(title, content.text, declared), content.text
    metadata = replace(content.metadata, language=counted.language)
    # A field that is added to the metadata leaves the digests as they were, while it is empty.
    stored = (address.url, title, body, *rstrip(vars(metadata).values(), lambda value: value in ("", (), None)))
    link_facts = [f"{key} {link[1]} {link[2]:d}{link[3]:d}" for key, link in links.items()]
    link_facts += [*link_titles.values(), *([content.sources.hex()] if content.sources else [])]
    text = " ".join(content.text.split(maxsplit=_STUB_CHARACTERS))
    is_short = len(text) < _STUB_CHARACTERS
    names_script = is_short and "javascript" in text.lower()
    asks_for_script = content.scripted and not links and (metadata.noindex or names_script)
    return Page(
        address=address,
        listing=document.listing,
        title=title,
        text=content.text,
        metadata=metadata,
        canonical=canonical,
        words=counted.words,
        links=links,
        bad_links=bad_links,
        only_script=content.scripted and not links and (not text or (len(text) < 200 and names_script)),
        is_wall=is_short and (asks_for_script or bool(_WALL_TITLE.search(title))),
        digest=digest_of("\0".join([*map(str, stored), str(canonical), *sorted(link_facts)])),
        text_digest=counted.text_digest,
        outline=outline.packed() if outline else None,
        theme=outline.theme if outline else None,
        link_titles=link_titles,
        sources=content.sources,
    )


def _resolve_lines(outline: Outline, address: Address, base: str, root: str) -> None:
    """Turn each line's links into keys. Text that links only to the page itself, as its heading may, is plain text."""
    for line in outline.lines:
        if line.links:
            line.is_deep = all("#" in href for href in line.links)
            targets = (_follow(base, href, root) for href in line.links)
            line.links = [target.key for target in targets if target and target.key != address.key]
            line.linked = line.linked if line.links else 0


def _resolve_links(base: str, content: Content, root: str) -> tuple[dict[str, Link], dict[str, str], int]:
    """The links and their titles by target, and how many were malformed."""
    links: dict[str, Link] = {}
    titles = {}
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
            if href in content.link_titles:
                titles[target.key] = content.link_titles[href]
    return links, titles, bad


def _follow(base: str, href: str, root: str) -> Address | None:
    try:
        return resolve(base, _under(root, href)) if href else None
    except ValueError:
        return None


def _under(root: str, href: str) -> str:
    if root and href.startswith("//"):
        return "https:" + href
    return root + href[1:] if root and href.startswith("/") else href
