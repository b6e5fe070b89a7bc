"""The weights under which toric k-means does not undo a good start."""

from itertools import product

import numpy as np

from hypergraph.clustering.kmeans.weights import on_views
from hypergraph.clustering.partitions import concept_vectors
from hypergraph.clustering.start import tuning
from hypergraph.clustering.torus import Torus
from hypergraph.model.arrays import Ints
from hypergraph.model.views import Views, Weights


def most_stable_weights(torus: Torus, labels: Ints) -> Weights:
    """Of the weights under which fewest pages would leave their clusters, those nearest to the usual ones."""
    sample = slice(None, None, max(torus.size // tuning.WEIGHT_PAGES, 1))
    cosines = np.array([view[sample] @ concept_vectors(view, labels) for view in torus.views])

    def staying(weights: Weights) -> float:
        similarities = np.tensordot(np.array(weights, np.float32), cosines, 1)
        return float(np.mean(similarities.argmax(axis=1) == labels[sample]))

    ratios = [Views[float](*levels) for levels in product(tuning.WEIGHT_LEVELS, repeat=3)]
    shares = {weights: staying(weights) for weights in on_views([tuning.USUAL_WEIGHTS, *ratios], torus.present)}
    enough = max(shares.values()) - tuning.WEIGHT_TOLERANCE
    stable = [weights for weights, share in shares.items() if share >= enough]
    return min(stable, key=lambda weights: float(np.abs(np.subtract(weights, tuning.USUAL_WEIGHTS)).sum()))
