"""Trusting each link for what it says.

A column of a link view is a group: the pages that link to one target, or that one source links to. A tag page's group
is about one subject, and a date archive's is not. The pages' words show which is which.
"""

import numpy as np

from hypergraph.clustering.decomposition import principal_components
from hypergraph.clustering.matrices import binary, inverse, side_by_side, unit
from hypergraph.clustering.start import tuning
from hypergraph.clustering.weighting import document_frequency
from hypergraph.model.arrays import Flags, Floats, Ints, Matrix
from hypergraph.model.features import Counts
from hypergraph.model.views import Links


def link_trust(counts: Counts, embedding: Floats) -> Links[Floats]:
    """A weight for each column of the two link views."""
    groups = binary(side_by_side(counts.views.link_views))
    filed = np.concatenate(counts.filed)
    sizes = np.maximum(document_frequency(groups), 1).astype(np.float32)
    coherence = _coherence(groups, sizes, unit(principal_components(embedding, tuning.LEADING_RANK)))

    mentions = ~filed & (sizes > 1)
    if mentions.any():  # most are so small that their own coherence is mainly chance
        prior = tuning.PRIOR_PAGES * coherence[mentions].mean()
        coherence = np.where(mentions, (sizes * coherence + prior) / (sizes + tuning.PRIOR_PAGES), coherence)
    standing = np.where(filed, tuning.FILING_WEIGHT * np.log(sizes) ** tuning.FILING_POWER, 1)
    outside = 1 - sizes / counts.size  # a group of all pages is a menu, whatever chance makes of its coherence
    trust = (np.maximum(coherence, 0) * standing * outside / _copies(groups, filed)).astype(np.float32)
    return Links(*np.split(trust, [counts.views.out_links.shape[1]]))


def _coherence(groups: Matrix, sizes: Floats, points: Floats) -> Floats:
    """The mean cosine of two different pages of each group. The points are centred, so chance gives about 0."""
    sums = np.asarray(groups.T @ points)
    with_themselves = np.asarray(groups.T @ np.einsum("ij,ij->i", points, points))
    coherence: Floats = (np.einsum("ij,ij->i", sums, sums) - with_themselves) * inverse(sizes * (sizes - 1))
    return coherence


def _copies(groups: Matrix, filed: Flags) -> Ints:
    """How many columns hold each one's pages. A sidebar of thirty links says one thing, and not thirty."""
    marks = np.random.default_rng(0).integers(1, 2**32, groups.shape[0]).astype(np.float64)  # whose sums are exact
    fingerprints = np.asarray(groups.T @ marks)
    _, group, copies = np.unique(np.where(filed, -fingerprints, fingerprints), return_inverse=True, return_counts=True)
    return copies[group]
