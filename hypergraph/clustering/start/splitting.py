"""Finding a site's small sections, which explain too little variance to be worth a cluster by that measure."""

from collections.abc import Iterator

import numpy as np

from hypergraph.clustering.linkage import tree_of
from hypergraph.clustering.start.choose_k import MOST_CLUSTERS
from hypergraph.clustering.start.rebalance import distances
from hypergraph.clustering.views import Flags, Floats, Ints, Matrix, unit

_LEAST_PAGES, _LEAST_SHARE = 10, 0.003
_LEAVES, _CANDIDATES = 24, 3
_UNRELATED_COSINE, _UNRELATED_DISTANCE = 0.5, 0.75
_VAGUE, _VAGUE_DISTANCE = 0.04, 0.5


def split_catch_alls(labels: Ints, points: Floats, words: Floats, rows: Matrix, rng: np.random.Generator) -> Ints:
    """Set a part of a cluster apart if it is unrelated to the rest, or if it is distinct and the cluster has no subject.

    Parts are looked for among `points`, and judged on `rows` too, whose dot product is the toric similarity.
    `words` are centred unit vectors that owe nothing to the links.
    """
    labels = labels.copy()
    least = max(_LEAST_PAGES, _LEAST_SHARE * len(labels))
    waiting = list(range(labels.max() + 1))
    while waiting and (new := int(labels.max()) + 1) < MOST_CLUSTERS:
        members = np.flatnonzero(labels == (cluster := waiting.pop()))
        vague = _is_vague(words, members)
        for cosine, part in sorted(_parts(points[members], least, rng), key=lambda found: found[0])[:_CANDIDATES]:
            needed = _VAGUE_DISTANCE if vague else _UNRELATED_DISTANCE
            if (vague or cosine < _UNRELATED_COSINE) and distances(rows[members], part.astype(int))[0, 1] > needed:
                labels[members[part]] = new
                waiting += [cluster, new]
                break
    return labels


def _is_vague(words: Floats, members: Ints) -> bool:
    """Whether two members' words are hardly more alike than any two pages'. Centring pulls a large cluster towards zero."""
    alike = float((words[members].mean(axis=0) ** 2).sum()) - 1 / len(members)
    return alike < _VAGUE * (1 - len(members) / len(words)) ** 2


def _parts(points: Floats, least: float, rng: np.random.Generator) -> Iterator[tuple[float, Flags]]:
    """The branches of Ward's tree that leave `least` pages on either side, each with its cosine with the rest."""
    if len(points) < 2 * least:
        return
    total = points.sum(axis=0)
    for part in tree_of(points, _LEAVES, "ward", rng).branches():
        if least <= part.sum() <= len(points) - least:
            own, rest = unit(np.array([inside := points[part].sum(axis=0), total - inside]))
            yield float(own @ rest), part
