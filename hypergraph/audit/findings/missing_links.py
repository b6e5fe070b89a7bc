"""Links that a page seems to lack."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
from scipy import sparse

from hypergraph.audit.blocks import FEATURES, best_pairs, blocks
from hypergraph.audit.context import Audit
from hypergraph.clustering.matrices import binary, inverse, scale_rows, top_entries, unit_rows
from hypergraph.clustering.pairs import Pairs
from hypergraph.model.arrays import Floats, Ints, Matrix
from hypergraph.model.features import Features
from hypergraph.model.results import Finding
from hypergraph.model.titles import SiteName
from hypergraph.parsing.words import stemmer_for, tokenize

_SUGGESTIONS = 10  # for each page
_LEAST_LIKENESS = 0.02  # of two pages that have a neighbour in common
_LEAST_SHARED = 0.1  # so that like words count without one
_TITLE_FACTOR = 16  # for a target whose title's words are all in the page
_RETURN_FACTOR = 3  # for a target that links to the page


def find(audit: Audit) -> Iterator[Finding]:
    pages, words, links = audit.features.pages, audit.torus.views.words, audit.features.content_links
    titles, neighbours = _title_words(audit.features), binary(links + links.T)
    pairs = _suggestions(audit, titles, neighbours)
    for place in np.lexsort((pairs.target, pairs.source, -pairs.score)):
        source, target = int(pairs.source[place]), int(pairs.target[place])
        page, other = pages[source], pages[target]
        if page.text_digest and page.text_digest == other.text_digest:
            continue
        title = _columns(titles, target)
        shared = len(_columns(neighbours, source) & _columns(neighbours, target))
        reasons = []
        if title and title <= _columns(words, source):
            reasons.append("it has the words of that page's title")
        if source in _columns(links, target):
            reasons.append("that page links to it")
        if shared > 1:
            reasons.append(f"they have {shared} linked pages in common")
        reason = "; ".join(reasons) or "their words are alike"
        yield Finding(page.url, page.title, float(pairs.score[place]), reason, other.url)


def _suggestions(audit: Audit, titles: Matrix, neighbours: Matrix) -> Pairs:
    """A target scores by like words and by common neighbours, and more for its title's words and for a link back."""
    words, links, existing = audit.torus.views.words, audit.features.content_links, audit.features.links
    rows, has_word = unit_rows(top_entries(words, FEATURES)), binary(words)
    damped = scale_rows(neighbours, inverse(np.sqrt(neighbours.sum(axis=1))))  # a hub says little of its neighbours
    title_shares = scale_rows(titles, inverse(titles.sum(axis=1)))

    def in_block(block: Ints) -> Pairs:
        their_words, their_titles = rows[block].T.tocsr(), title_shares[block].T.tocsr()
        their_neighbours, their_links = damped[:, block], links[block].T.tocsr()

        def score(chunk: Ints) -> Floats:
            likeness = (rows[chunk] @ their_words).toarray()
            shared = (neighbours[chunk] @ their_neighbours).toarray()
            scores: Floats = np.sqrt(likeness + np.where(shared > 0, _LEAST_LIKENESS, 0)) * (shared + _LEAST_SHARED)
            scores[(has_word[chunk] @ their_titles).toarray() > 0.999] *= _TITLE_FACTOR
            scores[their_links[chunk].toarray() > 0] *= _RETURN_FACTOR
            scores[existing[chunk][:, block].toarray() > 0] = 0
            return scores

        return best_pairs(block, score, _SUGGESTIONS)

    return Pairs.joined([in_block(block) for block in blocks(audit.rows_by_cluster)])


def _title_words(features: Features) -> Matrix:
    """The words of each page's title, without the site's name, in the columns of the word view.

    A word that only one page has is no column. No other page can have all of such a title, so its row stays empty.
    """
    column = {stem: place for place, stem in enumerate(features.words.stems)}
    site_name = set(tokenize(" ".join(SiteName.of([page.title for page in features.pages]).words)))
    rows = []
    for page in features.pages:
        stems = set(map(stemmer_for(page.language), set(tokenize(page.title)) - site_name)) - {""}
        rows.append([column[stem] for stem in stems] if stems <= column.keys() else [])
    indices = np.fromiter(chain.from_iterable(rows), np.int32)
    entries = (np.ones(len(indices), np.float32), indices, np.cumsum([0, *map(len, rows)]))
    return sparse.csr_array(entries, shape=(len(rows), len(column)))


def _columns(matrix: Matrix, row: int) -> set[int]:
    return set(matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]].tolist())
