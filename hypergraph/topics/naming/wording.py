"""What a name may be made of in one collection."""

import calendar
import re
from statistics import mode

from hypergraph.model.features import Features
from hypergraph.model.titles import SiteName
from hypergraph.parsing.words import stemmer_for, tokenize

MOST_CHARACTERS = 56
_MONTHS = frozenset(name.lower() for name in [*calendar.month_name, *calendar.day_name] if name)
_DATE = re.compile(r"(?<![\w.])(?:19|20)\d\d(?![\d.]|s\b)")
# They say what kind of page it is, and nothing of its subject.
_EMPTY = """all archive article author blog category chapter contents default doc documentation featured front home html
    index intro introduction main misc miscellaneous new overview page part post readme section site summary tag title
    toc topic uncategorised uncategorized untitled welcome wiki"""


class Wording:
    def __init__(self, features: Features, ignored: set[str], stop_words: frozenset[str]) -> None:
        """`ignored` are stems."""
        sources = features.in_links
        listings = [page.title for page, is_listing in zip(sources.pages, sources.listings, strict=True) if is_listing]
        self.site_name = SiteName.of([page.title for page in features.pages])
        if not self.site_name.words:  # some themes give it only in the titles of listings
            self.site_name = SiteName.of(listings)
        self.stop_words = stop_words
        languages = [page.language for page in features.pages]
        self.stem_of = stemmer_for(mode(languages))
        self._ignored = ignored
        self._of_the_site = self.stems(" ".join(self.site_name.words))
        self._empty = self.stems(_EMPTY) | self._of_the_site | set(languages)  # as in the folder /en/

    def stems(self, text: str) -> frozenset[str]:
        return frozenset(filter(None, map(self.stem_of, tokenize(text))))

    def identity(self, name: str) -> frozenset[str]:
        """What two names that say the same have in common."""
        return self.stems(name) or frozenset([name.lower()])

    def is_barred(self, token: str, stem: str) -> bool:
        """From every name."""
        return stem in self._ignored or token in _MONTHS

    def is_name(self, text: str) -> bool:
        """Not if it is long or says nothing, or holds a date, an ignored word or the site's name."""
        tokens, stems = tokenize(text), self.stems(text)
        return (
            len(text) <= MOST_CHARACTERS
            and (bool(stems - self._empty) or (len(text) == 1 and text.isalpha()))  # as C and R are
            and not (self._of_the_site and self._of_the_site <= stems)
            and not any(self.is_barred(token, self.stem_of(token)) for token in tokens)
            and not _DATE.search(text)
        )
