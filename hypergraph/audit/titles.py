"""The pages' titles, as words that can be looked for in other pages and compared with each other."""

import re
from collections import Counter
from itertools import chain

import numpy as np
from scipy import sparse

from hypergraph.audit.anchors import Anchor, Title
from hypergraph.clustering.weighting import document_frequency
from hypergraph.model.arrays import Matrix
from hypergraph.model.features import Features
from hypergraph.model.titles import SiteName
from hypergraph.parsing.words import stemmer_for, tokenize

_ASIDE = re.compile(r"\s\([^()]*\)$|^(?:Chapter |Appendix )?[A-Z\d]{1,2}(?:\.\d+)*\.\s")  # as in "Mercury (planet)"
_NUMBER = re.compile(r"\d+|\b[IVX]{2,4}\b")
_MOST_NAMESAKES = 3


class Titles:
    """Each page's title as its tokens, without the site's name. A word weighs by how few pages have it."""

    def __init__(self, features: Features) -> None:
        site_name = SiteName.of([page.title for page in features.pages])
        self._columns = {stem: column for column, stem in enumerate(features.words.stems)}
        self._size = len(features.pages)
        self._weights = np.log1p(self._size / np.maximum(document_frequency(features.words.counts), 1)).tolist()
        self.shown = [site_name.removed_from(page.title) for page in features.pages]
        self._uses = Counter(self.shown)
        self._tokens = [tokenize(_ASIDE.sub("", title)) for title in self.shown]
        self._stemmers = [stemmer_for(page.language) for page in features.pages]

    def is_own_subject(self, page: int, anchor: Anchor) -> bool:
        """Whether the page's own title has those words, and they are only a part of the other's or stand in its heading."""
        is_heading = tokenize(anchor.sentence) == tokenize(self.shown[page])
        return is_heading or (not anchor.is_exact and set(tokenize(anchor.words)) <= set(self._tokens[page]))

    def is_like(self, page: int, anchor: Anchor) -> bool:
        """Whether the anchor's words are all in the page's title, and are most of it or stand within it in the sentence."""
        stem_of = self._stemmers[page]
        words, title = (
            {stem_of(token) or token for token in tokens} for tokens in (tokenize(anchor.words), self._tokens[page])
        )
        return words <= title and (2 * len(words) > len(title) or self.shown[page].lower() in anchor.sentence.lower())

    def namesakes(self, page: int) -> int:
        """How many pages have its title, itself included."""
        return self._uses[self.shown[page]]

    def agreement(self, one: int, other: int) -> float:
        """The share of two titles' weight that both have. It is 0 for parts of a series, and for a title that many have."""
        numbers = [_NUMBER.findall(self.shown[row]) for row in (one, other)]
        if numbers[0] != numbers[1] or self.namesakes(one) > _MOST_NAMESAKES:
            return 0
        first, second = self._telling(one), self._telling(other)
        return sum(map(self._weight, sorted(first & second))) / (sum(map(self._weight, sorted(first | second))) or 1)

    def _telling(self, row: int) -> set[str]:
        """The stems of its title, and its longer stop words, such as "second"."""
        stem_of = self._stemmers[row]
        return {stem_of(token) or token for token in tokenize(self.shown[row]) if stem_of(token) or len(token) > 4}

    def shares(self) -> Matrix:
        """(pages, words): each word's share of its title's weight."""
        rows = []
        for tokens, stem_of in zip(self._tokens, self._stemmers, strict=True):
            stems = set(map(stem_of, tokens)) - {""}
            total = sum(map(self._weight, stems))
            rows.append({self._columns[stem]: self._weight(stem) / total for stem in stems if stem in self._columns})
        data, indices = list(chain.from_iterable(row.values() for row in rows)), list(chain.from_iterable(rows))
        entries = np.array(data, np.float32), np.array(indices, np.int32), np.cumsum([0, *map(len, rows)])
        return sparse.csr_array(entries, shape=(len(rows), len(self._columns)))

    def weighed(self, page: int) -> Title:
        tokens = tuple(self._tokens[page])
        return Title(self.shown[page], tokens, tuple(self._weight(self._stemmers[page](token)) for token in tokens))

    def _weight(self, stem: str) -> float:
        if not stem:
            return 0.0
        return float(self._weights[self._columns[stem]] if stem in self._columns else np.log1p(self._size))
