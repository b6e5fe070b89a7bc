"""The main text of a page, without its menus."""

import re
import warnings

from resiliparse.extract.html2text import extract_plain_text
from selectolax.lexbor import LexborHTMLParser, LexborNode

from hypergraph.model.options import Extractor
from hypergraph.parsing.formats.html.menus import CONTENT

_SHORT = 400  # characters; more than a cookie notice
# resiliparse takes any character of three bytes that stands alone between tags for an icon, and drops it with the spaces
# around it. A word joiner keeps it company. The private use area, where icons really are, is left to be dropped.
_ALONE = re.compile(r">[ \t\r\n]*[\u0800-\ud7ff\uf900-\uffff](?=[ \t\r\n]*<)")
_JOINER = "\u2060"


def main_text(html: str, tree: LexborHTMLParser, extractor: Extractor) -> str:
    """`tree` is the parsed `html` without its menus, which are often most of a page and need not be parsed twice."""
    tree.strip_tags(["script", "style", "noscript", "template", "svg"])
    page = (tree.body.html if tree.body else None) or ""
    text = _careful(html) if extractor == "trafilatura" else _fast(page)
    if len(text) >= _SHORT or tree.body is None:
        return text
    marked = _fast("".join(node.html or "" for node in tree.css(CONTENT)[:1]), main_content=False)
    if len(marked) > 2 * len(text):  # the page says where its content is, and the extractor looked elsewhere
        return marked
    for node in tree.css("li:has(a[href]), a[href]"):  # lists of links are rightly left out, and raise no doubt
        node.decompose()
    doubtful = (prose := _length(tree.body)) > 2 * len(text) + _SHORT / 2
    if doubtful and extractor == "auto":
        text = max(text, _careful(html), key=len)
    if doubtful and 2 * len(text) < prose:  # both extractors drop an aside, even one that holds most of the prose
        for aside in LexborHTMLParser(page).css("aside")[:20]:
            if 2 * _length(aside) > prose:
                return _fast(aside.inner_html or "", main_content=False)
    return text or _fast(page, main_content=False)


def _fast(html: str, *, main_content: bool = True) -> str:
    html = _ALONE.sub(rf"\g<0>{_JOINER}", html)
    text = extract_plain_text(html, main_content=main_content, list_bullets=False, alt_texts=False)
    return text.replace(_JOINER, "").strip()


def _careful(html: str) -> str:
    with warnings.catch_warnings(action="ignore"):  # its downloader, which is not used, warns that SOCKS is missing
        import trafilatura

    return trafilatura.extract(html, fast=True, favor_recall=True, include_comments=False) or ""


def _length(node: LexborNode) -> int:
    return len(node.text(strip=True))
