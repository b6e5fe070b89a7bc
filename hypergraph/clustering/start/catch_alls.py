"""Finding a site's small sections, which explain too little variance to be worth a cluster by that measure."""

from collections.abc import Iterator

import numpy as np

from hypergraph.clustering.decomposition import centred
from hypergraph.clustering.linkage import tree_of
from hypergraph.clustering.matrices import unit
from hypergraph.clustering.start import tuning
from hypergraph.clustering.start.spaces import Spaces
from hypergraph.clustering.start.split_merge import distances
from hypergraph.model.arrays import Flags, Floats, Ints, Matrix


def split_catch_alls(labels: Ints, spaces: Spaces, embedding: Floats, rows: Matrix, rng: np.random.Generator) -> Ints:
    """Set a part of a cluster apart if it is unrelated to the rest, or if it is distinct and the cluster has no subject.

    `labels` are those of the sample, and the dot product of its `rows` is the toric similarity.
    """
    points, words = spaces.leading_components(tuning.SAMPLE), centred(embedding[tuning.SAMPLE])
    labels = labels.copy()
    least = max(tuning.SECTION_PAGES, tuning.SECTION_SHARE * len(labels))
    waiting = list(range(labels.max() + 1))
    while waiting and (new := int(labels.max()) + 1) < tuning.MOST_CLUSTERS:
        cluster = waiting.pop()
        members = np.flatnonzero(labels == cluster)
        vague = _is_vague(words, members)
        needed = tuning.VAGUE_DISTANCE if vague else tuning.UNRELATED_DISTANCE
        parts = sorted(_parts(points[members], least, rng), key=lambda found: found[0])
        for cosine, part in parts[: tuning.SECTION_CANDIDATES]:
            if (vague or cosine < tuning.UNRELATED_COSINE) and distances(rows[members], part.astype(int))[
                0, 1
            ] > needed:
                labels[members[part]] = new
                waiting += [cluster, new]
                break
    return labels


def _is_vague(words: Floats, members: Ints) -> bool:
    """Whether two members' words are hardly more alike than any two pages'. Centring pulls a large cluster towards zero."""
    alike = float((words[members].mean(axis=0) ** 2).sum()) - 1 / len(members)
    return alike < tuning.VAGUE_SIMILARITY * (1 - len(members) / len(words)) ** 2


def _parts(points: Floats, least: float, rng: np.random.Generator) -> Iterator[tuple[float, Flags]]:
    """The branches of Ward's tree that leave `least` pages on either side, each with its cosine with the rest."""
    if len(points) < 2 * least:
        return
    total = points.sum(axis=0)
    for part in tree_of(points, tuning.SECTION_LEAVES, "ward", rng).branches():
        if least <= part.sum() <= len(points) - least:
            inside = points[part].sum(axis=0)
            own, rest = unit(np.array([inside, total - inside]))
            yield float(own @ rest), part
