"""Whether a topic's pages are about more than one thing.

k-means divides any pages, and the parts always look different in the words that divided them. So the words are dealt
into two halves. Among pages of one subject, the pairs that one half finds alike are not those that the other does.
"""

import numpy as np

from hypergraph.clustering.matrices import binary, without
from hypergraph.clustering.partitions import cluster_sums
from hypergraph.clustering.start.mending import distances
from hypergraph.clustering.tree import tuning
from hypergraph.clustering.weighting import document_frequency, shared_columns, tf_idf
from hypergraph.model.arrays import Flags, Floats, Ints, Matrix
from hypergraph.model.views import Views

_SAMPLE = 400  # pages; their order is as good as random
_FRINGE = 40  # pages, at least


def varied_pages(words: Matrix) -> Ints:
    """All of them, or none. But a few pages on other subjects are lost among hundreds, and show in the least typical."""
    pages = words.shape[0]
    if is_varied(words):
        return np.arange(pages)
    if pages >= 2 * _FRINGE:
        rows = tf_idf(words, floor=1.0)
        fringe = np.sort(np.argsort(rows @ rows.sum(axis=0), kind="stable")[: max(_FRINGE, pages // 8)])
        if is_varied(words[fringe]):
            return fringe
    return np.arange(0)


def is_varied(words: Matrix) -> bool:
    words = words[:_SAMPLE]
    pages = words.shape[0]
    in_first = np.argsort(np.argsort(document_frequency(words), kind="stable"))[words.indices] % 2 == 0
    first, second = _cosines(without(words, ~in_first)), _cosines(without(words, in_first))
    if not (first.any() and second.any()):
        return False
    first_surprise, second_surprise = _surprise(first), _surprise(second)
    shared = float(np.vdot(first_surprise, second_surprise))
    by_chance = np.linalg.norm(first_surprise) * np.linalg.norm(second_surprise) / np.sqrt(pages * (pages - 1) / 2)
    at_the_mean = first.sum() * second.sum() / (pages * (pages - 1))
    return bool(shared > tuning.SIGNIFICANCE * by_chance and shared > tuning.LEAST_VARIETY**2 * at_the_mean)


def own_distance(words: Matrix, sides: Flags) -> float:
    """How far apart two groups of pages are, without the words that most pages of both have."""
    labels = sides.astype(np.intp)
    is_common = (cluster_sums(binary(words), labels) / np.bincount(labels)).min(axis=1) > 0.5
    return float(distances(tf_idf(without(words, is_common[words.indices]), floor=1.0), labels)[0, 1])


def is_one_subject(views: Views[Matrix]) -> bool:
    """Whether there are pages enough to be sure that neither their words nor their links divide them."""
    enough = views.words.shape[0] >= tuning.SURE_PAGES
    return enough and not any(varied_pages(view[:, shared_columns(view)]).size for view in views)


def _cosines(words: Matrix) -> Floats:
    """Of each two different pages."""
    rows = tf_idf(words)
    cosines = (rows @ rows.T).toarray()
    np.fill_diagonal(cosines, 0)
    return cosines


def _surprise(cosines: Floats) -> Floats:
    """What is left of each cosine, given that a long page is more like every other than a short one is."""
    totals = cosines.sum(axis=1)
    pages = len(totals)
    left: Floats = cosines - np.outer(totals, totals) / totals.sum() * pages / (pages - 1)
    np.fill_diagonal(left, 0)
    return left
