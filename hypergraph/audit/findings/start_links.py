"""For each topic, the pages that do not link to its start."""

from collections.abc import Iterator
from dataclasses import replace

from hypergraph.audit.context import Audit, ranked
from hypergraph.clustering.matrices import columns_in
from hypergraph.model.mentions import mention
from hypergraph.model.results import Finding

_CUSTOM = 2 / 3  # the share of a topic's pages that link to its start, from which the others should too
_LEAST_LINKING = 4
_GAIN = 0.2  # of the first link. Each further one adds less


def find(audit: Audit) -> list[Finding]:
    return [] if audit.is_of_papers else ranked(_unlinked(audit))


def _unlinked(audit: Audit) -> Iterator[Finding]:
    linking = audit.features.links.T.tocsr()
    urls = [page.url for page in audit.features.pages]
    for topic in audit.run.topics:
        if not topic.start or (start := audit.rows.get(topic.start.url)) is None:
            continue
        others = set(audit.rows_of(topic).tolist()) - {start}
        if not (unlinked := sorted(others.difference(columns_in(linking, start)))):
            continue
        done = len(others) - len(unlinked)
        # The start then is an overview, and its author counts these pages among the topic's.
        is_due = done >= max(_CUSTOM * len(others), _LEAST_LINKING) and set(unlinked) <= set(
            columns_in(audit.features.content_links, start)
        )
        lead = "Link to" if is_due else "If it serves as an overview, link to"
        action = f"{lead} {audit.quoted(start)} from {audit.count(len(unlinked))} of {mention(topic.path)}."
        reason = f"It is where that topic starts, and {done or 'none'} of its {len(others):,} other {audit.noun}s link to it."
        finding = audit.finding(start, None, len(unlinked), action, reason, is_due * _GAIN * len(unlinked) ** 0.5)
        yield replace(finding, pages=tuple(urls[row] for row in unlinked), topic=topic.path)
