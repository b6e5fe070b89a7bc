"""Consensus clustering by evidence accumulation: what many different clusterings, called votes, agree on."""

import numpy as np

from hypergraph.clustering.decomposition import principal_components
from hypergraph.clustering.kmeans.spherical import centres_of, spherical_kmeans
from hypergraph.clustering.linkage import Tree, tree_of
from hypergraph.clustering.matrices import side_by_side, unit
from hypergraph.clustering.partitions import membership
from hypergraph.clustering.start import tuning
from hypergraph.clustering.start.spaces import Spaces
from hypergraph.model.arrays import Floats, Ints


def consensus(spaces: Spaces, k: int, rng: np.random.Generator) -> Ints:
    """k clusters of the sample."""
    return _tree_of_votes(_votes(spaces, k, rng), k, rng).cut(k)


def free_consensus(spaces: Spaces, embedding: Floats, k: int, rng: np.random.Generator) -> Ints:
    """As many clusters of a small set as the votes agree on. Most of the votes are for k."""
    votes = _votes(spaces, k, rng)
    # These stop merging where pages are no more alike than any two, and so leave rare topics apart.
    tree, n = tree_of(embedding, tuning.SMALL_SET, "average", rng), len(embedding)
    chance = (float((embedding.sum(axis=0) ** 2).sum()) - n) / (n * (n - 1))
    votes += [tree.cut(tree.clusters_at(chance * factor)) for factor in tuning.CHANCE_FACTORS]
    agreement = _tree_of_votes(votes, k, rng)
    return agreement.cut(agreement.clusters_at(tuning.AGREEMENT))


def extend_to_all_pages(labels: Ints, spaces: Spaces) -> Ints:
    """Each page beyond the sample joins the nearest of its clusters."""
    sample, rest = spaces.medium[: len(labels)], spaces.medium[len(labels) :]
    return np.concatenate([labels, (rest @ centres_of(sample, labels).T).argmax(axis=1)])


def _votes(spaces: Spaces, k: int, rng: np.random.Generator) -> list[Ints]:
    """k-means cuts evenly, while average linkage leaves large clusters whole and small ones apart."""
    votes = []
    for space in spaces.all:
        points = space[tuning.SAMPLE]
        components = principal_components(points, max(tuning.VOTE_RANKS) * k + 1)
        starts = tuning.MANY_STARTS if len(points) * k <= tuning.CHEAP_VOTE else tuning.FEW_STARTS
        votes += [spherical_kmeans(unit(components[:, : rank * k + 1]), k, rng, starts) for rank in tuning.VOTE_RANKS]
        votes.append(tree_of(points, tuning.VOTE_LEAVES * k, "average", rng).cut(k))
    return votes


def _tree_of_votes(votes: list[Ints], k: int, rng: np.random.Generator) -> Tree:
    """Average linkage, on the share of the votes that put two pages together."""
    ballots = side_by_side(membership(vote).T.tocsr() for vote in votes) * np.float32(len(votes) ** -0.5)
    patterns = len(np.unique(np.column_stack(votes), axis=0))
    return tree_of(ballots.toarray(), min(tuning.CONSENSUS_LEAVES * k, patterns), "average", rng)
