"""Dense, low-rank pictures of the pages: truncated SVD and principal components."""

import numpy as np

from hypergraph.clustering.matrices import unit
from hypergraph.model.arrays import Floats, Matrix

_OVERSAMPLING = 10
_POWER_ITERATIONS = 3
_FIT_PAGES = 30_000
_EXACT_PAGES = 600


def truncated_svd(rows: Matrix, rank: int, rng: np.random.Generator, power: float = 1.0) -> Floats:
    """(n, rank) unit rows, with the singular values raised to `power`.

    It is exact for few pages, and otherwise randomised (Halko, Martinsson and Tropp 2011).
    """
    if rows.shape[0] <= _EXACT_PAGES:
        values, vectors = _eigen((rows @ rows.T).toarray())
        return unit((vectors * values ** (power / 2))[:, :rank].astype(np.float32))
    sample = rows[:: -(-rows.shape[0] // _FIT_PAGES)]
    columns = sample.T.tocsr()
    basis = _orthonormal(sample @ rng.standard_normal((rows.shape[1], rank + _OVERSAMPLING), dtype=np.float32))
    for _ in range(_POWER_ITERATIONS):
        basis = _orthonormal(sample @ (columns @ basis))
    projected = columns @ basis
    values, vectors = _eigen(projected.T @ projected)
    turn = (vectors * values ** (power / 2))[:, :rank].astype(np.float32)
    if sample.shape[0] == rows.shape[0]:
        return unit(basis @ turn)
    return unit(np.asarray(rows @ (projected @ (turn / values[:rank].astype(np.float32)))))


def centred(points: Floats) -> Floats:
    """Take away what all pages share. A page without a vector stays without one."""
    has_vector = np.asarray(points.any(axis=1))
    return unit((points - points.sum(axis=0) / max(int(has_vector.sum()), 1)) * has_vector[:, None])


def principal_components(points: Floats, rank: int) -> Floats:
    """The largest first."""
    points = points - points.mean(axis=0)
    return np.asarray(points @ _eigen(points.T @ points)[1][:, :rank].astype(np.float32))


def _orthonormal(columns: Floats) -> Floats:
    values, vectors = _eigen(columns.T @ columns)
    return np.asarray(columns @ (vectors / np.sqrt(values)).astype(np.float32))


def _eigen(gram: Floats) -> tuple[Floats, Floats]:
    """Largest first, without those that are only rounding error."""
    values, vectors = np.linalg.eigh(gram.astype(np.float64))
    kept = np.flatnonzero(values >= max(values[-1], 0) * 1e-6)[::-1]
    return np.maximum(values[kept], 1e-30), vectors[:, kept]
