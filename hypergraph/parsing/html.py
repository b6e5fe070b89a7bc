"""HTML to a page's content: title, main text, links and what its head declares."""

import re
from collections import Counter

from resiliparse.parse.encoding import bytes_to_str, detect_encoding, map_encoding_to_html5
from selectolax.lexbor import LexborHTMLParser, LexborNode

from hypergraph import limits
from hypergraph.errors import PageError
from hypergraph.options import Extractor
from hypergraph.parsing.maintext import main_text
from hypergraph.records import Content, Link

_MENU_NAMES = ("nav", "navbar", "navigation", "menu", "sidebar", "breadcrumb", "breadcrumbs", "footer")
_MENU_TAGS = frozenset({"nav", "header", "footer", "aside", "menu"})
_CONTAINERS = _MENU_TAGS | {"div", "ul", "ol", "table", "section", "main", "article"}
_MENU_ROLES = frozenset({"navigation", "banner", "contentinfo", "complementary", "menu", "search"})
_MENU_NAME = re.compile(rf"(?:^|[\s_-])(?:{'|'.join(_MENU_NAMES)}|navheader|navfooter|sphinxsidebar)(?:$|\s)", re.I)
_REFRESH = re.compile(r"""\s*(\d+)[\d.]*\s*[;,\s]\s*(?:url\s*=\s*)?["']?([^"']+)""", re.IGNORECASE)
_REDIRECT_SECONDS = 15  # a longer wait is a slide show or a session timeout, and the page is there to be read
_TAG = re.compile(r"<(/?)([a-zA-Z][^\s/>]*+)[^<>]*+>")
_FLAT_TAGS = frozenset(  # void, or closed by the next of their kind
    "a area base br col dd dt embed hr img input li link meta option p param source tbody td th tr track wbr "
    "circle ellipse line path polygon polyline rect stop use".split()
)


def read_html(body: bytes | str, charset: str | None, robots: str, extractor: Extractor) -> Content:
    """`charset` and `robots` are what the HTTP headers said. Raises PageError for a page past a limit."""
    html = body if isinstance(body, str) else bytes_to_str(body, _encoding(body, charset))
    if "\0" in html[:1024]:
        raise PageError("not HTML")
    _check_nesting(html)
    tree = LexborHTMLParser(html)
    meta = {
        (node.attrs.sget("name") or node.attrs.sget("http-equiv")).lower(): node.attrs.sget("content")
        for node in reversed(tree.css("meta[content]"))
        if node.parent is None or node.parent.tag != "noscript"
    }
    robots = f"{robots} {meta.get('robots', '')}".lower().replace("none", "noindex nofollow")
    title = tree.css_first("title:not(svg *)") or tree.css_first("h1")
    refresh = _REFRESH.match(meta.get("refresh", ""))
    return Content(
        title=title.text() if title else "",
        links=_links(tree, "nofollow" in robots),
        description=meta.get("description", ""),
        keywords=meta.get("keywords", ""),
        language=_attribute(tree, "html", "lang") or meta.get("content-language", ""),
        noindex="noindex" in robots,
        base=_attribute(tree, "base[href]", "href"),
        canonical=_attribute(tree, "link[rel~=canonical i]", "href"),
        refresh=refresh[2] if refresh and float(refresh[1]) <= _REDIRECT_SECONDS else "",
        scripted=tree.css_first("script") is not None,
        text=main_text(html, tree, extractor),
    )


def _encoding(body: bytes, charset: str | None) -> str:
    declared = charset and map_encoding_to_html5(charset, fallback_utf8=False)
    return declared or detect_encoding(body, from_html_meta=True) or "utf-8"


def _attribute(tree: LexborHTMLParser, selector: str, name: str) -> str:
    node = tree.css_first(selector)
    return node.attrs.sget(name) if node else ""


def _links(tree: LexborHTMLParser, nofollow: bool) -> list[Link]:
    anchors = tree.css("a[href], area[href]")
    if len(anchors) > limits.LINKS:
        raise PageError(f"more than {limits.LINKS:,} links")
    unfollowed = {node.mem_id for node in tree.css("[rel~=nofollow i]")}
    in_menu: dict[int, bool] = {}
    links = [
        Link(href, 1, not _is_in_menu(node, in_menu), nofollow or node.mem_id in unfollowed)
        for node in anchors
        if not (href := node.attrs.sget("href")).startswith("#")
    ]
    return links + [Link(node.attrs.sget("src"), 1, True, nofollow) for node in tree.css("frame[src], iframe[src]")]


def _is_in_menu(node: LexborNode, known: dict[int, bool]) -> bool:
    """The nearest ancestor that is either navigation or main content decides. `known` remembers each ancestor."""
    path = []
    answer = False
    ancestor = node.parent
    while ancestor is not None and (tag := ancestor.tag) != "body":
        if (identity := ancestor.mem_id) in known:
            answer = known[identity]
            break
        path.append(identity)
        if tag in _CONTAINERS:
            attributes = ancestor.attributes
            role = attributes.get("role")
            if tag in ("main", "article") or role == "main":
                break
            names = f"{attributes.get('class')} {attributes.get('id')}"
            if tag in _MENU_TAGS or role in _MENU_ROLES or _MENU_NAME.search(names):
                answer = True
                break
        ancestor = ancestor.parent
    for identity in path:
        known[identity] = answer
    return answer


def _check_nesting(html: str) -> None:
    if html.count("<") <= 2 * limits.NESTING:
        return
    open_tags: Counter[str] = Counter()
    depth = 0
    for closing, name in _TAG.findall(html):
        if (name := name.lower()) in _FLAT_TAGS or (closing and not open_tags[name]):
            continue
        step = -1 if closing else 1
        open_tags[name] += step
        depth += step
        if depth > limits.NESTING:
            raise PageError(f"tags nested more than {limits.NESTING:,} deep")
