"""Finding the pages whose closest neighbours are in another branch of a site's folders."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hypergraph.clustering.views import Matrix

NEIGHBOURS = 10
_MAJORITY = 0.6


class Misfiled(NamedTuple):
    row: int
    score: float
    folder: str  # the key of the deepest one that holds most of its neighbours
    there: int
    neighbours: int


def misfiled(keys: Sequence[str], near: Matrix) -> Iterator[Misfiled]:
    """`near` has a row for each of the pages' `keys`, with its neighbours' similarities."""
    folders = [_folders(key) for key in keys]
    sizes = Counter(folder for chain in folders for folder in chain)
    for row, chain in enumerate(folders):
        span = slice(*near.indptr[row : row + 2])
        others, weights = near.indices[span].tolist(), near.data[span].tolist()
        shares: dict[str, float] = {}
        for other, weight in zip(others, weights, strict=True):
            for folder in folders[other]:
                shares[folder] = shares.get(folder, 0) + weight / sum(weights)
        home = sorted((folder for folder, share in shares.items() if share >= _MAJORITY), key=len)
        depth = next((at for at, (own, theirs) in enumerate(zip(chain, home, strict=False)) if own != theirs), 0)
        if not depth or len(others) <= 2:
            continue
        own, theirs = chain[depth], home[depth]
        # In a small folder few neighbours can be, and a wrong turn near the top matters more than one far down.
        room = min((sizes[own] - 1) / NEIGHBOURS, 1)
        score = (shares[theirs] - 3 * shares.get(own, 0)) * room * (sizes[chain[depth - 1]] / len(keys)) ** 0.1
        if score > 0:
            yield Misfiled(row, score, home[-1], sum(home[-1] in folders[other] for other in others), len(others))


def _folders(key: str) -> list[str]:
    """The folders above a page, from its host down. A name that is no URL has none."""
    parts = key.partition("?")[0].split("/")[:-1]
    return ["/".join(parts[:depth]) + "/" for depth in range(3, len(parts) + 1)] if key.startswith("//") else []
