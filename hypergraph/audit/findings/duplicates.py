"""Pages with the same text as another."""

from collections import Counter

from hypergraph.audit.context import Audit, ranked
from hypergraph.model.results import Finding


def find(audit: Audit) -> list[Finding]:
    copies = [member for member in audit.run.members if member.duplicate_of]
    sizes = Counter(member.duplicate_of for member in copies)
    return ranked(
        Finding(copy.url, copy.title, sizes[copy.duplicate_of] + 1, "has the same text as", copy.duplicate_of)
        for copy in copies
    )
