"""Pages with the same text as another, or with most of its sentences."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from hypergraph.audit.blocks import best_pairs, blocks
from hypergraph.audit.context import Audit, ranked
from hypergraph.clustering.pairs import Pairs
from hypergraph.model.arrays import Ints
from hypergraph.model.results import Finding
from hypergraph.parsing.words import sentences_of

_PARTNERS = 3
_LEAST_COSINE = 0.3  # of two pages whose sentences are worth comparing
_LEAST_SHARED = 0.6  # of the longer page's sentences
_LEAST_SENTENCES = 4
_BOILERPLATE = 5  # pages, from which a sentence that they all have shows no copy


def find(audit: Audit) -> list[Finding]:
    """An exact copy scores 2 or more, and any other its share of sentences."""
    copies = [member for member in audit.run.members if member.duplicate_of]
    sizes = Counter(member.duplicate_of for member in copies)
    exact = [
        Finding(copy.url, copy.title, sizes[copy.duplicate_of] + 1, "has the same text as", copy.duplicate_of)
        for copy in copies
    ]
    return ranked([*exact, *_near_copies(audit, {copy.url for copy in copies})])


def _near_copies(audit: Audit, exact: set[str]) -> Iterator[Finding]:
    """Of two, the one to keep is the one that more pages link to, or else has the shorter URL."""
    pages = audit.features.pages
    pairs = _close_pairs(
        audit, np.array([row for row in audit.rows_by_cluster if pages[row].url not in exact], np.intp)
    )
    rows = sorted({row for pair in pairs for row in pair})
    sentences = {row: set(map(hash, sentences_of(text))) for row, text in audit.texts(rows)}
    uses = Counter(sentence for its in sentences.values() for sentence in its)
    boilerplate = {sentence for sentence, count in uses.items() if count >= _BOILERPLATE}
    own = {row: its - boilerplate for row, its in sentences.items()}
    linked_from = np.bincount(audit.features.links.indices, minlength=len(pages))
    found: dict[int, Finding] = {}
    for pair in pairs:
        kept, copy = sorted(pair, key=lambda row: (-linked_from[row], len(pages[row].url), row))
        shared = len(own[kept] & own[copy])
        if shared >= max(_LEAST_SENTENCES, _LEAST_SHARED * max(len(own[kept]), len(own[copy]))):
            share = len(sentences[kept] & sentences[copy]) / len(sentences[copy])
            reason = f"{share:.0%} of its sentences are also in another page. If they are one, keep"
            found.setdefault(copy, Finding(pages[copy].url, pages[copy].title, share, reason, pages[kept].url))
    yield from found.values()


def _close_pairs(audit: Audit, order: Ints) -> list[tuple[int, int]]:
    rows = audit.main_words

    def in_block(block: Ints) -> Pairs:
        columns = rows[block].T.tocsr()
        return best_pairs(block, lambda chunk: (rows[chunk] @ columns).toarray(), _PARTNERS)

    pairs = Pairs.joined([in_block(block) for block in blocks(order)])
    ends = np.sort(np.column_stack([pairs.source, pairs.target])[pairs.score >= _LEAST_COSINE])
    return sorted(set(map(tuple, ends.tolist())))
