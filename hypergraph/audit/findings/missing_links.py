"""Links to add: where a page's text names another page, and does not link to it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from more_itertools import map_reduce, take, unique_everseen

from hypergraph.audit.anchors import Anchor, Titles
from hypergraph.audit.blocks import best_pairs, blocks
from hypergraph.audit.context import Audit, ranked
from hypergraph.clustering.matrices import binary, inverse, scale_rows
from hypergraph.clustering.pairs import Pairs
from hypergraph.model.arrays import Floats, Ints, Matrix
from hypergraph.model.results import Finding

_CANDIDATES, _FOR_A_PAGE, _ON_AVERAGE = 12, 3, 2
_LEAST_SHARE, _MENTION = 0.5, 0.8  # of a title's weight: for an anchor, and for a page to count as naming it
# A pair's odds are a product. Its powers are rounded from a logistic regression on links that were hidden.
_SHARE_POWER, _NEIGHBOUR_POWER, _LINKING_POWER, _MENTION_POWER, _HABIT_POWER = 2.5, 0.25, 0.5, 0.67, 0.5
_LINK_BACK, _EXACT = 4.5, 2.0
_LEAST_ODDS = 0.03


def find(audit: Audit) -> list[Finding]:
    """Links to a topic's start and to orphans come first, and have a score above 1."""
    if audit.run.details.material == "papers":
        return []
    titles = Titles(audit.features)
    anchored = sorted(_anchored(audit, titles), key=lambda link: -link.odds)
    return ranked(_findings(audit, titles, anchored[: _ON_AVERAGE * len(audit.features.pages)]))


class _Link(NamedTuple):
    source: int
    target: int
    anchor: Anchor
    odds: float


def _anchored(audit: Audit, titles: Titles) -> Iterator[_Link]:
    """Only the pages that may have a good one are read."""
    pairs = _candidates(audit, titles.shares())
    by_source = map_reduce(np.flatnonzero(pairs.score * _EXACT >= _LEAST_ODDS), pairs.source.item)
    for source, text in audit.texts(by_source):
        odds = {pairs.target.item(place): pairs.score.item(place) for place in by_source[source]}
        links = [
            _Link(source, target, anchor, odds[target] * anchor.share**_SHARE_POWER * _EXACT**anchor.is_exact)
            for target, anchor in titles.anchors_in(text, sorted(odds)).items()
            if anchor.share > _LEAST_SHARE and not titles.is_own_subject(source, anchor)
        ]
        good = sorted((link for link in links if link.odds >= _LEAST_ODDS), key=lambda link: -link.odds)
        yield from take(_FOR_A_PAGE, unique_everseen(good, key=lambda link: link.anchor.words.lower()))


def _candidates(audit: Audit, shares: Matrix) -> Pairs:
    """Pairs whose source has most words of the target's title, with their odds but for the anchor."""
    features, words = audit.features, audit.torus.views.words
    links, rows, has_word = binary(features.content_links), audit.main_words, binary(words)
    neighbours = binary(links + links.T)
    damped = scale_rows(neighbours, inverse(np.sqrt(neighbours.sum(axis=1))))  # a hub says little of its neighbours
    own_links: Floats = links.sum(axis=1) + 1
    habit = (own_links / own_links.mean()) ** _HABIT_POWER  # of linking at all
    names = np.unique([page.title.lower() for page in features.pages], return_inverse=True)[1]

    def in_block(block: Ints) -> Pairs:
        their_words, their_neighbours, their_links = rows[block].T.tocsr(), damped[:, block], links[block].T.tocsr()
        covered = has_word[block] @ shares[block].T.tocsr()
        naming = covered > _MENTION
        # Do the pages that name a target tend to link to it?
        custom = (naming.multiply(links[block][:, block]).sum(axis=0) + 0.5) ** _LINKING_POWER
        custom /= (naming.sum(axis=0) + 2) ** _MENTION_POWER
        places = np.zeros(len(names), np.intp)
        places[block] = np.arange(len(block))

        def score(chunk: Ints) -> Floats:
            likeness = (rows[chunk] @ their_words).toarray() + 0.02
            shared = (neighbours[chunk] @ their_neighbours).toarray() + 0.1
            odds: Floats = likeness * shared**_NEIGHBOUR_POWER * custom * habit[chunk, None]
            odds[their_links[chunk].toarray() > 0] *= _LINK_BACK
            is_unnamed, is_namesake = (
                covered[places[chunk]].toarray() <= _LEAST_SHARE,
                names[chunk, None] == names[block],
            )
            odds[is_unnamed | is_namesake | (features.links[chunk][:, block].toarray() > 0)] = 0
            return odds

        return best_pairs(block, score, _CANDIDATES)

    return Pairs.joined([in_block(block) for block in blocks(audit.rows_by_cluster)])


def _findings(audit: Audit, titles: Titles, anchored: list[_Link]) -> Iterator[Finding]:
    pages, links = audit.features.pages, audit.features.content_links
    starts = {topic.start.url: topic.label for topic in reversed(audit.run.topics) if topic.start}
    linked_from = np.bincount(links.indices, minlength=len(pages))
    for source, target, anchor, odds in anchored:
        other, reasons = pages[target], []
        if other.url in starts:
            reasons.append(f"it is where “{starts[other.url]}” starts")
        if not linked_from[target]:
            reasons.append("no article links to it in its text")
        score = bool(reasons) + odds / (1 + odds)
        if links[target, source]:
            reasons.append("it links back")
        reasons = reasons or ["they are its title" if anchor.is_exact else "they are most of its title"]
        reason = f"link the words “{anchor.words}” to “{titles.shown[target]}”: {', and '.join(reasons)}"
        yield Finding(pages[source].url, pages[source].title, score, reason, other.url, anchor.words, anchor.sentence)
