"""A place in the plane for each page, near its nearest pages and among those of its topic.

It is t-SNE (van der Maaten and Hinton 2008), with the repulsion summed on a grid by FFT (after Linderman et al. 2019), so
that a step takes time in proportion to the pages. A point is a complex number.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy import fft, sparse
from scipy.spatial import KDTree

from hypergraph.clustering.decomposition import principal_components
from hypergraph.clustering.matrices import inverse, scale_rows, with_data
from hypergraph.model.arrays import Floats, Ints, Matrix

Points = NDArray[np.complex64]

_EARLY_STEPS, _STEPS = 40, 160
_EXAGGERATION = 4.0  # of the attraction in the early steps, in which the topics find their places
_MOMENTUM = 0.8
_OTHER_TOPIC = 0.25  # what a neighbour in another broad topic counts for
_GRAVITY = 0.04  # towards the centre of each of a page's topics, beside 1 for all of its neighbours
_EXACT_PAGES = 250  # up to which every pair is summed
_ROOM, _NUDGES = 0.4, 10  # between two dots, as a share of what each would have if they were spread evenly
_CELL, _MOST_CELLS = 0.7, 384  # the grid's spacing, and its cells a side


def map_of(nearest: Matrix, levels: Sequence[Ints]) -> Points:
    """`nearest` has each page's neighbours, the nearest first. Each of `levels` has its topic, from 0, the broadest first."""
    size = nearest.shape[0]
    affinities = _affinities(nearest, levels[0])
    points = _start(affinities, levels)
    pairs = sparse.triu(affinities, format="coo")
    ends, velocity, gains = (
        (pairs.row.astype(np.intp), pairs.col.astype(np.intp)),
        np.zeros_like(points),
        np.ones(size, np.float32),
    )
    for step in range(_STEPS if size > 1 else 0):
        strength = _EXAGGERATION if step < _EARLY_STEPS else 1.0
        pull = _attraction(points, *ends, pairs.data) + sum(_gravity(points, topics) for topics in levels)
        force = pull + _repulsion(points) * np.float32(size / strength)
        # A point that keeps its direction speeds up (Jacobs 1988).
        gains = np.where((force * velocity.conj()).real > 0, gains + 0.2, np.maximum(gains * 0.8, 0.1))
        velocity = _MOMENTUM * velocity + gains * force
        points = (points + velocity).astype(np.complex64)
    return _level(_uncrowded(points))


def _affinities(nearest: Matrix, topics: Ints) -> Matrix:
    """Symmetric, with about 1 in a row. Only the neighbours' order counts, as likeness has another scale in each topic."""
    rows = np.repeat(np.arange(nearest.shape[0]), np.diff(nearest.indptr))
    ranks = np.arange(nearest.nnz) - nearest.indptr[rows]
    weights = np.where(topics[rows] == topics[nearest.indices], 1, _OTHER_TOPIC) / (ranks + 3)
    one_way = with_data(nearest, weights.astype(np.float32))
    one_way = scale_rows(one_way, inverse(one_way.sum(axis=1)))
    return (one_way + one_way.T).tocsr() * np.float32(0.5)


def _start(affinities: Matrix, levels: Sequence[Ints]) -> Points:
    """Broad topics that have each other's neighbours begin near each other, and the narrower ones around them."""
    size, broad, rng = affinities.shape[0], levels[0], np.random.default_rng(0)

    def scattered(count: int) -> Points:
        return rng.standard_normal(2 * count, np.float32).view(np.complex64)

    members = sparse.csr_array((np.ones(size, np.float32), (broad, np.arange(size))))
    ties = (members @ affinities @ members.T).toarray()
    shares = np.sqrt(ties * inverse(ties.sum(axis=1))[:, None])
    plane = np.zeros((len(ties), 2), np.float32)
    components = principal_components(shares, 2)
    plane[:, : components.shape[1]] = components
    centres = plane.view(np.complex64).ravel() / (plane.std() or 1) + 0.4 * scattered(len(ties))
    points = (
        centres[broad]
        + sum(0.15 * scattered(topics.max() + 1)[topics] for topics in levels[1:])
        + 0.05 * scattered(size)
    )
    return np.asarray(points * size**0.5 / 12, np.complex64)


