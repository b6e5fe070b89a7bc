"""Pages whose closest neighbours are in another branch of the site's folders."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from scipy import sparse

from hypergraph.audit.blocks import FEATURES, best_pairs, blocks
from hypergraph.audit.context import Audit, ranked
from hypergraph.clustering.matrices import binary, side_by_side, top_entries, unit_rows
from hypergraph.clustering.pairs import Pairs
from hypergraph.model.arrays import Ints, Matrix
from hypergraph.model.results import Finding
from hypergraph.model.stored import StoredPage
from hypergraph.parsing.urls import is_web

_NEIGHBOURS = 10
_LINK_SIMILARITY = 0.2  # what a link between two pages adds to the sum of their three cosines
_MAJORITY = 0.6
_OWN_FOLDER_WEIGHT = 3  # what a neighbour in the page's own folder counts against one in the other


def find(audit: Audit) -> list[Finding]:
    return [] if audit.run.details.material == "papers" else ranked(_misfiled(audit))


def _misfiled(audit: Audit) -> Iterator[Finding]:
    pages = audit.features.pages
    folders = [_folders(page.key) for page in pages]
    sizes = Counter(folder for above in folders for folder in above)
    nearest = _nearest(audit)
    for row, (page, above) in enumerate(zip(pages, folders, strict=True)):
        span = slice(*nearest.indptr[row : row + 2])
        neighbours = [folders[other] for other in nearest.indices[span]]
        shares = _shares(neighbours, nearest.data[span].tolist())
        majority = sorted((folder for folder, share in shares.items() if share >= _MAJORITY), key=len)
        # The depth at which the page's path parts from that of most neighbours. At 0 they are on another host.
        depth = next((at for at, (own, theirs) in enumerate(zip(above, majority, strict=False)) if own != theirs), 0)
        if not depth or len(neighbours) <= 2:
            continue
        own, theirs = above[depth], majority[depth]
        # In a small folder few neighbours can be, and a wrong turn near the top matters more than one far down.
        room = min((sizes[own] - 1) / _NEIGHBOURS, 1)
        height = (sizes[above[depth - 1]] / len(pages)) ** 0.1
        score = (shares[theirs] - _OWN_FOLDER_WEIGHT * shares[own]) * room * height
        if score > 0:
            yield _finding(audit, page, score, majority[-1], neighbours)


def _nearest(audit: Audit) -> Matrix:
    """(n, n): the similarities of each page's nearest neighbours."""
    main_links = (unit_rows(top_entries(view, FEATURES)) for view in audit.torus.views.link_views)
    rows = side_by_side([audit.main_words, *main_links])
    links = audit.features.content_links
    linked = binary(links + links.T)

    def in_block(block: Ints) -> Pairs:
        columns, bonus = rows[block].T.tocsr(), _LINK_SIMILARITY * linked[:, block]
        return best_pairs(block, lambda chunk: (rows[chunk] @ columns).toarray() + bonus[chunk].toarray(), _NEIGHBOURS)

    pairs = Pairs.joined([in_block(block) for block in blocks(audit.rows_by_cluster)])
    return sparse.csr_array((pairs.score, (pairs.source, pairs.target)), shape=links.shape)


def _folders(key: str) -> list[str]:
    """The folders above a page, from its host down. A name that is no URL has none."""
    parts = key.partition("?")[0].split("/")[:-1]
    return ["/".join(parts[:depth]) + "/" for depth in range(3, len(parts) + 1)] if key.startswith("//") else []


def _shares(neighbours: list[list[str]], similarities: list[float]) -> defaultdict[str, float]:
    """How much of the neighbours' similarity lies under each folder."""
    shares: defaultdict[str, float] = defaultdict(float)
    total = sum(similarities)
    for above, similarity in zip(neighbours, similarities, strict=True):
        for folder in above:
            shares[folder] += similarity / total
    return shares


def _finding(audit: Audit, page: StoredPage, score: float, folder: str, neighbours: list[list[str]]) -> Finding:
    url = page.url.partition("//")[0] + folder
    shown = "/" + folder.split("/", 3)[3] if is_web(url) else url
    reason = f"{sum(folder in above for above in neighbours)} of its {len(neighbours)} closest pages are under {shown}"
    if fit := audit.fits.get(page.url):
        reason += f", and it is in the cluster {audit.quoted_name(fit.cluster)}"
    return Finding(page.url, page.title, score, reason, url)
