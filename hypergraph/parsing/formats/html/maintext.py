"""What one page alone tells of its main text. That is all there is for a site with too few pages to learn from."""

import re
import warnings

from selectolax.lexbor import LexborHTMLParser

_NOTICES = ", ".join(
    f":is(div, section, aside)[{name}*={word} i]" for name in ("id", "class") for word in ("cookie", "consent", "gdpr")
)
_COMMENTS = ":is(div, section, ol, ul):is(#comments, .comments-area, .comment-list, .commentlist, .comment-respond)"
_CONSENT = re.compile(
    r"consent|gdpr|cookies?[-_]?(?:banner|bar|law|notice|notification|policy|popup|warning)", re.IGNORECASE
)


def extract_main_text(html: str) -> str | None:
    """By trafilatura. None if it finds none."""
    with warnings.catch_warnings(action="ignore"):  # its downloader, which is not used, warns that SOCKS is missing
        import trafilatura

    tree = LexborHTMLParser(html)
    tree.strip_tags(["rt", "rp"])
    tree.unwrap_tags(["ruby", "rb"])  # or each would end a line
    remove_consent_notices(tree)
    return trafilatura.extract(tree.html or "", include_comments=False)


def remove_consent_notices(tree: LexborHTMLParser) -> None:
    """Themes also put such names on the wrapper of the whole page, which has a heading or an article in it."""
    for node in reversed(tree.css(_NOTICES)[:50]):
        names = f"{node.attrs.get('id')} {node.attrs.get('class')}"
        if _CONSENT.search(names) and node.css_first("h1, article, main") is None:
            node.decompose()


def remove_comments(tree: LexborHTMLParser) -> None:
    """Readers' comments, by the names that blog engines give them. A manual's section on comments has an `id` too."""
    for node in reversed(tree.css(_COMMENTS)[:50]):
        if node.css_first("h1") is None and node.css_first("[class*=comment]:not(pre *, code *)") is not None:
            node.decompose()
