"""Pages that are marked noindex, or that have nofollow links."""

from collections.abc import Iterator

from hypergraph.audit.context import Audit
from hypergraph.graph import answers
from hypergraph.model.results import Finding


def find(audit: Audit) -> Iterator[Finding]:
    for page in answers.robots_marks(audit.database, audit.run.collection):
        marks = ["It is marked noindex."] if page.noindex else []
        if page.nofollow:
            marks.append(f"It has nofollow on {page.nofollow} of its links.")
        if page.url in audit.rows:
            yield Finding(
                page.url, page.title or "", page.nofollow, " ".join(marks), action="Check that this is meant."
            )
