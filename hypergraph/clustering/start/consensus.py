"""The default method's start: what many different clusterings of the landscape agree on."""

import numpy as np
from scipy import sparse

from hypergraph.clustering.fit import held_out_cosines
from hypergraph.clustering.kmeans.spherical import centres_of, spherical_kmeans
from hypergraph.clustering.kmeans.weights import USUAL
from hypergraph.clustering.linkage import Tree, tree_of
from hypergraph.clustering.start.diffusion import diffused
from hypergraph.clustering.start.embedding import centred, principal
from hypergraph.clustering.start.rebalance import rebalanced
from hypergraph.clustering.start.spaces import SAMPLE, SMALL, Landscape
from hypergraph.clustering.start.splitting import split_catch_alls
from hypergraph.clustering.views import Floats, Ints, Matrix, Torus, membership, renumbered, unit

_AGREEMENT = 0.25  # the share of the votes that holds a cluster together when k is free
_POLISHES = 15
_SETTLED = 0.001


def consensus_start(landscape: Landscape, torus: Torus, k: int, rng: np.random.Generator, *, exactly: bool) -> Ints:
    """k clusters. Unless k is wanted `exactly`, a small set gets as many as its votes agree on, and a site may get more."""
    if k == 1:
        return np.zeros(torus.size, dtype=np.intp)
    free = not exactly and torus.size <= SMALL and not landscape.is_site
    votes = [vote for space in landscape.spaces for vote in _votes(space[SAMPLE], k, rng)]
    if free:  # these stop merging where pages are no more alike than any two, and so leave rare topics apart
        tree = tree_of(landscape.plain, SMALL, "average", rng)
        chance = (float((landscape.plain.sum(axis=0) ** 2).sum()) - torus.size) / (torus.size * (torus.size - 1))
        votes += [tree.cut(tree.clusters_at(chance * factor)) for factor in (0.8, 1, 1.2)]
    tree = _agreement(votes, k, rng)
    labels = tree.cut(tree.clusters_at(_AGREEMENT) if free else k)
    if not free:
        rows = Torus(tuple(view[SAMPLE] for view in torus.views)).scaled(USUAL)
        labels = rebalanced(labels, landscape.typical[SAMPLE], rows, rng)
        if landscape.is_site and not exactly:
            labels = split_catch_alls(labels, landscape.outline(SAMPLE), centred(landscape.plain[SAMPLE]), rows, rng)
    if len(labels) < torus.size:
        rest = landscape.typical[len(labels) :] @ centres_of(landscape.typical[SAMPLE], labels).T
        labels = np.concatenate([labels, rest.argmax(axis=1)])
    if landscape.is_site or not torus.present[0] or not (free or landscape.strength):
        return labels
    return _polished(labels, landscape, torus.views[0], keep_all=not free)


def _votes(points: Floats, k: int, rng: np.random.Generator) -> list[Ints]:
    """k-means cuts evenly, while average linkage leaves large clusters whole and small ones apart."""
    components = principal(points, 4 * k + 1)
    starts = 6 if len(points) * k <= 2000 else 2
    even = [spherical_kmeans(unit(components[:, : rank + 1]), k, rng, starts) for rank in (2 * k, 4 * k)]
    return [*even, tree_of(points, 3 * k, "average", rng).cut(k)]


def _agreement(votes: list[Ints], k: int, rng: np.random.Generator) -> Tree:
    """Average linkage, on the share of the votes that put two pages together."""
    ballots = sparse.hstack([membership(vote).T for vote in votes], format="csr") * np.float32(len(votes) ** -0.5)
    patterns = len(np.unique(np.column_stack(votes), axis=0))
    return tree_of(ballots.toarray(), min(4 * k, patterns), "average", rng)


def _polished(labels: Ints, landscape: Landscape, words: Matrix, *, keep_all: bool) -> Ints:
    """Let the whole vocabulary, which the low-rank landscape only sketches, move pages along with their neighbours."""
    for _ in range(_POLISHES):
        (cosines,) = diffused(landscape.walk, held_out_cosines(words, labels), [landscape.strength])
        moved = np.where(cosines.any(axis=1), cosines.argmax(axis=1), labels)
        if np.mean(moved != labels) < _SETTLED or (keep_all and len(np.unique(moved)) <= labels.max()):
            break
        labels = renumbered(moved)
    return labels
