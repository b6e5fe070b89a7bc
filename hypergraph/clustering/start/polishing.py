"""Letting the whole vocabulary, which the embedding only sketches, move pages along with their neighbours."""

import numpy as np

from hypergraph.clustering.fit import leave_one_out_cosines
from hypergraph.clustering.partitions import renumbered
from hypergraph.clustering.start import tuning
from hypergraph.clustering.start.diffusion import diffused
from hypergraph.clustering.start.spaces import Spaces
from hypergraph.model.arrays import Ints, Matrix


def polish(labels: Ints, spaces: Spaces, words: Matrix, *, keep_every_cluster: bool) -> Ints:
    """Move each page to the cluster with which its leave-one-out cosine, diffused over the links, is highest."""
    for _ in range(tuning.POLISH_ROUNDS):
        (cosines,) = diffused(spaces.walk, leave_one_out_cosines(words, labels), [spaces.strength])
        moved = np.where(cosines.any(axis=1), cosines.argmax(axis=1), labels)
        loses_a_cluster = len(np.unique(moved)) <= labels.max()
        if np.mean(moved != labels) < tuning.POLISH_SETTLED or (keep_every_cluster and loses_a_cluster):
            break
        labels = renumbered(moved)
    return labels
