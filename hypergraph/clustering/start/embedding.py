"""Embedding the pages by their words."""

import numpy as np
from scipy import sparse

from hypergraph.clustering.decomposition import centred, truncated_svd
from hypergraph.clustering.matrices import inverse, scale_rows, side_by_side, unit
from hypergraph.clustering.start import tuning
from hypergraph.clustering.start.diffusion import page_rank
from hypergraph.clustering.weighting import document_frequency, idf, reweighted, tf_idf
from hypergraph.model.arrays import Floats
from hypergraph.model.features import Counts


def embed(counts: Counts, rng: np.random.Generator, rank: int) -> Floats:
    """Latent semantic analysis: a centred unit row for each page. Where no page has a word, the links stand in."""
    words = counts.views.words
    if words.nnz:
        # A word so rare that it ties a page to only one or two others says little about topics.
        worth = idf(words) * np.log1p(document_frequency(words), dtype=np.float32) ** tuning.SPREAD_POWER
        rows = reweighted(words, words.data ** np.float32(tuning.REPEAT_POWER), worth)
    else:
        rows = side_by_side(map(tf_idf, counts.views.link_views))
    return centred(truncated_svd(rows, rank, rng, power=tuning.SINGULAR_POWER))


def smoothed(points: Floats) -> Floats:
    """Each page mixed with its nearest neighbours, the more the fewer pages there are."""
    n = len(points)
    share = np.float32(tuning.NEIGHBOUR_WORTH * (1 - n / tuning.NEIGHBOUR_PAGES))
    if share <= 0:
        return points
    similarities = points @ points.T
    np.fill_diagonal(similarities, 0)
    count = min(tuning.NEIGHBOURS, max(n // tuning.NEIGHBOURS, 1))
    least = np.partition(similarities, n - count, axis=1)[:, n - count]
    nearest = sparse.csr_array(np.where(similarities >= np.maximum(least, 0)[:, None], similarities, 0))
    both_ways = (nearest + nearest.T).tocsr()
    step = scale_rows(both_ways, inverse(both_ways.sum(axis=1)))
    return centred(unit(page_rank(lambda current: step @ current, points, np.full(n, share))))
