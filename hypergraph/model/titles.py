"""The site's name, which most of its pages carry in their titles and which so tells a reader nothing."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

_SEPARATOR = re.compile(r"\s+[-|–—·»:]+\s+|\s*[|—·»]\s*|:\s+")
_SHARE = 0.6  # of the titles that have each word of the name
_SAMPLE = 1_000


@dataclass(frozen=True)
class SiteName:
    words: frozenset[str]  # in lower case, as they stand between spaces

    @classmethod
    def of(cls, titles: Sequence[str]) -> SiteName:
        """The words that most titles have after their first separator, or else before it."""
        sample = [_SEPARATOR.split(title) for title in titles[:: len(titles) // _SAMPLE + 1]]
        enough = max(_SHARE * len(sample), 2)
        for side in (slice(1, None), slice(1)):
            counts = Counter(word for parts in sample if len(parts) > 1 for word in _words(" ".join(parts[side])))
            if common := frozenset(word for word, count in counts.items() if count > enough):
                return cls(common)
        return cls(frozenset())

    def removed_from(self, title: str) -> str:
        """The title without its end, if that is only the name."""
        end = len(title)
        for separator in reversed(list(_SEPARATOR.finditer(title))):
            if not self.words or not _words(title[separator.end() : end]) <= self.words:
                break
            end = separator.start()
        return title[:end] or title

    def as_written(self, titles: Sequence[str]) -> str:
        """The commonest ending that it takes from those titles, or an empty text."""
        endings = Counter(
            _SEPARATOR.sub("", title.removeprefix(self.removed_from(title)), count=1) for title in titles[:_SAMPLE]
        )
        return next((ending for ending, _ in endings.most_common(2) if ending), "")


def _words(text: str) -> set[str]:
    return set(text.lower().split())
