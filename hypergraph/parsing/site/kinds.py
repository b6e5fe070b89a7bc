"""Telling a site's content from its listings and stubs. No URL is read for it, as every site names them differently.

A page's own evidence comes first: a listing has next to no prose beside its links, or mostly quotes the pages that it
links to. Then the site's layouts vote, so that a short post stays a post, and a listing with a long preface a listing.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Set
from statistics import mode

from hypergraph.model.records import CONTENT, LISTING, STUB
from hypergraph.parsing.site.profile import Entry, Profile

_SHORT = 150  # bytes, or about 25 words
_SHORT_SHARE = 0.25  # of the prose of the site's longer pages; on a site of short pages, that is the limit instead
_BYTES_AN_ENTRY = 12  # of dates and counts, which a long listing has beside each link
_STUB_SHARE = 1 / 3  # of that limit
_PREFACE = 1_000  # bytes, the most that a listing has of its own
_LEAST_PAGES = 5  # for a layout to have a vote
_ARTICLE_LAYOUT, _LISTING_LAYOUT = 0.7, 0.15  # the share of a layout's pages that are plainly content
_COMMON_LAYOUT = 0.1  # of the content


def kinds_of(pages: Mapping[str, Profile]) -> dict[str, str]:
    """By key, for the pages of one site. Their links must name each other by those keys."""
    if not pages:
        return {}
    prose = {key: page.prose - _quoted(key, pages) for key, page in pages.items()}
    listings, stubs = _by_own_evidence(pages, prose)
    of_articles, of_listings = _layouts(pages, pages.keys() - listings - stubs)
    like_articles = {
        key
        for key, page in pages.items()
        if any(page.places.get(place) == times for place, times in of_articles.items())
    }
    listings |= _laid_out_as_listings(pages, prose, of_listings, like_articles)
    listings -= _section_indexes(listings & like_articles, listings, pages)
    stubs -= _short_posts(stubs, pages, prose, listings, like_articles if of_articles else pages.keys())
    return dict.fromkeys(pages, CONTENT) | dict.fromkeys(stubs, STUB) | dict.fromkeys(listings, LISTING)


def _by_own_evidence(pages: Mapping[str, Profile], prose: Mapping[str, int]) -> tuple[set[str], set[str]]:
    """The listings, and the stubs. `prose` is without what a page quotes."""
    short = min(_SHORT, _SHORT_SHARE * sorted(prose.values())[len(pages) * 9 // 10])
    listings = {
        key
        for key, page in pages.items()
        if page.prose > 2 * prose[key]
        or (page.listed and prose[key] < max(short, _BYTES_AN_ENTRY * (len(page.listed) + page.dated)))
    }
    return listings, {key for key in pages.keys() - listings if prose[key] < _STUB_SHARE * short}


def _laid_out_as_listings(
    pages: Mapping[str, Profile], prose: Mapping[str, int], places: set[str], like_articles: set[str]
) -> set[str]:
    openings = Counter(opening for key in like_articles for opening in pages[key].openings)

    def has_an_entry(key: str) -> bool:
        """A link beside little prose, or an article that is printed again."""
        page = pages[key]
        return bool(page.listed and prose[key] < _PREFACE) or any(openings[opening] == 1 for opening in page.openings)

    like_listings = {key for key, page in pages.items() if not places.isdisjoint(page.places)}
    return set(filter(has_an_entry, like_listings - like_articles))


def _short_posts(
    stubs: set[str], pages: Mapping[str, Profile], prose: Mapping[str, int], listings: set[str], laid_out: Set[str]
) -> set[str]:
    """A short post has two of three signs. An attachment has only the first, and an empty tag's page only the second."""
    listed = {target for key in listings for target in pages[key].listed}
    copies = Counter(pages[key].checksum for key in stubs)
    worded = {key for key in stubs if prose[key] > 0 and copies[pages[key].checksum] < _LEAST_PAGES}
    return {key for key in stubs if (key in laid_out) + (key in listed) + (key in worded) >= 2}


def _quoted(key: str, pages: Mapping[str, Profile]) -> int:
    """How much of the page's prose it quotes from the pages that it links to.

    A post and its tag's page have the same text and link to each other. The one that quotes has the longer anchor.
    """

    def quoted_in(entry: Entry) -> int:
        sizes = [0]
        for target, anchor in entry.anchors.items():
            other = pages.get(target)
            if other and anchor > other.anchors.get(key, 0) and not entry.openings.isdisjoint(other.openings):
                sizes.append(min(entry.size, other.prose + _SHORT))
        return max(sizes)

    page = pages[key]
    quoted = [size for entry in page.entries if (size := quoted_in(entry))]
    # An article may link to a sibling that goes on in the same words. A listing of one page has hardly anything else.
    return sum(quoted) if len(quoted) > 1 or page.prose - sum(quoted) < _SHORT else 0


def _layouts(pages: Mapping[str, Profile], content: Set[str]) -> tuple[dict[str, int], set[str]]:
    """The places that hold the site's articles, with how often an article has each, and those that hardly any has."""
    having = Counter(place for page in pages.values() for place in page.places)
    in_content = Counter(place for key in content for place in pages[key].places)
    main = Counter(pages[key].main_place for key in content if pages[key].main_place)
    common = [place for place, count in main.items() if count >= max(_LEAST_PAGES, _COMMON_LAYOUT * len(content))]
    return (
        {
            place: mode(pages[key].places[place] for key in sorted(content) if pages[key].main_place == place)
            for place in common
            if in_content[place] >= _ARTICLE_LAYOUT * having[place]
        },
        {
            place
            for place, count in having.items()
            if count >= _LEAST_PAGES and in_content[place] <= _LISTING_LAYOUT * count
        },
    )


def _section_indexes(candidates: set[str], listings: set[str], pages: Mapping[str, Profile]) -> set[str]:
    """Those that have most of their pages to themselves, apart from the indexes above and below them.

    Tags, dates and the pages of a blog's front all list the same posts, or date their entries.
    """
    listed_by = defaultdict(list)
    for key in listings:
        for target in pages[key].listed:
            listed_by[target].append(key)

    def is_alone(key: str, target: str) -> bool:
        return all(
            other == key or other in pages[key].listed or key in pages[other].listed for other in listed_by[target]
        )

    return {
        key
        for key in candidates
        if 2 * sum(is_alone(key, target) for target in pages[key].listed)
        >= len(pages[key].listed)
        >= 2 * pages[key].dated
    }
