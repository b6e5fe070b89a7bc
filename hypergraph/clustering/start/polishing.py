"""Letting the whole vocabulary, which the embedding only sketches, move pages along with their groups."""

import numpy as np

from hypergraph.clustering.fit import leave_one_out_cosines
from hypergraph.clustering.start import tuning
from hypergraph.clustering.start.diffusion import GroupWalk
from hypergraph.model.arrays import Ints, Matrix


def polish(labels: Ints, walk: GroupWalk, words: Matrix) -> Ints:
    """Move each page to the cluster with which its leave-one-out cosine, diffused weakly over the links, is highest."""
    for _ in range(tuning.POLISH_ROUNDS):
        cosines = walk.diffused(leave_one_out_cosines(words, labels), 1 / tuning.WORTH_RATIO)
        moved = np.where(cosines.any(axis=1), cosines.argmax(axis=1), labels)
        if np.array_equal(moved, labels) or len(np.unique(moved)) <= labels.max():  # or a cluster would be lost
            break
        labels = moved
    return labels
