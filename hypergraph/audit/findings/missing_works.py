"""Works that many of the papers cite, and that are not among them."""

from collections.abc import Iterator

from hypergraph.audit.context import Audit
from hypergraph.model.results import Finding

_LEAST_CITING = 3


def find(audit: Audit) -> Iterator[Finding]:
    for work in audit.most_cited:
        if work.outside and work.links >= _LEAST_CITING:
            reason = f"{work.links:,} of the papers cite it, and it is not among them."
            gain = work.links**0.5
            yield Finding(
                work.url, work.title, work.links, reason, action="Read it, as the field builds on it.", gain=gain
            )
