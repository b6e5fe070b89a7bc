"""How well each page fits its own cluster and the others."""

from dataclasses import dataclass

import numpy as np

from hypergraph.clustering.views import (
    Flags,
    Floats,
    Ints,
    Matrix,
    Torus,
    Weights,
    cluster_sums,
    filled,
    inverse,
    lengths,
    top_entries,
    with_data,
)

_POOR = 0.4  # of the fit of its cluster's median page
_LEAST_TO_JUDGE = 4  # pages in a cluster


@dataclass(frozen=True)
class Fit:
    """One value for each page. A cluster is -1 where there is none to name."""

    similarity: Floats
    poor: Flags
    runner_up: Ints
    runner_up_similarity: Floats
    by_words: Ints  # the cluster that its words alone would choose, were it not a member
    by_links: Ints
    disagreement: Floats  # the lesser of the margins by which the two prefer their own choice to the other's


def fit_of(torus: Torus, labels: Ints, weights: Weights) -> Fit:
    pages = np.arange(torus.size)
    k = int(labels.max()) + 1
    total = np.zeros((torus.size, k), np.float32)
    held_out = []
    for view, weight in zip(torus.views, weights, strict=True):
        cosines, apart = _cosines(view, labels)
        total += np.float32(weight) * cosines
        cosines[pages, labels] = apart
        held_out.append(cosines)
    similarity = total[pages, labels]
    total[pages, labels] = 0
    alone = np.dot(weights, [cosines[pages, labels] for cosines in held_out])
    typical = np.array([np.median(alone[labels == cluster]) for cluster in range(k)])
    words, links = held_out[0], (held_out[1] + held_out[2]) / 2
    by_words, by_links = words.argmax(axis=1), links.argmax(axis=1)
    return Fit(
        similarity=similarity,
        poor=(alone < _POOR * typical[labels]) & (np.bincount(labels)[labels] >= _LEAST_TO_JUDGE),
        runner_up=_best(total),
        runner_up_similarity=total.max(axis=1),
        by_words=_best(words),
        by_links=_best(links),
        disagreement=np.minimum(
            words[pages, by_words] - words[pages, by_links], links[pages, by_links] - links[pages, by_words]
        ),
    )


def held_out_cosines(view: Matrix, labels: Ints) -> Floats:
    """(n, k) cosines with the concept vectors, each page left out of its own: a sparse page is always like itself."""
    cosines, apart = _cosines(view, labels)
    cosines[np.arange(len(labels)), labels] = apart
    return cosines


def closest_clusters(torus: Torus, labels: Ints, weights: Weights) -> Ints:
    """For every page, by the concept vectors of those whose label is not -1."""
    known = np.flatnonzero(labels >= 0)
    sums = (cluster_sums(view[known], labels[known]) for view in torus.views)
    cosines = (view @ (total * inverse(lengths(total))) for view, total in zip(torus.views, sums, strict=True))
    return _best(np.sum([weight * each for weight, each in zip(weights, cosines, strict=True)], axis=0))


def _cosines(view: Matrix, labels: Ints) -> tuple[Floats, Floats]:
    sums = cluster_sums(view, labels)
    norms = lengths(sums)
    products = view @ sums
    own = filled(view).astype(np.float32)
    with_others = products[np.arange(len(labels)), labels] - own
    rest = np.sqrt(np.maximum(norms[labels] ** 2 - 2 * with_others - own, 0))
    return products * inverse(norms), np.where(with_others > 1e-4, with_others * inverse(rest), 0)


def _best(scores: Floats) -> Ints:
    return np.where(scores.any(axis=1), scores.argmax(axis=1), -1)


def pulls(view: Matrix, evidence: Matrix, labels: Ints, runner_up: Ints, count: int) -> Matrix:
    """Each page's `count` entries of `evidence` that add most to its cosine with its cluster over that with its runner-up."""
    sums = cluster_sums(view, labels, int(labels.max()) + 2)  # the last is empty, and stands for no runner-up
    concepts = sums * inverse(lengths(sums))
    own, other = (np.repeat(clusters, np.diff(evidence.indptr)) for clusters in (labels, runner_up))
    return top_entries(
        with_data(evidence, evidence.data * (concepts[evidence.indices, own] - concepts[evidence.indices, other])),
        count,
    )
