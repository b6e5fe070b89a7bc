"""Pages that have little in common with their cluster."""

from hypergraph.audit.context import Audit, ranked
from hypergraph.model.results import Finding


def find(audit: Audit) -> list[Finding]:
    found = []
    for cluster in audit.run.clusters:
        reason = f"has little in common with {audit.quoted_name(cluster.number)}"
        poor = [member for member in cluster.members if member.poor_fit]
        found += [Finding(member.url, member.title, 1 - member.similarity, reason) for member in poor]
    return ranked(found)
