"""The three views of a page: its words, the pages that it links to, and the pages that link to it."""

from collections.abc import Callable
from typing import NamedTuple


class Views[T](NamedTuple):
    """One value for each view, such as its matrix or its weight."""

    words: T
    out_links: T
    in_links: T

    def map[U](self, function: Callable[[T], U]) -> Views[U]:
        return Views(function(self.words), function(self.out_links), function(self.in_links))

    def combine[U, V](self, other: Views[U], function: Callable[[T, U], V]) -> Views[V]:
        """Call `function` on each view's value here and its value in `other`."""
        return Views(
            function(self.words, other.words),
            function(self.out_links, other.out_links),
            function(self.in_links, other.in_links),
        )

    @property
    def link_views(self) -> Links[T]:
        return Links(self.out_links, self.in_links)


class Links[T](NamedTuple):
    """One value for each of the two link views."""

    out_links: T
    in_links: T


Weights = Views[float]

WORDS_ONLY = Views(words=1.0, out_links=0.0, in_links=0.0)
