"""The spaces in which the default method looks for its start: words, diffused over links as far as they deserve."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from hypergraph.clustering.linkage import tree_of
from hypergraph.clustering.start.diffusion import LinkWalk, diffused
from hypergraph.clustering.start.embedding import centred, latent, neighbour_walk, principal
from hypergraph.clustering.views import (
    Counts,
    Floats,
    Ints,
    Matrix,
    Torus,
    frequency,
    membership,
    rarity,
    reweighted,
    unit,
)

SMALL = 500  # pages
SAMPLE = slice(20_000)  # enough pages to find the clusters in; canonical order is a random one
_ALL_PAIRS = 2_000
_RANK, _LINK_RANK, _OUTLINE_RANK = 100, 64, 64
_LINKS_WORTH_WORDS = 120
_SITE_STRENGTHS = (0.92, 0.99, 1.0)
_SITE_MODULARITY = 0.45
_CHANCE_HOMOPHILY, _CLEAR_HOMOPHILY = 0.03, 0.15


@dataclass(frozen=True)
class Landscape:
    spaces: list[Floats]  # each has a unit row for every page
    strength: float  # of the diffusion in the typical space
    walk: LinkWalk
    is_site: bool
    plain: Floats  # before any diffusion or centring

    @property
    def typical(self) -> Floats:
        return self.spaces[1]

    def outline(self, pages: slice) -> Floats:
        """The leading components of the two weakest diffusions, in which the number of clusters is judged."""
        return unit(principal(self.spaces[0][pages] + self.typical[pages], _OUTLINE_RANK))


def survey(counts: Counts, torus: Torus, rng: np.random.Generator) -> Landscape:
    plain = _plain_space(counts, torus, rng)
    points = centred(plain)
    if counts.size <= _ALL_PAIRS:  # few pages share few words, so each borrows from its nearest neighbours
        borrowing = 0.7 if counts.size <= SMALL else 0.4
        points = centred(unit(diffused(neighbour_walk(points).dot, points, [borrowing])[0]))
    walk = LinkWalk(counts.links, torus)
    # Where words are few and noisy, only their leading components show whether linked pages agree.
    homophily = max(walk.homophily(points), walk.homophily(principal(points, 4)))
    trust = float(np.interp(homophily, (_CHANCE_HOMOPHILY, _CLEAR_HOMOPHILY), (0, 1)))
    # A page without words must get its vector from its links, however little they are trusted.
    least = 0.0 if points.any(axis=1).all() or not torus.present[1:].any() else 0.1

    def spread(strengths: list[float]) -> tuple[list[Floats], float]:
        strengths = [max(trust * strength, least) for strength in strengths]
        return [unit(space) for space in diffused(walk, points, strengths)], strengths[1]

    # Pages that share a menu are one site, and if its links fall into sections, those are its owner's own filing.
    if trust == 1 and counts.links.nnz and 2 * frequency(counts.out_links).max(initial=0) > counts.size:
        spaces, strength = spread(list(_SITE_STRENGTHS))
        if _best_modularity(spaces[1], walk.edges, rng) >= _SITE_MODULARITY:
            by_links_alone = centred(unit(walk(walk(walk(latent(torus.views[1], _LINK_RANK, rng))))))
            return Landscape([*spaces, by_links_alone], strength, walk, is_site=True, plain=plain)
    # Otherwise links are evidence beside the words, and count for less the more words a page has.
    odds = _LINKS_WORTH_WORDS * counts.size / max(counts.words.nnz, 1)
    spaces, strength = spread([odds * factor / (1 + odds * factor) for factor in (0.5, 1, 2)])
    return Landscape(spaces, strength, walk, is_site=False, plain=plain)


def _plain_space(counts: Counts, torus: Torus, rng: np.random.Generator) -> Floats:
    words = counts.words
    if not words.nnz:
        return latent(sparse.hstack(torus.views[1:], format="csr"), _RANK, rng)
    # A word so rare that it ties a page to only one or two others says little about topics.
    worth = rarity(words) * np.sqrt(np.log1p(frequency(words), dtype=np.float32))
    if counts.size <= SMALL:
        return latent(reweighted(words, np.sqrt(words.data), worth), _RANK, rng)
    # With many pages there is evidence to spare: repeats of a word are damped, and so are the largest topics.
    return latent(reweighted(words, words.data ** np.float32(0.15), worth), _RANK, rng, power=0.5)


def _best_modularity(space: Floats, edges: Matrix, rng: np.random.Generator) -> float:
    tree = tree_of(unit(principal(space[SAMPLE], 32)), 32, "ward", rng)
    edges = edges[SAMPLE, SAMPLE]
    return max(_modularity(edges, tree.cut(k)) for k in (2, 3, 4, 6, 8, 12, 16))


def _modularity(edges: Matrix, labels: Ints) -> float:
    members = membership(labels)
    between = (members @ edges @ members.T).toarray() / max(edges.sum(), 1e-9)
    return float(np.trace(between) - (between.sum(axis=0) ** 2).sum())
