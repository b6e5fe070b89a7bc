"""The map of a run. Each cluster is a disc, near the clusters that its pages nearly joined.

Inside a disc the best fits are at the centre, and each page leans towards its runner-up cluster. The map needs nothing
but what the run stored, takes time in proportion to its pages, and never draws one page over another.
"""

import colorsys
import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hypergraph.model.arrays import Floats
from hypergraph.model.runs import Run

_COLOURS = "3b82f6 f97316 10b981 e11d48 8b5cf6 eab308 06b6d4 d946ef 84cc16 b45309 64748b f472b6".split()
_GAP = 0.07  # between discs, as a share of the radius of a disc that held every page

Points = NDArray[np.complex128]


@dataclass(frozen=True)
class Layout:
    """Neighbouring pages are about 1 apart."""

    pages: dict[str, tuple[float, float]]
    discs: list[tuple[float, float, float]]  # x, y and radius


def colour(number: int) -> str:
    if 1 <= number <= len(_COLOURS):
        return f"#{_COLOURS[number - 1]}"
    channels = colorsys.hls_to_rgb(number * 0.618 % 1, 0.45 + 0.08 * (number % 3), 0.55 if number else 0)
    return "#" + bytes(round(255 * channel) for channel in channels).hex()


def lay_out(run: Run, runners_up: Mapping[str, int | None]) -> Layout:
    """The pages that were set aside stand in a square below the discs."""
    layout = _clusters(run, runners_up)
    top = max((y + radius for _, y, radius in layout.discs), default=0) + 3
    side = math.isqrt(len(run.unclustered)) + 1
    aside = {url: (place % side - side / 2, top + place // side) for place, url in enumerate(run.unclustered)}
    return Layout(layout.pages | aside, layout.discs)


def _clusters(run: Run, runners_up: Mapping[str, int | None]) -> Layout:
    if not run.clusters:
        return Layout({}, [])
    leanings = [np.array([(runners_up.get(url) or c.number) - 1 for url in c.pages], dtype=int) for c in run.clusters]
    affinity = np.array([np.bincount(leaning, minlength=len(leanings)) / max(len(leaning), 1) for leaning in leanings])
    radii = np.sqrt(np.array([cluster.size for cluster in run.clusters]) / np.pi) + 0.8
    centres = _packed(affinity + affinity.T, radii)
    pages: dict[str, tuple[float, float]] = {}
    for cluster, centre, leaning in zip(run.clusters, centres, leanings, strict=True):
        places = (centre + _rings(np.angle(centres[leaning] - centre))).round(2)
        pages |= dict(zip(cluster.pages, zip(places.real.tolist(), places.imag.tolist(), strict=True), strict=True))
    return Layout(pages, [(float(c.real), float(c.imag), float(r)) for c, r in zip(centres, radii, strict=True)])


def _packed(affinity: Floats, radii: Floats) -> Points:
    """Largest first, put each disc against an earlier one, where it is nearest to those that it is like."""
    gap = _GAP * np.linalg.norm(radii) + 0.5
    directions = np.exp(2j * np.pi * np.arange(24) / 24)
    centres = np.zeros(len(radii), complex)
    for new in range(1, len(radii)):
        reach = radii[:new] + radii[new] + gap
        recent = slice(max(new - 100, 0), new)
        spots = np.append(centres[recent, None] + reach[recent, None] * directions, np.abs(centres).max() + reach.max())
        distances = np.abs(spots[:, None] - centres[:new])
        offset = spots - centres[:new].mean()
        cost = distances @ affinity[new, :new] + np.hypot(offset.real, 2.2 * offset.imag)  # a screen is wider than tall
        centres[new] = spots[np.where((distances >= reach - 1e-6).all(axis=1), cost, np.inf).argmin()]
    return centres


def _rings(angles: Floats) -> Points:
    """Places for pages that are in order of fit, each as near as its ring allows to the angle that it leans to."""
    places = np.zeros(len(angles), complex)
    start, ring = 1, 1
    while start < len(angles):
        order = start + np.argsort(angles[start : start + int(2 * np.pi * ring)], kind="stable")
        even = 2 * np.pi * np.arange(len(order)) / len(order)
        turn = np.angle(np.exp(1j * (angles[order] - even)).sum())
        places[order] = ring * np.exp(1j * (even + turn))
        start, ring = start + len(order), ring + 1
    return places
