"""Pages whose words point to one cluster, and whose links to another."""

from hypergraph.audit.context import Audit, ranked
from hypergraph.model.mentions import mention
from hypergraph.model.results import Finding

_MARGIN = 0.03  # of cosine, by which the words and the links must each prefer their own cluster


def find(audit: Audit) -> list[Finding]:
    found = []
    for member in audit.run.members:
        fit = audit.fits[member.url]
        if fit.by_words and fit.by_links and fit.disagreement >= _MARGIN:
            reason = f"Its words point to {mention(fit.by_words)}, and its links to {mention(fit.by_links)}."
            action = "Check which topic it belongs to."
            found.append(Finding(member.url, member.title, fit.disagreement, reason, action=action))
    return ranked(found)
