"""Pages that have little in common with their cluster."""

from hypergraph.audit.context import Audit, ranked
from hypergraph.model.mentions import mention
from hypergraph.model.results import Finding


def find(audit: Audit) -> list[Finding]:
    found = []
    for cluster in audit.run.clusters:
        reason, action = f"It has little in common with {mention(cluster.path)}.", "Check that it belongs here."
        poor = [member for member in cluster.members if member.poor_fit]
        found += [Finding(member.url, member.title, 1 - member.similarity, reason, action=action) for member in poor]
    return ranked(found)
