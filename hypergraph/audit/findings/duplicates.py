"""Pages with the same text as another, or with most of its sentences."""

from collections import Counter
from collections.abc import Iterator

from hypergraph.audit.context import Audit, ranked
from hypergraph.audit.rivals import keeping, kept_and_other, may_be_meant
from hypergraph.model.results import Finding
from hypergraph.parsing.words import sentences_of

_PARTNERS = 4
_LEAST_COSINE = 0.3  # of two pages whose sentences are worth comparing
_LEAST_SHARED = 0.6  # of the longer page's sentences
_LEAST_SENTENCES = 4
_BOILERPLATE = 5  # pages, from which a sentence that they all have shows no copy
_GAIN, _UNLINKED_GAIN = 1.0, 0.45


def find(audit: Audit) -> list[Finding]:
    """An exact copy scores 2 or more, and any other its share of sentences."""
    originals = {
        audit.rows[member.url]: audit.rows[member.duplicate_of]
        for member in audit.run.members
        if member.url in audit.rows and member.duplicate_of in audit.rows and member.duplicate_of
    }
    return ranked([*_exact_copies(audit, originals), *_near_copies(audit, set(originals))])


def _exact_copies(audit: Audit, originals: dict[int, int]) -> Iterator[Finding]:
    sizes, pages = Counter(originals.values()), audit.features.pages
    for copy, kept in originals.items():
        if pages[copy].text_digest == pages[kept].text_digest:  # either may have been edited since the run
            reason = f"It has the same text as {audit.quoted(kept)}."
            gain = _gain(audit, kept, copy)
            yield audit.finding(copy, kept, sizes[kept] + 1, keeping(audit, kept, copy), reason, gain)


def _gain(audit: Audit, kept: int, copy: int) -> float:
    """A copy that no text links to misleads few, and may be only a mirror's."""
    return 0 if may_be_meant(audit, kept, copy) else (_GAIN if audit.linked_from[copy] else _UNLINKED_GAIN)


def _near_copies(audit: Audit, exact: set[int]) -> Iterator[Finding]:
    close = audit.likeness.close_pairs(_PARTNERS, _LEAST_COSINE)
    pairs = [(one, other) for one, other, _ in close if one not in exact and other not in exact]
    rows = sorted({row for pair in pairs for row in pair})
    sentences = {row: set(map(hash, sentences_of(text))) for row, text in audit.texts(rows)}
    uses = Counter(sentence for its in sentences.values() for sentence in its)
    boilerplate = {sentence for sentence, count in uses.items() if count >= _BOILERPLATE}
    own = {row: its - boilerplate for row, its in sentences.items()}
    found: dict[int, Finding] = {}
    for pair in pairs:
        kept, copy = kept_and_other(audit, *pair)
        shared = len(own[kept] & own[copy])
        if shared >= max(_LEAST_SENTENCES, _LEAST_SHARED * max(len(own[kept]), len(own[copy]))):
            share = len(sentences[kept] & sentences[copy]) / len(sentences[copy])
            reason = f"{share:.0%} of its sentences are also in {audit.quoted(kept)}."
            gain = share * _gain(audit, kept, copy)
            found.setdefault(copy, audit.finding(copy, kept, share, keeping(audit, kept, copy), reason, gain))
    yield from found.values()
