"""What each step of the default method is worth: the scores with that step left out. `quality.py` runs it."""

from contextlib import nullcontext
from unittest.mock import patch

import numpy as np

from harness import header, row
from hypergraph.clustering.kmeans.spherical import spherical_kmeans
from hypergraph.clustering.methods import toric
from hypergraph.clustering.start import evidence, trust, tuning


def unchanged(first, *_, **__):
    return first


def one_kmeans(spaces, k, rng):
    return spherical_kmeans(spaces[1], k, rng, starts=10)


def equal_coherence(groups, sizes, points):
    return np.full(len(sizes), 0.2, np.float32)


WITHOUT = {
    "Nothing": nullcontext(),
    "Coherence: every group has .2": patch.object(trust, "_coherence", equal_coherence),
    "Filing: every link is a mention": patch.multiple(tuning, FILING_WEIGHT=1, FILING_POWER=0),
    "Mixing with nearest neighbours": patch.object(evidence, "smoothed", unchanged),
    "Voting: one k-means of 10 starts": patch.object(toric, "consensus", one_kmeans),
    "Merging down to a given k": patch.object(toric, "max", lambda asked, _: asked, create=True),
    "Mending": patch.object(toric, "mend", unchanged),
    "Polishing": patch.object(toric, "polish", unchanged),
}


def kind_of(data):
    if data.listings is not None:
        return "Whole sites"
    return "Documentation" if data.path.is_dir() else "Citations and wikis"


def print_ablation(sets):
    kinds = list(dict.fromkeys(map(kind_of, sets)))
    header("Left out", *(f"{kind}: k given / chosen" for kind in kinds))
    for step, left_out in WITHOUT.items():
        with left_out:
            scores = [[(one.score(k=one.k), one.score()) for one in sets if kind_of(one) == kind] for kind in kinds]
        row(step, *("{:.3f} / {:.3f}".format(*np.mean(pairs, axis=0)) for pairs in scores))
