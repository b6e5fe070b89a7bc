"""Embedding the pages by their words."""

import numpy as np
from scipy import sparse

from hypergraph.clustering.decomposition import centred, truncated_svd
from hypergraph.clustering.matrices import inverse, scale_rows, side_by_side, unit
from hypergraph.clustering.start import tuning
from hypergraph.clustering.start.diffusion import diffused
from hypergraph.clustering.torus import Torus
from hypergraph.clustering.weighting import document_frequency, idf, reweighted
from hypergraph.model.arrays import Floats, Matrix
from hypergraph.model.features import Counts


def embed(counts: Counts, torus: Torus, rng: np.random.Generator) -> Floats:
    """Latent semantic analysis: a unit row for each page. Where no page has a word, the links stand in."""
    words = counts.views.words
    if not words.nnz:
        return truncated_svd(side_by_side(torus.views.link_views), tuning.WORD_RANK, rng)
    # A word so rare that it ties a page to only one or two others says little about topics.
    worth = idf(words) * np.sqrt(np.log1p(document_frequency(words), dtype=np.float32))
    if counts.size <= tuning.SMALL_SET:
        return truncated_svd(reweighted(words, np.sqrt(words.data), worth), tuning.WORD_RANK, rng)
    # With many pages there is evidence to spare: repeats of a word are damped, and so are the largest topics.
    damped = reweighted(words, words.data ** np.float32(tuning.REPEAT_POWER), worth)
    return truncated_svd(damped, tuning.WORD_RANK, rng, power=tuning.SINGULAR_POWER)


def smoothed(embedding: Floats) -> Floats:
    """The embedding, centred. Few pages share few words, so among few each also borrows from its nearest neighbours."""
    points = centred(embedding)
    if len(points) > tuning.BORROWING_PAGES:
        return points
    share = tuning.BORROWING_SMALL if len(points) <= tuning.SMALL_SET else tuning.BORROWING_LARGE
    step = _neighbour_walk(points)
    (borrowed,) = diffused(lambda current: step @ current, points, [share])
    return centred(unit(borrowed))


def _neighbour_walk(points: Floats) -> Matrix:
    """The chances of a step from each page to its nearest neighbours."""
    n = len(points)
    similarities = points @ points.T
    np.fill_diagonal(similarities, 0)
    count = min(tuning.NEIGHBOURS, max(n // tuning.NEIGHBOURS_DIVISOR, 1))
    least = np.partition(similarities, n - count, axis=1)[:, n - count]
    nearest = sparse.csr_array(np.where(similarities >= np.maximum(least, 0)[:, None], similarities, 0))
    both_ways = (nearest + nearest.T).tocsr()
    return scale_rows(both_ways, inverse(both_ways.sum(axis=1)))
