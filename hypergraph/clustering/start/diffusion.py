"""Spreading each page's vector to the pages that share its trusted groups."""

from collections.abc import Callable
from functools import partial

import numpy as np

from hypergraph.clustering.matrices import binary, inverse, scale_rows, side_by_side, with_data, without
from hypergraph.clustering.start import tuning
from hypergraph.clustering.weighting import document_frequency
from hypergraph.model.arrays import Floats
from hypergraph.model.features import Counts
from hypergraph.model.views import Links, Views, Weights
from hypergraph.parallel.threads import CORES, mapped

_ENTRIES_FOR_A_THREAD = 10_000


class GroupWalk:
    """A random walk from a page to one of its groups, by their trust, and on to any page of that group."""

    def __init__(self, counts: Counts, trust: Links[Floats]) -> None:
        groups = binary(side_by_side(counts.views.link_views))
        weights = np.concatenate(trust)
        groups = without(groups, weights[groups.indices] == 0)
        out_links, in_links = (binary(view) @ its for view, its in zip(counts.views.link_views, trust, strict=True))
        self._trust = Links[Floats](np.asarray(out_links), np.asarray(in_links))  # that each page has in each view
        total = self._trust.out_links + self._trust.in_links
        each = weights * inverse(document_frequency(groups).astype(np.float32))
        self._to_groups = groups.T.tocsr()
        self._from_groups = scale_rows(with_data(groups, each[groups.indices]), inverse(total))
        self._link_worth = tuning.LINK_WORTH * np.sqrt(total)
        self._word_worth = counts.views.words.nnz / counts.size

    def strengths(self, factor: float = 1) -> Floats:
        """For each page, the share of its evidence that is links."""
        links = factor * self._link_worth
        return np.asarray(links * inverse(links + self._word_worth))

    def diffused(self, points: Floats, factor: float = 1) -> Floats:
        """Each column spreads by itself, so a large walk gives some to each core."""
        spread = partial(page_rank, self._step, strengths=self.strengths(factor))
        parts = min(CORES, 1 + self._to_groups.nnz // _ENTRIES_FOR_A_THREAD)
        return np.hstack(mapped(spread, map(np.ascontiguousarray, np.array_split(points, parts, axis=1))))

    @property
    def view_weights(self) -> Weights:
        """The mean shares of a page's evidence that are its words, its out-links and its in-links."""
        per_trust = self.strengths() * inverse(self._trust.out_links + self._trust.in_links)
        out_links, in_links = (float(np.mean(per_trust * its)) for its in self._trust)
        return Views(words=max(1 - out_links - in_links, 0), out_links=out_links, in_links=in_links)

    def _step(self, points: Floats) -> Floats:
        return np.asarray(self._from_groups @ (self._to_groups @ points))  # the page-by-page product is never formed


def page_rank(step: Callable[[Floats], Floats], points: Floats, strengths: Floats) -> Floats:
    """Personalised PageRank: repeat Z = a * step(Z) + (1 - a) * points, with each page's strength a."""
    if not strengths.any():
        return points
    moving = strengths.astype(np.float32)[:, None]
    staying, result = (1 - moving) * points, points
    for _ in range(tuning.STEPS):
        result = step(result)
        result *= moving
        result += staying
    return result
