"""What a report knows of each page: its topic, its place on the map, its links and its nearest pages."""

from contextlib import suppress
from itertools import pairwise

import numpy as np
from scipy import sparse

from hypergraph.audit.context import Audit
from hypergraph.clustering.mapping import map_of
from hypergraph.clustering.matrices import top_entries
from hypergraph.graph import reports, runs
from hypergraph.model.arrays import Ints, Matrix
from hypergraph.model.report import Pages
from hypergraph.model.runs import Cluster
from hypergraph.reporting.report.places import Places
from hypergraph.topics.selection import NoPages

_NEAREST, _WORDS = 5, 5
_DATED_SHARE = 0.1  # of the pages. A few dates say nothing of the topics


def columns_of(audit: Audit, places: Places) -> Pages:
    """`places` has no page yet. Those that it gets later show in these columns too."""
    run, members = audit.run, audit.run.members
    aside = runs.set_aside(audit.database, run.id)
    for page in members:
        places.of(page.url, page.title)
    for other in aside:
        places.of(other.url, other.title)
    nearest, links = _among_members(audit)
    levels = [_numbered(topics, places, len(members)) for topics in (run.clusters, run.leaves)]
    points = 100 * map_of(top_entries(nearest, nearest.shape[0]), levels) if members else np.zeros(0, complex)
    leaves = [place for place, topic in enumerate(run.topics) if not topic.children]
    words = reports.telling_words(audit.database, run.id, _WORDS)
    is_dated = sum(bool(member.date) for member in members) >= _DATED_SHARE * len(members)
    return Pages(
        urls=places.urls,
        titles=places.titles,
        reasons_aside=[page.reason for page in aside],
        leaves=[leaves[leaf] for leaf in levels[1].tolist()],
        x=points.real.round().astype(int).tolist(),
        y=points.imag.round().astype(int).tolist(),
        fits=[round(100 * member.similarity) for member in members],
        poor_fits=[place for place, member in enumerate(members) if member.poor_fit],
        runners_up=[audit.fits[member.url].runner_up for member in members],
        words=[list(map(places.shown, words[member.url])) for member in members],
        dates=[member.date or "" if is_dated else "" for member in members],
        authors=["; ".join(member.authors) if audit.is_of_papers else "" for member in members],
        ranks=[member.rank for member in members],
        nearest=_lists(top_entries(nearest, _NEAREST)),
        links=_lists(links.sorted_indices()),
    )


def _among_members(audit: Audit) -> tuple[Matrix, Matrix]:
    """The nearest pages and the links. A member that has left the collection has none."""
    size = len(audit.run.members)
    with suppress(NoPages):
        rows = np.array([audit.rows.get(member.url, -1) for member in audit.run.members], np.intp)
        present = np.flatnonzero(rows >= 0)
        choice = sparse.csr_array(
            (np.ones(len(present), np.float32), (present, rows[present])), (size, len(audit.rows))
        )
        back = choice.T.tocsr()
        return choice @ audit.likeness.nearest @ back, choice @ audit.features.content_links @ back
    nothing = sparse.csr_array((size, size), dtype=np.float32)
    return nothing, nothing


def _numbered(topics: list[Cluster], places: Places, size: int) -> Ints:
    """For each member, which of those topics has it."""
    numbers = np.zeros(size, np.intp)
    for number, topic in enumerate(topics):
        numbers[list(map(places.of, topic.pages))] = number
    return numbers


def _lists(matrix: Matrix) -> list[list[int]]:
    columns = matrix.indices.tolist()
    return [columns[start:stop] for start, stop in pairwise(matrix.indptr.tolist())]
