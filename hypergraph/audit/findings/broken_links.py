"""Link targets that answered with an error, or have no file."""

from collections.abc import Iterator

from hypergraph.audit.context import Audit
from hypergraph.graph import answers
from hypergraph.model.records import NOT_FOUND
from hypergraph.model.results import Finding


def find(audit: Audit) -> Iterator[Finding]:
    for target in answers.broken_links(audit.database, audit.run.collection, audit.limit):
        cause = "not found" if target.status in NOT_FOUND else f"HTTP {target.status}"
        pages = "1 page" if target.links == 1 else f"{target.links} pages"
        yield Finding(target.url, "", target.links, f"{cause}; linked from {pages}, such as", target.linked_from)
