"""A page's own text and links, once its site's template is known. These functions run on any executor."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec import Struct

from hypergraph.model.outline import Outline, OutlinedPage
from hypergraph.model.records import FEED, MISSING
from hypergraph.model.titles import SiteName
from hypergraph.parsing.counting import Counted, count_words, digest_of
from hypergraph.parsing.language import code_of
from hypergraph.parsing.site.profile import Profile, profile_of
from hypergraph.parsing.site.template import Template, learn_template
from hypergraph.parsing.site.themes import LEAST_PAGES, host_of

_NOT_FOUND = re.compile(
    r"(?:error )?404\b.{0,40}|(?:oops\W+|sorry\W+|error\W+)?(?:(?:page|file|content) )?not found\W*(?:404\W*)?"
    r"|.{0,20}page (?:does not exist|doesn.t exist|can(?:not|.t) be found)\W*"
    r"|.{0,20}(?:nicht gefunden|introuvable|non trouvée|no encontrada|não encontrada|non trovata|niet gevonden|не найдена)\W*"
    r"|.{0,8}(?:页面不存在|页面未找到|找不到页面|見つかりません).{0,4}",
    re.IGNORECASE,
)
_NOTICE_CHARACTERS, _HEADING_CHARACTERS = 600, 150
_SAMPLE = 500  # pages, from which a template is learnt


class OwnPage(Struct):
    key: str
    heading: str | None  # stands in for a title that is the same on most pages
    text: str
    content_links: list[str]  # the keys of the targets that are not only in the template
    digest: str  # of those three
    counted: Counted | None  # None if the stored words still hold
    profile: Profile | None  # None if there are too few pages like it to tell its kind by
    kind: str | None  # if the page alone shows it


@dataclass(frozen=True)
class Site:
    """What is known of one host's pages together."""

    template: Template
    themes: frozenset[str]  # those that enough pages have
    is_one_site: bool  # most pages have such a theme, so the others are its odd pages, and not saved from elsewhere
    name: SiteName
    common_title: str | None  # if most pages have one title

    @classmethod
    def of(cls, pages: Sequence[OutlinedPage]) -> Site:
        themes = Counter(page.theme for page in pages)
        common = frozenset(theme for theme, count in themes.items() if count >= LEAST_PAGES)
        sample = sorted(pages, key=lambda page: digest_of(page.key))[:_SAMPLE]
        template = learn_template(Outline.unpacked(page.outline) for page in sample)
        is_one_site = 2 * sum(themes[theme] for theme in common) > len(pages)
        titles = [page.title for page in pages]
        common_title, having = Counter(titles).most_common(1)[0]
        is_common = having >= LEAST_PAGES and 2 * having > len(pages)
        return cls(template, common, is_one_site, SiteName.of(titles), common_title if is_common else None)

    def own_text(self, outline: Outline, own: list[bool] | None = None) -> str:
        """`own` are its `own_lines`, if the caller has them."""
        if outline.extracted is None or (outline.theme in self.themes and not outline.prefers_extracted):
            own = own or self.template.own_lines(outline)
            return "\n".join(line.text for line, is_own in zip(outline.lines, own, strict=True) if is_own and line.text)
        return outline.extracted


def own_pages(pages: Sequence[OutlinedPage], sites: Mapping[str, Site]) -> list[OwnPage]:
    """`sites` are by host."""
    return [_own_page(page, sites[host_of(page.key)]) for page in pages]


def _own_page(page: OutlinedPage, site: Site) -> OwnPage:
    outline = Outline.unpacked(page.outline)
    own = site.template.own_lines(outline)
    text = site.own_text(outline, own)
    links = sorted({key for line, is_own in zip(outline.lines, own, strict=True) if is_own for key in line.links})
    heading = _heading(page.key, outline, own) if page.title == site.common_title else None
    digest = digest_of("\0".join([heading or "", text, *links]))
    is_current = digest == page.own_digest and not page.words_pending
    is_site = outline.theme in site.themes or site.is_one_site
    return OwnPage(
        key=page.key,
        heading=heading,
        text=text,
        content_links=links,
        digest=digest,
        counted=None if is_current else count_words(page.title, text, code_of(outline.language)),
        profile=profile_of(page.key, page.title, page.description, outline, own, site.template) if is_site else None,
        kind=_plain_kind(page, text, site),
    )


def _heading(key: str, outline: Outline, own: list[bool]) -> str | None:
    """The first line of its own, unless that is long, or leads elsewhere as the first entry of a listing does."""
    first = next((line for line, is_own in zip(outline.lines, own, strict=True) if is_own and line.text), None)
    return first.text if first and len(first.text) <= _HEADING_CHARACTERS and set(first.links) <= {key} else None


def _plain_kind(page: OutlinedPage, text: str, site: Site) -> str | None:
    if page.kind == FEED:
        return FEED
    says_not_found = _NOT_FOUND.fullmatch(site.name.removed_from(page.title))
    return MISSING if says_not_found and len(text) < _NOTICE_CHARACTERS else None
