"""Pages that nothing links to."""

from collections.abc import Iterator

from hypergraph.audit.context import Audit
from hypergraph.clustering.matrices import entries_in
from hypergraph.graph import answers
from hypergraph.model.results import Finding

_GAIN = 0.5
_USUAL_SHARE = 0.2  # of the pages. Where more are orphans, it is the custom, or the pages that link to them are missing
_LEAST_WORDS = 30  # different ones, for a page to be worth a link
_LEAST_LIKENESS, _MOST_LIKENESS = 0.2, 0.6  # of the page that is to link to it. With more, it may be a draft of that


def find(audit: Audit) -> Iterator[Finding]:
    """In an export, most papers are cited by none of the others."""
    if audit.is_of_papers:
        return
    orphans = [page for page in answers.orphans(audit.database, audit.run.collection) if page.url in audit.rows]
    rows = {audit.rows[page.url] for page in orphans}
    is_unusual = len(rows) <= _USUAL_SHARE * len(audit.rows)
    copies = {finding.url for kind in ("duplicates", "competing") for finding in audit.findings(kind)}
    for page in orphans:
        row = audit.rows[page.url]
        source = _nearest_reachable(audit, row, rows)
        action = "Link to it" if source is None else f"Link to it from {audit.quoted(source)}, which is closest to it"
        is_wanted = page.words >= _LEAST_WORDS and not page.noindex and page.url not in copies
        gain = _GAIN * (is_unusual and is_wanted and source is not None)
        yield audit.finding(row, source, page.words, f"{action}.", f"No {audit.noun} links to it.", gain)


def _nearest_reachable(audit: Audit, row: int, orphans: set[int]) -> int | None:
    alike = entries_in(audit.likeness.nearest, row).items()
    other, likeness = next((pair for pair in alike if pair[0] not in orphans), (0, 0))
    return other if _LEAST_LIKENESS <= likeness <= _MOST_LIKENESS else None
