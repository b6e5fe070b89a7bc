"""HTML to a page's content: title, main text, links and what its head declares."""

import re
from dataclasses import replace

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from hypergraph.errors import PageError
from hypergraph.model.options import Extractor
from hypergraph.model.outline import Outline, Part
from hypergraph.model.records import FEED, Content, Document, Link, Metadata
from hypergraph.parsing.decoding import text_of
from hypergraph.parsing.formats.format import PageFormat
from hypergraph.parsing.formats.html.attributes import check_attributes
from hypergraph.parsing.formats.html.bylines import authors_of, date_of, declared_date
from hypergraph.parsing.formats.html.lines import lines_of
from hypergraph.parsing.formats.html.maintext import extract_main_text, remove_comments, remove_consent_notices
from hypergraph.parsing.formats.html.menus import LINKS, take_menu_links
from hypergraph.parsing.formats.html.nesting import check_nesting
from hypergraph.parsing.formats.html.preparing import prepared
from hypergraph.parsing.site.themes import theme_of

_REFRESH = re.compile(r"""\s*(\d+)[\d.]*\s*[;,\s]\s*(?:url\s*=\s*)?["']?([^"']+)""", re.IGNORECASE)
_REDIRECT_SECONDS = 15  # a longer wait is a slide show or a session timeout, and the page is there to be read
# Mirrors save feeds and a site's JSON under names that end in `.html`.
_FEED = re.compile(
    r"""\s*(?:(?:<\?[^>]*>\s*|<!--.{0,2000}?-->\s*){0,5}<(?:rss|feed|rdf:RDF|oembed|rsd|urlset)\b|\[?\s*\{\s*")""",
    re.DOTALL,
)


def read_html(document: Document, extractor: Extractor) -> Content:
    html = text_of(document)
    if "\0" in html[:1024]:
        raise PageError("not HTML")
    html = prepared(html)
    check_nesting(html)
    check_attributes(html)
    tree = LexborHTMLParser(html, options=LexborDocumentOptions.WO_EVENTS)
    meta = {
        _meta_name(node): node.attrs.sget("content")
        for node in reversed(tree.css("meta[content]"))
        if node.parent is None or node.parent.tag != "noscript"
    }
    # A directive with a colon is for another robot, or like `max-image-preview:none` about something else.
    directives = {
        word
        for part in f"{document.robots},{meta.get('robots', '')}".lower().split(",")
        if ":" not in part
        for word in part.split()
    }
    title = tree.head.css_first("title") if tree.head else None
    title = title or tree.css_first("title:not(svg *)") or tree.css_first("h1")
    refresh = _REFRESH.match(meta.get("refresh", ""))
    content = Content(
        title=title.text() if title else "",
        metadata=Metadata(
            description=meta.get("description", ""),
            keywords=meta.get("keywords", ""),
            language=_attribute(tree, "html", "lang") or meta.get("content-language", ""),
            noindex=not directives.isdisjoint({"noindex", "none"}),
            kind=FEED if _FEED.match(html) else "",
            date=declared_date(tree, meta),
            authors=authors_of(tree, meta),
        ),
        base=_attribute(tree, "base[href]", "href"),
        canonical=_attribute(tree, "link[rel~=canonical i]", "href"),
        refresh=refresh[2] if refresh and float(refresh[1]) <= _REDIRECT_SECONDS else "",
        scripted=tree.css_first("script") is not None,
        links=_links(tree, not directives.isdisjoint({"nofollow", "none"})),
    )
    outline = _outline(tree)
    outline.language, outline.theme = content.metadata.language, theme_of(document)
    outline.prefers_extracted = extractor == "trafilatura"
    if outline.prefers_extracted or document.is_early:
        outline.extracted = extract_main_text(html)
    metadata = replace(content.metadata, date=date_of(content.metadata.date, content.title, outline.lines))
    return replace(content, text=outline.text, outline=outline, metadata=metadata)


HTML = PageFormat("HTML", ("text/html", "application/xhtml+xml"), (".html", ".htm", ".xhtml", ".shtml"), read_html)


def _meta_name(node: LexborNode) -> str:
    attributes = node.attributes
    return (attributes.get("name") or attributes.get("http-equiv") or attributes.get("property") or "").lower()


def _attribute(tree: LexborHTMLParser, selector: str, name: str) -> str:
    node = tree.css_first(selector)
    return node.attrs.sget(name) if node else ""


def _links(tree: LexborHTMLParser, nofollow: bool) -> list[Link]:
    """Every link of the page. `tree` is left without its menus."""
    frames = [(node.attrs.sget("src"), 1, True, nofollow) for node in tree.css("frame[src], iframe[src]")]
    in_menus = take_menu_links(tree)
    in_content = [node.attributes for node in tree.css(LINKS)]
    return frames + [
        (href, 1, is_content, nofollow or ("rel" in anchor and "nofollow" in (anchor["rel"] or "").lower()))
        for anchors, is_content in ((in_menus, False), (in_content, True))
        for anchor in anchors
        if (href := anchor.get("href")) and href[0] != "#"
    ]


def _outline(tree: LexborHTMLParser) -> Outline:
    tree.strip_tags(
        ["script", "style", "noscript", "template", "svg", "iframe", "select", "textarea", "button", "rt", "rp"]
    )
    remove_consent_notices(tree)
    remove_comments(tree)
    return Outline(*lines_of(tree.body)) if tree.body else Outline([Part("body", -1)], [])
