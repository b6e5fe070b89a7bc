"""What the words and the links say of each page, which the later steps work on."""

from functools import cached_property

import numpy as np

from hypergraph.clustering.decomposition import centred
from hypergraph.clustering.start import tuning
from hypergraph.clustering.start.diffusion import GroupWalk
from hypergraph.clustering.start.embedding import embed, smoothed
from hypergraph.clustering.start.trust import link_trust
from hypergraph.clustering.torus import Torus
from hypergraph.model.arrays import Floats
from hypergraph.model.features import Counts


class Evidence:
    """Every feature is weighted among these pages alone."""

    def __init__(self, counts: Counts, rng: np.random.Generator, rank: int = tuning.WORD_RANK) -> None:
        self._counts = counts
        self._embedding = embed(counts, rng, rank)
        self.trust = link_trust(counts, self._embedding)

    @cached_property
    def torus(self) -> Torus:
        return Torus.trusted(self._counts.views, self.trust)

    @cached_property
    def walk(self) -> GroupWalk:
        return GroupWalk(self._counts, self.trust)

    def space(self, factor: float = 1) -> Floats:
        """A unit vector for each page, diffused with the links at `factor` times their worth."""
        return centred(self.walk.diffused(self._points, factor))

    @cached_property
    def _points(self) -> Floats:
        return smoothed(self._embedding)
