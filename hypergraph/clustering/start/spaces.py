"""The spaces in which clusters are looked for: the embedding, diffused over the links as far as they deserve."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from hypergraph.clustering.decomposition import centred, principal_components, truncated_svd
from hypergraph.clustering.linkage import tree_of
from hypergraph.clustering.matrices import unit
from hypergraph.clustering.partitions import membership
from hypergraph.clustering.start import tuning
from hypergraph.clustering.start.diffusion import LinkWalk, diffused
from hypergraph.clustering.start.embedding import smoothed
from hypergraph.clustering.torus import Torus
from hypergraph.clustering.weighting import document_frequency
from hypergraph.model.arrays import Floats, Ints, Matrix
from hypergraph.model.features import Counts


@dataclass(frozen=True)
class Spaces:
    """Each has a unit row for every page."""

    weak: Floats
    medium: Floats
    strong: Floats
    links_alone: Floats | None  # only a site has this one
    strength: float  # of the diffusion in the medium space
    walk: LinkWalk

    @property
    def is_site(self) -> bool:
        """Whether the pages share a menu and their links fall into sections, which are then their owner's filing."""
        return self.links_alone is not None

    @property
    def all(self) -> list[Floats]:
        return [space for space in (self.weak, self.medium, self.strong, self.links_alone) if space is not None]

    def leading_components(self, pages: slice) -> Floats:
        """Of the weak and the medium space together. The number of clusters is judged in these."""
        return unit(principal_components(self.weak[pages] + self.medium[pages], tuning.K_RANK))


def diffuse_over_links(embedding: Floats, counts: Counts, torus: Torus, rng: np.random.Generator) -> Spaces:
    points = smoothed(embedding)
    walk = LinkWalk(counts.links, torus)
    trust = _trust_in_links(walk, points)
    needs_links = not points.any(axis=1).all() and any(torus.present.link_views)
    least = tuning.WORDLESS_STRENGTH if needs_links else 0.0

    def diffuse(strengths: Sequence[float]) -> Spaces:
        weak, medium, strong = (max(trust * strength, least) for strength in strengths)
        in_weak, in_medium, in_strong = map(unit, diffused(walk, points, [weak, medium, strong]))
        return Spaces(in_weak, in_medium, in_strong, links_alone=None, strength=medium, walk=walk)

    if trust == 1 and _share_a_menu(counts):
        spaces = diffuse(tuning.SITE_STRENGTHS)
        if _best_modularity(spaces.medium, walk.edges, rng) >= tuning.SITE_MODULARITY:
            by_targets = truncated_svd(torus.views.out_links, tuning.LINK_RANK, rng)
            return replace(spaces, links_alone=centred(unit(walk(walk(walk(by_targets))))))
    # Elsewhere links are evidence beside the words, and count for less the more words a page has.
    odds = tuning.LINKS_WORTH_WORDS * counts.size / max(counts.views.words.nnz, 1)
    return diffuse([odds * factor / (1 + odds * factor) for factor in tuning.ODDS_FACTORS])


def _trust_in_links(walk: LinkWalk, points: Floats) -> float:
    """From 0, if linked pages are no more alike than any two, to 1."""
    leading = principal_components(points, tuning.HOMOPHILY_RANK)
    homophily = max(walk.homophily(points), walk.homophily(leading))
    return float(np.interp(homophily, (tuning.CHANCE_HOMOPHILY, tuning.CLEAR_HOMOPHILY), (0, 1)))


def _share_a_menu(counts: Counts) -> bool:
    """Whether most pages link to one target."""
    return bool(counts.links.nnz and 2 * document_frequency(counts.views.out_links).max(initial=0) > counts.size)


def _best_modularity(space: Floats, edges: Matrix, rng: np.random.Generator) -> float:
    points = unit(principal_components(space[tuning.SAMPLE], tuning.MODULARITY_RANK))
    tree = tree_of(points, tuning.MODULARITY_RANK, "ward", rng)
    edges = edges[tuning.SAMPLE, tuning.SAMPLE]
    return max(_modularity(edges, tree.cut(k)) for k in tuning.MODULARITY_CUTS)


def _modularity(edges: Matrix, labels: Ints) -> float:
    members = membership(labels)
    between = (members @ edges @ members.T).toarray() / max(float(edges.sum()), 1e-9)
    return float(np.trace(between) - (between.sum(axis=0) ** 2).sum())
