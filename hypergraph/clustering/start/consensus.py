"""Consensus clustering by evidence accumulation: what many different clusterings, called votes, agree on."""

from collections.abc import Iterator, Sequence

import numpy as np

from hypergraph.clustering.decomposition import principal_components
from hypergraph.clustering.kmeans.spherical import centres_of, spherical_kmeans
from hypergraph.clustering.linkage import tree_of
from hypergraph.clustering.matrices import side_by_side, unit
from hypergraph.clustering.partitions import membership
from hypergraph.clustering.start import tuning
from hypergraph.model.arrays import Floats, Ints

SAMPLE = 20_000  # pages, enough to find the clusters in; their order is as good as random
# How much work goes into the votes. More is only steadier and slower.
_PAGE_ROUNDS, _LEAST_ROUNDS, _MOST_ROUNDS = 8_000, 2, 6


def consensus(spaces: Sequence[Floats], k: int, rng: np.random.Generator) -> Ints:
    """Average linkage, on the share of the votes that put two pages together."""
    votes = [vote for space in spaces for vote in _votes(space[:SAMPLE], k, rng)]
    ballots = side_by_side(membership(vote).T.tocsr() for vote in votes) * np.float32(len(votes) ** -0.5)
    patterns = len(np.unique(np.column_stack(votes), axis=0))
    labels = tree_of(ballots.toarray(), min(tuning.LEAVES * k, patterns), "average", rng).cut(k)
    medium = spaces[len(spaces) // 2]
    beyond_the_sample = (medium[SAMPLE:] @ centres_of(medium[:SAMPLE], labels).T).argmax(axis=1)
    return np.concatenate([labels, beyond_the_sample])


def rounds_for(pages: int) -> int:
    """How often a random step is repeated. Few pages leave most to chance, and cost least."""
    return min(max(_PAGE_ROUNDS // pages, _LEAST_ROUNDS), _MOST_ROUNDS)


def _votes(points: Floats, k: int, rng: np.random.Generator) -> Iterator[Ints]:
    """k-means cuts evenly, while average linkage leaves large clusters whole and small ones apart."""
    components = principal_components(points, max(tuning.VOTE_RANKS) * k + 1)
    for factor in np.linspace(1, tuning.MOST_FINER, rounds_for(len(points))):
        clusters = min(round(factor * k), len(points))
        for rank in tuning.VOTE_RANKS:
            yield spherical_kmeans(unit(components[:, : rank * k + 1]), clusters, rng)
        yield tree_of(points, tuning.LEAVES * k, "average", rng).cut(clusters)
