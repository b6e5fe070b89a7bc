"""How well each page fits its own cluster and the others."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hypergraph.clustering.matrices import column_lengths, inverse, nonzero_rows, top_entries, with_data
from hypergraph.clustering.partitions import cluster_sums, concept_vectors
from hypergraph.clustering.torus import Torus
from hypergraph.model.arrays import Flags, Floats, Ints, Matrix
from hypergraph.model.views import Views, Weights

_POOR = 0.4  # of the fit of its cluster's median page
_LEAST_TO_JUDGE = 4  # pages in a cluster


@dataclass(frozen=True)
class Fit:
    """One value for each page. A cluster is -1 where there is none to name."""

    similarity: Floats
    word_cosine: Floats  # with its cluster
    poor: Flags
    runner_up: Ints
    runner_up_similarity: Floats
    by_words: Ints  # the cluster that its words alone would choose, with the page left out of its own
    by_links: Ints  # and that its links would
    disagreement: Floats  # each of the two prefers its choice to the other's by a margin; this is the smaller


def fit_of(torus: Torus, labels: Ints, weights: Weights) -> Fit:
    pages = np.arange(torus.size)
    cosines = torus.views.map(lambda view: _cosines(view, labels))
    similarities = _weighted_sum(cosines.map(lambda found: found.plain), weights)
    own = similarities[pages, labels]
    similarities[pages, labels] = 0

    left_out = cosines.map(lambda found: found.leave_one_out)
    alone = np.dot(weights, [view[pages, labels] for view in left_out])
    present, places = np.unique(labels, return_inverse=True)
    medians = np.array([np.median(alone[labels == cluster]) for cluster in present])

    words, links = left_out.words, (left_out.out_links + left_out.in_links) / 2
    is_judged = np.bincount(labels)[labels] >= _LEAST_TO_JUDGE
    by_words, by_links = words.argmax(axis=1), links.argmax(axis=1)
    is_poor: Flags = alone < _POOR * medians[places]
    for_words: Floats = words[pages, by_words] - words[pages, by_links]
    for_links: Floats = links[pages, by_links] - links[pages, by_words]
    return Fit(
        similarity=own,
        word_cosine=cosines.words.plain[pages, labels],
        poor=is_poor & is_judged,
        runner_up=_best(similarities),
        runner_up_similarity=similarities.max(axis=1),
        by_words=_best(words),
        by_links=_best(links),
        disagreement=np.minimum(for_words, for_links),
    )


def leave_one_out_cosines(view: Matrix, labels: Ints) -> Floats:
    """(n, k) cosines with the concept vectors, each page left out of its own: a sparse page is always like itself."""
    return _cosines(view, labels).leave_one_out


def closest_clusters(torus: Torus, labels: Ints, weights: Weights) -> Ints:
    """For every page, by the concept vectors of those whose label is not -1."""
    known = np.flatnonzero(labels >= 0)
    cosines: Views[Floats] = torus.views.map(lambda view: view @ concept_vectors(view[known], labels[known]))
    return _best(_weighted_sum(cosines, weights))


def contributions(view: Matrix, evidence: Matrix, labels: Ints, runner_up: Ints, count: int) -> Matrix:
    """Each page's `count` entries of `evidence` that add most to its cosine with its cluster over that with its runner-up."""
    concepts = concept_vectors(view, labels, int(labels.max()) + 2)  # the last is empty, and stands for no runner-up
    own, other = (np.repeat(clusters, np.diff(evidence.indptr)) for clusters in (labels, runner_up))
    lead = concepts[evidence.indices, own] - concepts[evidence.indices, other]
    return top_entries(with_data(evidence, evidence.data * lead), count)


class _Cosines(NamedTuple):
    """Each is (n, k)."""

    plain: Floats
    leave_one_out: Floats


def _cosines(view: Matrix, labels: Ints) -> _Cosines:
    pages = np.arange(len(labels))
    sums = cluster_sums(view, labels)
    norms = column_lengths(sums)
    products = view @ sums
    with_itself = nonzero_rows(view).astype(np.float32)
    with_others = products[pages, labels] - with_itself
    length_of_others = np.sqrt(np.maximum(norms[labels] ** 2 - 2 * with_others - with_itself, 0))
    plain = products * inverse(norms)
    leave_one_out = plain.copy()
    leave_one_out[pages, labels] = np.where(with_others > 1e-4, with_others * inverse(length_of_others), 0)
    return _Cosines(plain, leave_one_out)


def _weighted_sum(cosines: Views[Floats], weights: Weights) -> Floats:
    weighted = cosines.combine(weights, lambda view, weight: np.float32(weight) * view)
    total: Floats = weighted.words + weighted.out_links + weighted.in_links
    return total


def _best(scores: Floats) -> Ints:
    return np.where(scores.any(axis=1), scores.argmax(axis=1), -1)
