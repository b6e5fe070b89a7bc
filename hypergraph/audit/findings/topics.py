"""Topics that are thin, stale, growing or cut off from the rest."""

from typing import NamedTuple

import numpy as np
from scipy.special import bdtr, bdtrc

from hypergraph.audit.context import Audit, ranked
from hypergraph.clustering.matrices import binary
from hypergraph.model.arrays import Floats, Ints
from hypergraph.model.mentions import mention
from hypergraph.model.results import Finding

_LEAST_PAGES = 5
_THIN = 1 / 3  # of the usual page's length
_STALE_YEARS = 2
_RECENT_SHARE = 0.25  # of the dated pages
_GROWTH = 1.5  # times that share
_CHANCE = 0.01  # at most, that so many or so few of a topic's pages would be recent by luck
_USUAL_TIES = (
    0.2  # the share of all pages that have a link with another broad topic, from which a lack of them stands out
)


class _State(NamedTuple):
    reason: str  # completes "The topic"
    action: str
    gain: float


def find(audit: Audit) -> list[Finding]:
    """A subtopic is not said to be what its parent is. Only the broad topics are in the plan."""
    dates = _Dates(audit)
    judges = [dates.stale, dates.growing]
    if not audit.is_of_papers:
        judges += [_Lengths(audit).thin, _Ties(audit).cut_off]
    found = []
    for judge in judges:
        waiting = list(audit.run.clusters)
        while waiting:
            topic = waiting.pop()
            rows = audit.rows_of(topic)
            state = judge(rows) if len(rows) >= _LEAST_PAGES else None
            if not (state and topic.start):
                waiting += topic.children
                continue
            reason, gain = f"{mention(topic.path)} {state.reason}", state.gain * ("." not in topic.path)
            url, title = topic.start.url, topic.start.title
            action = state.action.format(mention(topic.path))
            found.append(Finding(url, title, topic.size, reason, action=action, topic=topic.path, gain=gain))
    return ranked(found)


class _Dates:
    """Time is measured against the newest page, and not today, as an archive or an export may be old."""

    def __init__(self, audit: Audit) -> None:
        self._audit = audit
        exactness = 4 if audit.is_of_papers else 7
        self._dates = np.array([(page.date or "")[:exactness] for page in audit.features.pages])
        known = np.sort(self._dates[self._dates != ""])
        self._since = str(known[int(len(known) * (1 - _RECENT_SHARE))]) if len(known) else ""
        self._share = float(np.mean(known >= self._since)) if len(known) else 1.0
        self._newest = str(known[-1]) if len(known) else ""

    def stale(self, rows: Ints) -> _State | None:
        dates = self._of(rows)
        if not dates or int(self._newest[:4]) - int(dates[-1][:4]) <= _STALE_YEARS:
            return None
        if dates[-1] >= self._since or bdtr(0, len(dates), self._share) > _CHANCE:
            return None
        reason = (
            f"is stale: its newest {self._audit.noun} is from {dates[-1][:4]}, and others go on to {self._newest[:4]}."
        )
        if self._audit.is_of_papers:
            return _State(reason, "Check whether the work on {} goes on under other words.", 0)
        return _State(reason, "Bring {} up to date, beginning here, or mark it as an archive.", 0.6)

    def growing(self, rows: Ints) -> _State | None:
        dates = self._of(rows)
        recent = sum(date >= self._since for date in dates)
        if (
            not dates
            or recent < _GROWTH * self._share * len(dates)
            or bdtrc(recent - 1, len(dates), self._share) > _CHANCE
        ):
            return None
        reason = (
            f"is growing: {recent / len(dates):.0%} of its {self._audit.noun}s are from {self._since} or later, "
            f"against {self._share:.0%} of all."
        )
        return _State(reason, "Keep an eye on {}.", 0)

    def _of(self, rows: Ints) -> list[str]:
        """In order. None unless most of the pages have one."""
        dates = sorted(filter(None, self._dates[rows].tolist()))
        return dates if 2 * len(dates) > len(rows) else []


class _Lengths:
    def __init__(self, audit: Audit) -> None:
        self._noun = audit.noun
        self._lengths: Floats = audit.features.words.counts.sum(axis=1)
        self._usual = float(np.median(self._lengths))

    def thin(self, rows: Ints) -> _State | None:
        length = float(np.median(self._lengths[rows]))
        if length >= _THIN * self._usual:
            return None
        reason = f"is thin: its {self._noun}s typically have {length / self._usual:.0%} of the usual length."
        return _State(reason, f"Fill out or join the short {self._noun}s of {{}}.", 0)


class _Ties:
    def __init__(self, audit: Audit) -> None:
        self._audit = audit
        links = audit.features.content_links
        self._links = binary(links + links.T)
        clusters = np.zeros(len(audit.rows), np.intp)
        for cluster in audit.run.clusters:
            clusters[audit.rows_of(cluster)] = cluster.number
        ends = self._links.tocoo()
        self._tied = len(np.unique(ends.row[clusters[ends.row] != clusters[ends.col]])) / len(clusters)

    def cut_off(self, rows: Ints) -> _State | None:
        if self._tied < _USUAL_TIES or not np.isin(self._links[rows].indices, rows).all():
            return None
        reason = f"is cut off: no link in the text joins any of its {self._audit.count(len(rows))} to another topic."
        return _State(reason, f"Link to this {self._audit.noun}, where {{}} starts, from a related topic.", 0.5)
