"""The words of one page's text that can carry a link to another: a stretch of that page's title."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice, pairwise, takewhile
from typing import NamedTuple

import numpy as np
from more_itertools import ilen, locate
from scipy import sparse

from hypergraph.clustering.weighting import document_frequency
from hypergraph.model.arrays import Matrix
from hypergraph.model.features import Features
from hypergraph.model.titles import SiteName
from hypergraph.parsing.words import sentences_of, spans_of, stemmer_for, tokenize

_ASIDE = re.compile(r"\s\([^()]*\)$|^(?:Chapter |Appendix )?[A-Z\d]{1,2}(?:\.\d+)*\.\s")  # as in "Mercury (planet)"
_JOINING = re.compile(r"[\w '’&/+#-]*|[:.,] ?")  # what may stand between two words of an anchor
_LEAST_PROSE = 5  # words beside the anchor. A shorter line may be a heading or a cell, and must have the whole title
_SENTENCE_CHARACTERS = 500
_LOOKED_AT = 20  # sentences, for one target


class Anchor(NamedTuple):
    words: str
    sentence: str
    share: float  # of the title's weight
    is_exact: bool  # it is the whole title, word for word
    is_in_prose: bool


class Titles:
    """Each page's title as its tokens, without the site's name. A word weighs by how few pages have it."""

    def __init__(self, features: Features) -> None:
        site_name = SiteName.of([page.title for page in features.pages])
        self._columns = {stem: column for column, stem in enumerate(features.words.stems)}
        self._size = len(features.pages)
        self._weights = np.log1p(self._size / np.maximum(document_frequency(features.words.counts), 1)).tolist()
        self.shown = [site_name.removed_from(page.title) for page in features.pages]
        self._tokens = [tokenize(_ASIDE.sub("", title)) for title in self.shown]
        self._stemmers = [stemmer_for(page.language) for page in features.pages]

    def is_own_subject(self, page: int, anchor: Anchor) -> bool:
        """Whether the page's own title has those words, and they are only a part of the other's."""
        return not anchor.is_exact and set(tokenize(anchor.words)) <= set(self._tokens[page])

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

    def anchors_in(self, text: str, targets: Sequence[int]) -> dict[int, Anchor]:
        """For each target that has one: the first of the heaviest stretches of its title in a sentence of the text."""
        sentences = sentences_of(text)
        folded = [sentence.lower() for sentence in sentences]
        found = {}
        for target in targets:
            stem_of = self._stemmers[target]
            title = self._tokens[target]
            weights = [self._weight(stem_of(token)) for token in title]
            sign = _singular(title[int(np.argmax(weights))])
            likely = (sentence for sentence, lower in zip(sentences, folded, strict=True) if sign in lower)
            anchors = filter(None, (_anchor(one, title, weights) for one in islice(likely, _LOOKED_AT)))
            if best := max(anchors, key=lambda anchor: (anchor.share, anchor.is_in_prose), default=None):
                found[target] = best
        return found

    def _weight(self, stem: str) -> float:
        if not stem:
            return 0.0
        return float(self._weights[self._columns[stem]] if stem in self._columns else np.log1p(self._size))


def _anchor(sentence: str, title: list[str], weights: list[float]) -> Anchor | None:
    """A part of a title has two words or more: "Semantic" says nothing of "Semantic versioning"."""
    spans = spans_of(sentence) if len(sentence) <= _SENTENCE_CHARACTERS else []
    tokens = [token for token, _, _ in spans]
    gaps = [sentence[before[2] : after[1]] for before, after in pairwise(spans)]
    anchors = []
    for start, place, length in _stretches(list(map(_singular, tokens)), gaps, list(map(_singular, title))):
        while length < len(title) and length and not weights[place + length - 1]:
            length -= 1
        its = weights[place : place + length]
        is_whole, beside = length == len(title), len(tokens) - length
        if (is_whole and beside) or (np.count_nonzero(its) > 1 and its[0] and beside >= _LEAST_PROSE):
            words = sentence[spans[start][1] : spans[start + length - 1][2]]
            is_exact = tokens[start : start + length] == title
            anchors.append(Anchor(words, sentence, sum(its) / sum(weights), is_exact, beside >= _LEAST_PROSE))
    return max(anchors, key=lambda anchor: anchor.share, default=None)


def _stretches(tokens: list[str], gaps: list[str], title: list[str]) -> Iterator[tuple[int, int, int]]:
    """Each run of tokens that the title has too: where it starts in each, and its length. `gaps` stand between tokens."""
    for start, token in enumerate(tokens):
        for place in locate(title, token.__eq__):
            most = min(len(tokens) - start, len(title) - place)
            goes_on = (
                tokens[start + n] == title[place + n] and _JOINING.fullmatch(gaps[start + n - 1])
                for n in range(1, most)
            )
            yield start, place, 1 + ilen(takewhile(bool, goes_on))


def _singular(token: str) -> str:
    """A stem would take "diagonal" for "Diagonalization"."""
    return token.removesuffix("s") or token
