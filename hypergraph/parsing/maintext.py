"""The main text of a page, without its menus."""

import warnings

from resiliparse.extract.html2text import extract_plain_text
from selectolax.lexbor import LexborHTMLParser, LexborNode

from hypergraph.options import Extractor

_SHORT = 400  # characters; more than a cookie notice


def main_text(html: str, tree: LexborHTMLParser, extractor: Extractor) -> str:
    """Extract the text. `tree` is the parsed `html`, and is left without its navigation."""
    text = _careful(html) if extractor == "trafilatura" else _fast(html)
    if len(text) >= _SHORT:
        return text
    tree.strip_tags(["script", "style", "noscript", "template", "nav", "svg"])
    articles = tree.css("article, main, [role=main]")
    marked = _fast("".join(node.html or "" for node in articles[:1]), main_content=False)
    if len(marked) > 2 * len(text):  # the page says where its content is, and the extractor looked elsewhere
        return marked
    if tree.body is None:
        return text
    doubtful = (prose := _prose_length(tree.body)) > 2 * len(text) + _SHORT / 2
    if doubtful and extractor == "auto":
        text = max(text, _careful(html), key=len)
    if doubtful and 2 * len(text) < prose:  # both extractors drop an aside, even one that holds most of the prose
        aside = max(tree.css("aside"), key=_prose_length, default=None)
        if aside is not None and 2 * _prose_length(aside) > prose:
            return _fast(aside.inner_html or "", main_content=False)
    return text or _fast(tree.html or "", main_content=False)


def _fast(html: str, *, main_content: bool = True) -> str:
    return extract_plain_text(html, main_content=main_content, list_bullets=False, alt_texts=False).strip()


def _careful(html: str) -> str:
    with warnings.catch_warnings(action="ignore"):  # its downloader, which is not used, warns that SOCKS is missing
        import trafilatura

    return trafilatura.extract(html, fast=True, favor_recall=True, include_comments=False) or ""


def _prose_length(node: LexborNode) -> int:
    """Characters that are not the text of a link."""
    return len(node.text(strip=True)) - sum(len(link.text(strip=True)) for link in node.css("a[href]"))
