"""Endless URL spaces: calendars, filters, and broken relative links on a server that answers anything."""

import re
from collections import Counter

_REPEATS = re.compile(r"((?:/[^/]+){1,4}?)\1\1(?=/|$)")
_MOST_REPEATS = 4


class Traps:
    """URLs that differ only in their numbers or their query have one shape.

    A product list has one shape too, so a shape is judged by its pages: it is a trap once those that brought no new
    word outnumber the others by an allowance. Even then it is only links from that shape to itself that are dropped.
    """

    def __init__(self, max_pages: int) -> None:
        self._share = max(max_pages // 10, 10)
        self._words: set[str] = set()
        self._balance: Counter[str] = Counter()

    def saw(self, key: str, words: list[str]) -> None:
        known = len(self._words)
        self._words.update(word for word in words if word.isalpha())
        self._balance[shape(key)] += 1 if len(self._words) == known else -1

    def objection(self, key: str, chain: int) -> str | None:
        """`chain` is the number of pages of this shape in a row that led to `key`."""
        path = key.partition("?")[0]
        segments = Counter(segment for segment in path.split("/") if segment and not segment.isdigit())
        repeat = _REPEATS.search(path)
        if (repeat and not repeat[1][1:].isdigit()) or max(segments.values(), default=0) >= _MOST_REPEATS:
            return "trap: repeating path segments"
        has_query = path != key
        allowance = min(self._share, 50) if has_query else self._share
        if chain and (self._balance[shape(key)] >= allowance or (has_query and chain >= self._share)):
            return "trap: an endless series of like URLs"
        return None


def shape(key: str) -> str:
    _, _, host, path = [*key.partition("?")[0].split("/", 3), ""][:4]
    return f"{host}/{re.sub('-?[0-9]+', '0', path)}{'?' if '?' in key else ''}"