def _attraction(points: Points, first: Ints, second: Ints, affinities: Floats) -> Points:
    apart = points[second] - points[first]
    pulls = apart * (affinities * _closeness(apart))
    return _sums(first, pulls, len(points)) - _sums(second, pulls, len(points))


def _gravity(points: Points, topics: Ints) -> Points:
    centres = _sums(topics, points, topics.max() + 1) / np.maximum(np.bincount(topics), 1)
    apart = centres[topics] - points
    return np.asarray(_GRAVITY * apart / (4 + np.abs(apart)), np.complex64)


def _repulsion(points: Points) -> Points:
    if len(points) <= _EXACT_PAGES:
        apart = points[:, None] - points
        closeness = _closeness(apart)
        return np.asarray((apart * closeness**2).sum(axis=1) / max(closeness.sum() - len(points), 1e-3))
    points = points - np.complex64(points.real.min() + 1j * points.imag.min())
    span = float(max(points.real.max(), points.imag.max()))
    cell = _CELL * 1.25 ** max(np.ceil(np.log(max(span, 1) / _CELL / (_MOST_CELLS - 2)) / np.log(1.25)), 0)
    side = 2 * 32 * int((span / cell + 2) // 32 + 1)  # half of it stays empty, as the FFT wraps around
    (x, column), (y, row) = np.modf(points.real / np.float32(cell)), np.modf(points.imag / np.float32(cell))
    corners = (column.astype(np.intp) * side + row.astype(np.intp)) + np.array([[0], [1], [side], [side + 1]])
    shares = np.array([(1 - x) * (1 - y), (1 - x) * y, x * (1 - y), x * y])
    density = fft.fft2(np.bincount(corners.ravel(), shares.ravel(), side**2).astype(np.float32).reshape(side, side))
    force_kernel, closeness_kernel = _kernels(side, cell)
    total = (np.abs(density) ** 2 * closeness_kernel).mean() - 0.8 * len(
        points
    )  # less each point's closeness to itself
    field = fft.ifft2(density * force_kernel).ravel()
    return np.asarray((field[corners] * shares).sum(axis=0) / max(total, 1))


@lru_cache(maxsize=1)
def _kernels(side: int, cell: float) -> tuple[Points, Floats]:
    """The Fourier transforms of one point's push, and of the closeness to it."""
    steps = fft.fftfreq(side, 1 / (side * cell))
    apart = (steps[:, None] + 1j * steps).astype(np.complex64)
    return fft.fft2(apart * _closeness(apart) ** 2), fft.fft2(_closeness(apart)).real


def _closeness(apart: Points) -> Floats:
    return 1 / (1 + apart.real**2 + apart.imag**2)


def _sums(groups: Ints, points: Points, count: int) -> Points:
    real, imaginary = np.bincount(groups, points.real, count), np.bincount(groups, points.imag, count)
    return np.asarray(real + 1j * imaginary, np.complex64)


def _uncrowded(points: Points) -> Points:
    """t-SNE draws a tight group as one dot, so each point moves away from those that touch it."""
    room = _ROOM * np.sqrt(4 * np.mean(np.abs(points - points.mean()) ** 2) / len(points))
    points = points + room / 10 * np.exp(1j * np.arange(len(points)))
    for _ in range(_NUDGES if len(points) > 1 else 0):
        plane = np.column_stack([points.real, points.imag])
        near = np.asarray(KDTree(plane).query(plane, min(5, len(points)))[1])[:, 1:]
        apart = points[:, None] - points[near]
        points = points + (np.sign(apart) * np.maximum(room - np.abs(apart), 0)).sum(axis=1) / 2
    return np.asarray(points, np.complex64)


def _level(points: Points) -> Points:
    """Centred, and turned so that it is wider than tall, as a screen is."""
    points = points - points.mean()
    return np.asarray(points * np.exp(-0.5j * np.angle((points**2).sum())), np.complex64)
