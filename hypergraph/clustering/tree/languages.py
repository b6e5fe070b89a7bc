"""Keeping apart the pages of two languages that only a template or a disclaimer holds together."""

import numpy as np

from hypergraph.clustering.partitions import renumbered
from hypergraph.clustering.tree import tuning
from hypergraph.clustering.tree.variety import own_distance
from hypergraph.model.arrays import Ints, Matrix


def by_language(words: Matrix, languages: Ints) -> Ints:
    """A label for each page: 0, but for the languages that stand apart from the commonest.

    A page of code is easily taken for another language. It still has the words of its topic, and so it stays.
    """
    languages = renumbered(languages)
    sizes = np.bincount(languages)
    main = int(sizes.argmax())
    labels = np.zeros(len(languages), np.intp)
    for language in np.flatnonzero(sizes >= tuning.LEAST_PAGES):
        if language != main:
            both = np.flatnonzero((languages == main) | (languages == language))
            if own_distance(words[both], languages[both] == language) >= tuning.APART:
                labels[languages == language] = labels.max() + 1
    return labels
