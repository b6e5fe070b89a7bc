"""Spreading each page's vector to the pages that it is linked with."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy import sparse

from hypergraph.clustering.matrices import binary, inverse, scale_rows, side_by_side, with_data
from hypergraph.clustering.start import tuning
from hypergraph.clustering.torus import Torus
from hypergraph.model.arrays import Floats, Matrix


class LinkWalk:
    """One step of a random walk: half along a link either way, half to a page with the same targets or sources."""

    def __init__(self, links: Matrix, torus: Torus) -> None:
        linked = binary(links)
        edges = (linked + linked.T + (tuning.MUTUAL_LINK_WEIGHT - 1) * linked.multiply(linked.T)).tocsr()
        damping = inverse(np.sqrt(edges.sum(axis=1)))  # a hub says little about each of its neighbours
        self.edges: Matrix = scale_rows(with_data(edges, edges.data * damping[edges.indices]), damping)
        shared = side_by_side(torus.views.link_views)
        reach = shared @ shared.sum(axis=0)
        looped = (self.edges + tuning.SELF_LOOP * sparse.eye_array(torus.size, dtype=np.float32)).tocsr()
        stay = sparse.diags_array(np.where(reach == 0, 0.5, 0), dtype=np.float32)  # where no neighbour is shared
        self._direct = (scale_rows(looped, 0.5 / looped.sum(axis=1)) + stay).tocsr()
        self._to_features = shared.T.tocsr()
        self._from_features = scale_rows(shared, 0.5 * inverse(reach))
        self._staying = self._direct.diagonal() + with_data(shared, shared.data * self._from_features.data).sum(axis=1)

    def __call__(self, points: Floats) -> Floats:
        stepped: Floats = self._direct @ points
        stepped += self._from_features @ (self._to_features @ points)  # the page-by-page product is never formed
        return stepped

    def homophily(self, points: Floats) -> float:
        """The mean cosine of a page with the others that a step takes it to: near 0 if the links say nothing."""
        own = np.einsum("ij,ij->i", points, points)
        leaving = float(((1 - self._staying) * own).sum())
        with_others = np.einsum("ij,ij->i", points, self(points)) - self._staying * own
        return float(with_others.sum()) / leaving if leaving > 1e-3 else 0.0


def diffused(step: Callable[[Floats], Floats], points: Floats, strengths: Sequence[float]) -> list[Floats]:
    """Personalised PageRank: for each strength a, the result of repeating Z = a * step(Z) + (1 - a) * points."""
    steps = 0
    while steps < tuning.DIFFUSION_STEPS and max(strengths) ** (steps + 1) >= tuning.DIFFUSION_REMAINDER:
        steps += 1
    results = [np.zeros_like(points) for _ in strengths]
    for count in range(steps + 1):
        points = step(points) if count else points
        for result, strength in zip(results, strengths, strict=True):
            result += np.float32(strength**count * (1 - strength if count < steps else 1)) * points
    return results
