"""From the title of a listing or an index page to the name of what it lists."""

import re
from collections import Counter
from collections.abc import Sequence

from more_itertools import map_reduce

from hypergraph.model.runs import PageRef
from hypergraph.model.titles import SiteName
from hypergraph.parsing.language import stop_words
from hypergraph.topics.naming.folders import folders_of, slug_of

_SEPARATOR = re.compile(r"\s+[-–]\s+|\s*(?:[|—·»：]|:\s)\s*")
_PAGE_NUMBER = re.compile(r"\(?\b(?:page|seite|página|pagina)\s+\d+(?:\s*(?:of|von|de|di|/)\s*\d+)?\)?", re.IGNORECASE)
_FRAME = re.compile(
    r"^(?:all )?(?:(?:posts|articles|entries|pages)(?: (?:about|tagged|with|in|the|filed|under|tag|category))+"
    r"|archives? for(?: the)?|category|tag(?:ged)?) | (?:category|tag|archives?)$",
    re.IGNORECASE,
)
_TRIMMINGS = re.compile(
    r"^(?:(?:chapter|part|appendix)\s+(?-i:\d+|[IVX]+|[A-Z])\b[.:\s-]*|\d+(?:\.\d+)*\.\s+|welcome to (?:the )?)"
    r"|\s(?-i:Documentation|Wiki)$",
    re.IGNORECASE,
)
_PEOPLE = re.compile(r"/(?:authors?|users?|people|profile)/", re.IGNORECASE)
_MOST_SLUGS = 3  # a title that more listings have is the title of them all


def listing_names(listings: Sequence[PageRef], site_name: SiteName) -> list[str]:
    """For each, the part of its title that fewest others have, or else its slug. The home page and an author's have none."""
    slugs = [slug_of(listing.url) for listing in listings]
    known = set(slugs)  # some generators put the number of a listing's page right after its slug
    slugs = [base if (base := slug.rstrip("0123456789")) in known else slug for slug in slugs]
    parts = [_parts(listing.title, slug, site_name) for listing, slug in zip(listings, slugs, strict=True)]
    slugs_by_part = map_reduce(
        ((part, slug) for its, slug in zip(parts, slugs, strict=True) for part in its),
        lambda pair: pair[0],
        lambda pair: pair[1],
        set,
    )
    spread = Counter({part: len(its) for part, its in slugs_by_part.items()})
    names = []
    for listing, its, slug in zip(listings, parts, slugs, strict=True):
        rarest = min(its, key=spread.__getitem__, default="")
        name = rarest if 0 < spread[rarest] <= _MOST_SLUGS else slug
        names.append("" if _PEOPLE.search(listing.url) or not folders_of(listing.url) else name)
    return names


def heading_of(title: str, site_name: SiteName) -> str:
    """Of an index page: its title without its number, and without the site's name before or after it."""
    words = _TRIMMINGS.sub("", site_name.removed_from(title)).split()
    leading = next((place for place, word in enumerate(words) if word.lower() not in site_name.words), 0)
    is_prefix = leading >= min(2, len(site_name.words)) and words[leading:] and words[leading] not in stop_words("en")
    return " ".join(words[leading:] if is_prefix else words).strip("-–|·:» ")


def _parts(title: str, slug: str, site_name: SiteName) -> list[str]:
    """Without their frames. The slug shows where such words are the name itself, as in "Category theory"."""
    parts = map(str.strip, _SEPARATOR.split(_PAGE_NUMBER.sub("", title)))
    bare = (part if part.lower() == slug.lower() else _FRAME.sub("", _TRIMMINGS.sub("", part)) for part in parts)
    names = (part.strip(" \"'“”‘’«»").removeprefix("#") for part in bare)
    return [name for name in names if name and not set(name.lower().split()) <= site_name.words]
