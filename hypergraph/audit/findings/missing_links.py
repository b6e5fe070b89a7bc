"""Links to add: where a page's text names another page, and does not link to it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
from more_itertools import chunked, map_reduce, take, unique_everseen

from hypergraph.audit.anchors import LEAST_SHARE, Anchor, anchors_in
from hypergraph.audit.context import Audit, ranked
from hypergraph.audit.folders import slug_of
from hypergraph.audit.likeness import best_pairs
from hypergraph.clustering.matrices import binary, columns_in, inverse, scale_rows
from hypergraph.clustering.pairs import Pairs
from hypergraph.graph import targets
from hypergraph.model.arrays import Floats, Ints, Matrix
from hypergraph.model.mentions import mention
from hypergraph.model.results import Finding
from hypergraph.parallel.jobs import Jobs

_CANDIDATES, _FOR_A_PAGE, _ON_AVERAGE = 12, 3, 2
_MOST = 5_000  # more than anyone would add
_MOST_READ = 20_000  # pairs whose words are looked for
_MANY_PAGES, _CHUNK = 500, 50  # to read, which repay a process for each core; and in one job
_MENTION = 0.8  # the share of a title's weight from which a page counts as naming it

# A pair's odds are a product, whose powers and factors are rounded from logistic regressions on links that were hidden.
# The first odds say which pages to read.
_SHARE_POWER, _NEIGHBOUR_POWER, _LINKING_POWER, _MENTION_POWER, _HABIT_POWER = 2.5, 0.25, 0.5, 0.67, 0.5
_LINK_BACK, _EXACT = 4.5, 2.0
_LEAST_FIRST_ODDS = 0.02
# The final odds add what the reading showed.
_BASE, _FIRST_POWER, _CUSTOM_POWER, _MINOR_POWER, _NAME = 0.18, 0.67, 0.9, 0.3, 2.6
_LOOSE = 0.4  # for common words that are only near the title, which often mean something else
_LEAST_ODDS = 0.22
# Where few links are made the odds are low for all, yet these are still worth having.
_WANTED, _CITED, _CITING_WORDS = 1.5, 5.0, 3  # a link to a start or an orphan; a long title that is cited word for word


class _Link(NamedTuple):
    source: int
    target: int
    anchor: Anchor
    odds: float


def find(audit: Audit) -> list[Finding]:
    """Links to a topic's start and to orphans come first, and have a score above 1."""
    if audit.is_of_papers:
        return []
    starts = {audit.rows.get(topic.start.url): topic.path for topic in reversed(audit.run.topics) if topic.start}
    good = [
        link
        for link in _with_final_odds(audit, list(_anchored(audit)))
        if link.odds * _WANTED ** (link.target in starts or not audit.linked_from[link.target]) >= _LEAST_ODDS
    ]
    good.sort(key=lambda link: -link.odds)
    distinct = unique_everseen(good, lambda link: (link.source, link.anchor.words.lower()))
    kept = sorted(_not_yet_linked(audit, map_reduce(distinct, lambda link: link.source)), key=lambda link: -link.odds)
    del kept[min(_ON_AVERAGE * len(audit.rows), _MOST) :]
    return ranked(_finding(audit, link, starts.get(link.target)) for link in kept)


def _anchored(audit: Audit) -> Iterator[_Link]:
    """With their first odds. Only the pages that may have a good one are read."""
    titles = audit.titles
    pairs = _candidates(audit, titles.shares())
    likely = np.flatnonzero(pairs.score * _EXACT >= _LEAST_FIRST_ODDS)
    by_source = map_reduce(likely[np.argsort(-pairs.score[likely])[:_MOST_READ]], pairs.source.item)
    odds = {
        source: dict(sorted((pairs.target.item(place), pairs.score.item(place)) for place in by_source[source]))
        for source in sorted(by_source)
    }
    for (source, its_odds), anchors in zip(odds.items(), _anchors(audit, odds), strict=True):
        for (target, first), anchor in zip(its_odds.items(), anchors, strict=True):
            if anchor and anchor.share > LEAST_SHARE and not titles.is_own_subject(source, anchor):
                yield _Link(source, target, anchor, first * anchor.share**_SHARE_POWER * _EXACT**anchor.is_exact)


