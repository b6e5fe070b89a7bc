"""Pages on the same narrow subject: their titles say the same, and their texts have the same main words."""

from hypergraph.audit.context import Audit, ranked
from hypergraph.audit.rivals import keeping, kept_and_other, may_be_meant
from hypergraph.model.results import Finding

_PARTNERS = 3
_LEAST_COSINE = 0.35
_GAIN = 0.6


def find(audit: Audit) -> list[Finding]:
    """Two pages of which one links to the other are known to differ, and papers are meant to compete."""
    if audit.is_of_papers:
        return []
    found: dict[int, Finding] = {}
    copies = {finding.url for finding in audit.findings("duplicates")}
    pages, links = audit.features.pages, audit.features.content_links
    for one, other, cosine in audit.likeness.close_pairs(_PARTNERS, _LEAST_COSINE):
        is_copy = pages[one].url in copies or pages[other].url in copies
        is_same = audit.titles.agreement(one, other) == 1 and pages[one].language == pages[other].language
        if is_copy or not is_same or links[one, other] or links[other, one]:
            continue
        kept, rival = kept_and_other(audit, one, other)
        action = f"{keeping(audit, kept, rival)} Or give them titles that tell them apart."
        reason = "Their titles say the same, their texts have the same main words, and neither links to the other."
        gain = _GAIN * cosine * audit.reach[kept] * (not may_be_meant(audit, one, other))
        found.setdefault(rival, audit.finding(rival, kept, cosine, action, reason, gain))
    return ranked(found.values())
