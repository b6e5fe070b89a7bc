"""Trusting each link for what it says.

A column of a link view is a group: the pages that link to one target, or that one source links to. A tag page's group
is about one subject, and a date archive's is not. The pages' words show which is which.
"""

import numpy as np

from hypergraph.clustering.decomposition import principal_components
from hypergraph.clustering.matrices import binary, inverse, side_by_side, unit
from hypergraph.clustering.start import tuning
from hypergraph.clustering.weighting import document_frequency
from hypergraph.model.arrays import Floats, Matrix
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
    trust = (np.maximum(coherence, 0) * standing * outside).astype(np.float32)
    return Links(*np.split(trust, [counts.views.out_links.shape[1]]))


def _coherence(groups: Matrix, sizes: Floats, points: Floats) -> Floats:
    """The mean cosine of two different pages of each group. The points are centred, so chance gives about 0."""
    sums = np.asarray(groups.T @ points)
    with_themselves = np.asarray(groups.T @ np.einsum("ij,ij->i", points, points))
    coherence: Floats = (np.einsum("ij,ij->i", sums, sums) - with_themselves) * inverse(sizes * (sizes - 1))
    return coherence
