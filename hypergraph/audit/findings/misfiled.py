"""Pages whose closest neighbours are in another branch of the site's folders, where those folders are subjects."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from hypergraph.audit.context import Audit, ranked
from hypergraph.audit.folders import folders_above, shown_folder
from hypergraph.clustering.matrices import entries_in, top_entries
from hypergraph.model.results import Finding

_NEIGHBOURS = 10
_MAJORITY = 0.6
_OWN_FOLDER_WEIGHT = 3  # what a neighbour in the page's own folder counts against one in the other
_COHESION = 0.5  # of a folder that is a subject: how far its pages' neighbours are from chance to being all in it
_NO_SUBJECT = re.compile(r"/(?:v?[\d._-]+|[0-9a-f]{8,})/$")  # a date, a version or an id
_SURE = 0.85  # the score from which it is in the plan


class _Place(NamedTuple):
    folders: list[str]  # above a page, from its host down
    neighbours: list[int]
    shares: defaultdict[str, float]  # of their likeness that lies under each folder


def find(audit: Audit) -> list[Finding]:
    return [] if audit.is_of_papers else ranked(_misfiled(audit))


def _misfiled(audit: Audit) -> Iterator[Finding]:
    places = _places(audit)
    sizes = Counter(folder for place in places for folder in place.folders)
    subjects = _subjects(places, sizes)
    for row, (above, neighbours, shares) in enumerate(places):
        majority = sorted((folder for folder, share in shares.items() if share >= _MAJORITY), key=len)
        # The depth at which the page's path parts from that of most neighbours. At 0 they are on another host.
        depth = next((at for at, (own, theirs) in enumerate(zip(above, majority, strict=False)) if own != theirs), 0)
        if not depth or len(neighbours) <= 2 or not {above[depth], majority[depth]} <= subjects:
            continue
        own, theirs = above[depth], majority[depth]
        # In a small folder few neighbours can be, and a wrong turn near the top matters more than one far down.
        room = min((sizes[own] - 1) / _NEIGHBOURS, 1)
        height = (sizes[above[depth - 1]] / len(places)) ** 0.1
        score = (shares[theirs] - _OWN_FOLDER_WEIGHT * shares[own]) * room * height
        if score > 0:
            yield _finding(audit, row, score, [folder for folder in majority if folder in subjects][-1], places)


def _places(audit: Audit) -> list[_Place]:
    """A page that is its folder's only one, as at /install/, is in the folder above."""
    every = [folders_above(page.key) for page in audit.features.pages]
    sizes = Counter(folder for above in every for folder in above)
    folders = [[folder for folder in above if sizes[folder] > 1] for above in every]
    nearest = top_entries(audit.likeness.nearest, _NEIGHBOURS)
    places = []
    for row, above in enumerate(folders):
        likenesses = entries_in(nearest, row)
        shares: defaultdict[str, float] = defaultdict(float)
        total = sum(likenesses.values())
        for other, likeness in likenesses.items():
            for folder in folders[other]:
                shares[folder] += likeness / total
        places.append(_Place(above, list(likenesses), shares))
    return places


def _subjects(places: list[_Place], sizes: Counter[str]) -> set[str]:
    """The folders whose pages are like each other, and not those that sort pages by their date, author or type."""
    inside: defaultdict[str, float] = defaultdict(float)
    for place in places:
        for folder in place.folders:
            inside[folder] += place.shares.get(folder, 0) / sizes[folder]
    subjects = set()
    for folder, share in inside.items():
        chance, most = (sizes[folder] - 1) / len(places), min((sizes[folder] - 1) / _NEIGHBOURS, 1)
        if share - chance >= _COHESION * (most - chance) and not _NO_SUBJECT.search(folder):
            subjects.add(folder)
    return subjects


def _finding(audit: Audit, row: int, score: float, folder: str, places: list[_Place]) -> Finding:
    above, neighbours, _ = places[row]
    there = sum(folder in places[other].folders for other in neighbours)
    present, better = (audit.local.relative(shown_folder(one)) for one in (above[-1], folder))
    action = f"Move it from {present} to {better}, or link to it from there."
    reason = f"It is under {present}, and {there} of its {len(neighbours)} closest {audit.noun}s are under {better}"
    finding = audit.finding(row, None, score, action, reason, 0.3 * score * (score >= _SURE))
    return replace(finding, related=finding.url.partition("//")[0] + folder)
