"""The limit on how deep tags may be nested."""

import re
from collections import Counter

from hypergraph import limits
from hypergraph.errors import PageError

_TAG = re.compile(r"<(/?[a-zA-Z][^\s/<>]*)")
_CHUNK = 1 << 14
_FLAT_TAGS = frozenset(  # void, or closed by the next of their kind
    "a area base br col dd dt embed hr img input li link meta option p param source tbody td th tr track wbr "
    "circle ellipse line path polygon polyline rect stop use".split()
)


def check_nesting(html: str) -> None:
    """Count the open tags of each name, a stretch at a time, before a parser spends minutes on them."""
    if html.count("<") <= 2 * limits.NESTING:
        return
    open_tags: dict[str, int] = {}
    depth = 0
    for start in range(0, len(html), _CHUNK):
        tags = Counter(_TAG.findall(html[start : start + _CHUNK].lower()))
        for name in {tag.lstrip("/") for tag in tags} - _FLAT_TAGS:
            before = open_tags.get(name, 0)
            open_tags[name] = max(before + tags[name] - tags[f"/{name}"], 0)
            depth += open_tags[name] - before
        if depth > limits.NESTING:
            raise PageError(f"tags nested more than {limits.NESTING:,} deep")
