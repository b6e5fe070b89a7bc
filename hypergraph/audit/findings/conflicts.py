"""Pages whose words point to one cluster, and whose links to another."""

from hypergraph.audit.context import Audit, ranked
from hypergraph.model.results import Finding

_MARGIN = 0.03  # of cosine, by which the words and the links must each prefer their own cluster


def find(audit: Audit) -> list[Finding]:
    found = []
    for member in audit.run.members:
        fit = audit.fits[member.url]
        if fit.by_words and fit.by_links and fit.disagreement >= _MARGIN:
            by_words, by_links = audit.quoted_name(fit.by_words), audit.quoted_name(fit.by_links)
            reason = f"its words point to {by_words}, and its links to {by_links}"
            found.append(Finding(member.url, member.title, fit.disagreement, reason))
    return ranked(found)