def _anchors(audit: Audit, targets: Mapping[int, Iterable[int]]) -> Iterator[list[Anchor | None]]:
    """For each source, those for its `targets`."""
    jobs, weighed = Jobs(are_many=len(targets) >= _MANY_PAGES), cache(audit.titles.weighed)
    texts = ((text, list(map(weighed, targets[source]))) for source, text in audit.texts(targets))
    for found in jobs.in_order(jobs.submit(anchors_in, chunk) for chunk in chunked(texts, _CHUNK)):
        yield from found


def _with_final_odds(audit: Audit, links: list[_Link]) -> Iterator[_Link]:
    """A page that is often named without a link has a common word for a title, or is not meant to be linked to."""
    named, naming = Counter(link.target for link in links), Counter(link.source for link in links)
    own_links = np.diff(audit.features.content_links.indptr)
    for link in links:
        source, target, anchor, first = link
        words = len(anchor.words.split())
        custom = (1 + audit.linked_from[target]) / named[target]
        minor = words * (1 + own_links[source]) / naming[source]
        odds = _BASE * first**_FIRST_POWER * custom**_CUSTOM_POWER * minor**_MINOR_POWER * _NAME**anchor.is_name
        odds *= _LOOSE ** (not anchor.is_name and not anchor.is_exact)
        odds *= _CITED ** (anchor.is_name and anchor.is_exact and words >= _CITING_WORDS)
        yield link._replace(odds=float(odds / audit.titles.namesakes(target)))


def _not_yet_linked(audit: Audit, by_source: dict[int, list[_Link]]) -> Iterator[_Link]:
    """The words may well carry a link already: to a page of much the same title, or to the target's old address."""
    pages, links = audit.features.pages, audit.features.content_links
    linked_keys = targets.linked_keys(audit.database, audit.collection, [pages[source].key for source in by_source])
    for (source, candidates), keys in zip(by_source.items(), linked_keys, strict=True):
        slugs = set(map(slug_of, keys)) - {""}
        linked = columns_in(links, source)
        free = (
            link
            for link in candidates
            if slug_of(pages[link.target].key) not in slugs
            and not any(audit.titles.is_like(other, link.anchor) for other in linked)
        )
        yield from take(_FOR_A_PAGE, free)


def _candidates(audit: Audit, shares: Matrix) -> Pairs:
    """Pairs whose source has most words of the target's title, with their odds but for the anchor."""
    features, words = audit.features, audit.likeness.torus.views.words
    links, rows, has_word = binary(features.content_links), audit.likeness.main_words, binary(words)
    neighbours = binary(links + links.T)
    damped = scale_rows(neighbours, inverse(np.sqrt(neighbours.sum(axis=1))))  # a hub says little of its neighbours
    own_links: Floats = links.sum(axis=1) + 1
    habit = (own_links / own_links.mean()) ** _HABIT_POWER  # of linking at all
    names = np.unique([page.title.lower() for page in features.pages], return_inverse=True)[1]

    def in_block(block: Ints) -> Pairs:
        their_words, their_neighbours, their_links = rows[block].T.tocsr(), damped[:, block], links[block].T.tocsr()
        covered = has_word[block] @ shares[block].T.tocsr()
        linked = features.links[block][:, block]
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
                covered[places[chunk]].toarray() <= LEAST_SHARE,
                names[chunk, None] == names[block],
            )
            odds[is_unnamed | is_namesake | (linked[places[chunk]].toarray() > 0)] = 0
            return odds

        return best_pairs(block, score, _CANDIDATES)

    return audit.likeness.by_blocks(in_block)


def _finding(audit: Audit, link: _Link, starts: str | None) -> Finding:
    """`starts` is the path of the topic that starts at its target, if one does."""
    source, target, anchor, odds = link
    name = audit.quoted(target)
    reasons = [
        f"The text has {'the' if anchor.share == 1 else 'a part of the'} title of {name}, and does not link to it."
    ]
    if not audit.linked_from[target]:
        reasons.append(f"No other {audit.noun}'s text does.")
    if starts:
        reasons.append(f"That is the one to read first on the topic {mention(starts)}.")
    is_wanted, chance = len(reasons) > 1, odds / (1 + odds)
    if audit.features.content_links[target, source]:
        reasons.append(f"That {audit.noun} links here.")
    is_same = anchor.words.lower() == audit.titles.shown[target].lower()
    action = f"Link the words “{anchor.words}” to {f'the {audit.noun} of that title' if is_same else name}."
    gain = (0.2 + chance) * _WANTED**is_wanted * audit.reach[source] ** 0.5
    finding = audit.finding(source, target, is_wanted + chance, action, " ".join(reasons), gain)
    return replace(finding, anchor=anchor.words, sentence=anchor.sentence)
