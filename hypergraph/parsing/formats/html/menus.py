"""The menus that a page marks as such. They are often most of it, and are taken out first."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

MAIN = "article, main, [role=main]"
LINKS = "a[href], area[href]"

_CANDIDATES = (
    "nav, header:not(article *), footer, aside, menu, :is(div, ul, ol, table, section):is([role], "
    + ", ".join(
        f"[{name}*={part} i]" for name in ("class", "id") for part in ("nav", "menu", "sidebar", "crumb", "footer")
    )
    + ")"
)
_TAGS = frozenset({"nav", "header", "footer", "aside", "menu"})
_ROLES = frozenset({"navigation", "banner", "contentinfo", "complementary", "menu", "search"})
_NAME = re.compile(
    r"(?:^|[\s_-])(?:nav(?:bar|igation|igationbar|header|footer)?|menu|(?:sphinx)?sidebar|(?:bread)?crumbs?|footer)(?:$|\s)"
)
_PROSE, _CHARACTERS_A_LINK = 200, 40  # a menu has little text besides its links
_FOOTER_PROSE = 1000  # a footer has its legal notices too
_CONTENT_OR_HEADING = f"{MAIN}, h1:not(:has(a))"  # a linked heading is a logo
_MOST_REFUSED = 100  # each is searched, so a page of nested ones would take quadratic time


def take_menu_links(tree: LexborHTMLParser) -> list[dict[str, str | None]]:
    """Remove the menus from `tree`, and return the attributes of their links.

    A menu is marked as one and holds no content: themes also put such names on the wrapper of the whole page.
    """
    links: list[dict[str, str | None]] = []
    refused = 0
    for node in tree.css(_CANDIDATES):
        if node.parent is None or not _is_marked(node):  # it has no parent once the menu around it is removed
            continue
        anchors = node.css(LINKS)
        if node.css_first(_CONTENT_OR_HEADING) is None and _has_little_to_say(node, anchors):
            links += [anchor.attributes for anchor in anchors]
            node.decompose()
        elif (refused := refused + 1) > _MOST_REFUSED:
            break
    return links


def _is_marked(node: LexborNode) -> bool:
    return node.tag in _TAGS or node.attrs.get("role") in _ROLES or bool(_NAME.search(_names(node)))


def _names(node: LexborNode) -> str:
    attributes = node.attributes
    return f"{attributes.get('class')} {attributes.get('id')}".lower()


def _has_little_to_say(node: LexborNode, anchors: list[LexborNode]) -> bool:
    if node.tag == "nav":
        return True
    allowed = _FOOTER_PROSE if "footer" in f"{node.tag} {_names(node)}" else _PROSE
    length = len(node.text(strip=True))
    if length < allowed + _CHARACTERS_A_LINK * len(anchors):
        return True
    return 2 * sum(len(anchor.text(strip=True)) for anchor in anchors) > length
