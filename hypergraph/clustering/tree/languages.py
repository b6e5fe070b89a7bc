"""Keeping apart the pages of two languages that only a template or a disclaimer holds together."""

import numpy as np

from hypergraph.clustering.matrices import binary, without
from hypergraph.clustering.partitions import cluster_sums, renumbered
from hypergraph.clustering.start.mending import distances
from hypergraph.clustering.tree import tuning
from hypergraph.clustering.weighting import tf_idf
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
            if _distance(words[both], (languages[both] == language).astype(np.intp)) >= tuning.OTHER_LANGUAGE:
                labels[languages == language] = labels.max() + 1
    return labels


def _distance(words: Matrix, sides: Ints) -> float:
    """Without the words that most pages of both sides have."""
    is_boilerplate = (cluster_sums(binary(words), sides) / np.bincount(sides)).min(axis=1) > 0.5
    return float(distances(tf_idf(without(words, is_boilerplate[words.indices]), floor=1.0), sides)[0, 1])
