"""For each topic, the pages that do not link to its start."""

from collections.abc import Iterator
from dataclasses import replace

from hypergraph.audit.context import Audit, ranked
from hypergraph.model.mentions import mention
from hypergraph.model.results import Finding

_CUSTOM = 2 / 3  # the share of a topic's pages that link to its start in their text, from which the others should too
_LEAST_LINKING = 4
_GAIN = 0.2  # of the first link. Each further one adds less


def find(audit: Audit) -> list[Finding]:
    return [] if audit.is_of_papers else ranked(_unlinked(audit))


def _unlinked(audit: Audit) -> Iterator[Finding]:
    linking, linking_in_text = audit.features.links.T.tocsr(), audit.features.content_links.T.tocsr()
    urls = [page.url for page in audit.features.pages]
    for topic in audit.run.topics:
        if not topic.start or (start := audit.rows.get(topic.start.url)) is None:
            continue
        others = [row for row in audit.rows_of(topic).tolist() if row != start]
        sources, in_text = (
            set(links.indices[slice(*links.indptr[start : start + 2])].tolist()) for links in (linking, linking_in_text)
        )
        if not (unlinked := [row for row in others if row not in sources]):
            continue
        done = len(others) - len(unlinked)
        reason = f"It is where that topic starts, and {done or 'none'} of its {len(others):,} other {audit.noun}s link to it."
        is_custom = len(in_text.intersection(others)) >= max(_CUSTOM * len(others), _LEAST_LINKING)
        lead = "Link to" if is_custom else "If it serves as an overview, link to"
        action = f"{lead} {audit.quoted(start)} from {audit.count(len(unlinked))} of {mention(topic.path)}."
        gain = is_custom * _GAIN * len(unlinked) ** 0.5
        finding = audit.finding(start, None, len(unlinked), action, reason, gain)
        yield replace(finding, pages=tuple(urls[row] for row in unlinked), topic=topic.path)
