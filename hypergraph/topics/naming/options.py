"""Finding the best options for a topic's name among all the candidates, on a sample of the pages."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from hypergraph.clustering.matrices import inverse, side_by_side
from hypergraph.clustering.tree.branches import Branch, leaves_of
from hypergraph.clustering.weighting import document_frequency
from hypergraph.graph.database import Database
from hypergraph.graph.pages import texts_of
from hypergraph.model.arrays import Floats, Ints
from hypergraph.topics.describing.family import Family
from hypergraph.topics.naming.authors import authors_names
from hypergraph.topics.naming.candidates import Source
from hypergraph.topics.naming.choosing import Option, fit_scores
from hypergraph.topics.naming.phrases import IN_OPENING, phrases
from hypergraph.topics.naming.terms import READ_CHARACTERS, Terms
from hypergraph.topics.naming.wording import Wording
from hypergraph.topics.selection import Selection

Keywords = dict[str, float]  # with their scores, the best first

_PAGES = 80  # that are read of each leaf
_OPTIONS = 30  # for a topic
_LEAST_UNTITLED = 4  # pages of a topic that must have a phrase, unless two of their titles do
_PEERS = 4
_PEER_LOSS = {Source.MENU: 1.0, Source.MENTION: 0.5}  # of its worth, if that many others of its kind fit as well
# The worth of a candidate that has none of the topic's keywords.
_UNKEYED_WORTH = {Source.PHRASE: 0.5, Source.MENTION: 0.2, Source.FILING: 0.85}


class Options:
    def __init__(self, database: Database, selection: Selection, top: Family, wording: Wording) -> None:
        self._wording = wording
        rows, self._weights = _sample(top)
        self._places = np.full(len(top.features.pages), -1)
        self._places[rows] = np.arange(len(rows))
        keys = [top.features.pages[row].key for row in rows]
        self.terms = Terms(texts_of(database, selection.collection, keys, READ_CHARACTERS), wording)
        words = top.torus.views.words[top.place[rows]]
        self._kinds = [
            phrases(self.terms, words, top.features.words.stems),
            *authors_names(top.features, rows, wording),
        ]
        sizes = [len(kind.worth) for kind in self._kinds]
        self._covering = side_by_side(kind.covering for kind in self._kinds)
        self._worth = np.concatenate([kind.worth for kind in self._kinds])
        self._kind_of, self._firsts = np.repeat(np.arange(len(sizes)), sizes), np.cumsum([0, *sizes])
        self._sources = np.repeat([kind.source for kind in self._kinds], sizes)
        self._text_of = cache(self._text)

    def of_family(
        self, topics: Sequence[Branch], keywords: list[Keywords]
    ) -> Iterator[tuple[list[Option], Floats, Floats]]:
        """For each of these siblings: its options, and the weights of its own pages and of all, as `best_name` takes them."""
        groups = [places[places >= 0] for places in (self._places[topic.rows] for topic in topics)]
        places, labels = np.concatenate(groups), np.repeat(np.arange(len(groups)), list(map(len, groups)))
        covering, weights = self._covering[places], self._weights[places]
        columns = np.flatnonzero(document_frequency(covering) > 1)
        covering = covering[:, columns]
        by_column, everywhere = covering.T.tocsr(), weights @ covering
        for label, its_keywords in enumerate(keywords):
            own = np.where(labels == label, weights, 0)
            fits = fit_scores(by_column @ own, everywhere, float(own.sum()), float(weights.sum()))
            worth = self._worth[columns] * _beside_peers(fits, self._sources[columns])
            found = np.flatnonzero(fits * worth)
            best = found[np.argsort(-(fits * worth)[found], kind="stable")[:_OPTIONS]]
            covers = by_column[best].toarray()
            yield list(self._options(columns[best], worth[best], covers, own, its_keywords)), own, weights

    def _options(
        self, columns: Ints, worth: Floats, covers: Floats, own: Floats, keywords: Keywords
    ) -> Iterator[Option]:
        strongest = max(keywords.values(), default=1.0)
        keyness = {self._wording.stem_of(word): (score / strongest) ** 0.5 for word, score in keywords.items()}
        in_topic = covers[:, own > 0]
        having, titled = np.count_nonzero(in_topic, axis=1), np.count_nonzero(in_topic == 1, axis=1)
        written_on = (covers >= IN_OPENING) @ own
        for place in np.flatnonzero((titled > 1) | (having >= _LEAST_UNTITLED)).tolist():
            text, stems = self._text_of(column := int(columns[place]))
            if text:
                source, keys = self._kinds[self._kind_of[column]].source, [keyness.get(stem, 0.0) for stem in stems]
                key = max(keys) if source == Source.PHRASE else sum(keys) / len(keys)
                its_worth = worth[place] * (key + (1 - key) * _UNKEYED_WORTH.get(source, 1))
                pages = written_on[place] if source == Source.PHRASE else None
                yield Option(text, stems, covers[place], its_worth, bool(titled[place] > 1), pages)

    def _text(self, column: int) -> tuple[str, frozenset[str]]:
        """Empty if it is no name, and its stems."""
        kind = self._kind_of[column]
        text = self._kinds[kind].text_of(column - self._firsts[kind])
        return self.terms.capitalised(text) if self._wording.is_name(text) else "", self._wording.identity(text)


def _beside_peers(fits: Floats, sources: Ints) -> Floats:
    """A hub or a breadcrumb stands out. Pages that all link to each other, in a menu or in their text, do not."""
    kept = np.ones(len(fits))
    for source, loss in _PEER_LOSS.items():
        if len(peers := fits[sources == source]) >= _PEERS:
            kept[sources == source] = np.maximum(1 - loss * np.partition(peers, -_PEERS)[-_PEERS] * inverse(peers), 0)
    return kept


def _sample(top: Family) -> tuple[Ints, Floats]:
    """Rows from all through each leaf, without duplicates, and for how many pages each stands."""
    is_original = np.zeros(len(top.features.pages), bool)
    is_original[top.rows] = True
    leaves: list[Ints] = [leaf.rows.compress(is_original[leaf.rows]) for leaf in leaves_of(top.clustering.topics)]
    samples = [rows[:: len(rows) // _PAGES + 1] for rows in leaves]
    weights = [len(rows) / len(sample) for rows, sample in zip(leaves, samples, strict=True)]
    return np.concatenate(samples), np.repeat(weights, [len(sample) for sample in samples])
