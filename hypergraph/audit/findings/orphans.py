"""Pages that nothing links to."""

from collections.abc import Iterator

from hypergraph.audit.context import Audit
from hypergraph.graph import answers
from hypergraph.model.results import Finding


def find(audit: Audit) -> Iterator[Finding]:
    for page in answers.orphans(audit.database, audit.run.collection, audit.limit):
        yield Finding(page.url, page.title or "", page.words, "no page links to it")
