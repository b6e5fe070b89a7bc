"""The public entry of the clustering layer: it checks the input, and the methods trust it."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from scipy import sparse

from hypergraph.clustering.methods import em
from hypergraph.clustering.methods.problem import METHODS, Problem, Solution
from hypergraph.clustering.ordering import Distinct, distinct_pages, identical_rows, without_views
from hypergraph.clustering.views import Counts, Floats, Ints, Matrix, Weights, filled
from hypergraph.errors import InputError
from hypergraph.model.options import ClusterOptions
from hypergraph.parallel.threads import THREADS, Workers


@dataclass(frozen=True)
class Clustering:
    labels: Ints
    """Each page's cluster, numbered from 0 by falling size, or -1 for a page with nothing to cluster on."""
    weights: Weights
    copies: Ints
    """A number that each page shares with the duplicates it was merged with."""
    notes: list[str] = field(default_factory=list)
    k_scores: dict[int, float] = field(default_factory=dict)
    weight_table: list[dict[str, Any]] = field(default_factory=list)
    mixture: em.Mixture | None = None
    """What EM found. Its clusters are numbered as in `labels`, with those that won no page last."""


def cluster(
    words: Matrix,
    out_links: Matrix | None = None,
    in_links: Matrix | None = None,
    links: Matrix | None = None,
    *,
    options: ClusterOptions = ClusterOptions(),
    copies: Ints | None = None,
    workers: Workers = THREADS,
) -> Clustering:
    """Cluster n pages, given as matrices of counts with a row for each.

    `links` is (n, n): the links among the pages themselves. Pages with the same number in `copies` count as one;
    by default those are the pages whose rows are the same. The order of rows and columns does not matter.
    """
    counts = _checked(words, out_links, in_links, links)
    if options.k and options.k > counts.size:
        raise InputError(
            f"k is {options.k}, but there are only {counts.size} pages. Choose a smaller k, or leave it out."
        )
    used = np.array((1, 0, 0) if options.method == "em" else options.weights or (1, 1, 1)) > 0
    counts = without_views(counts, used)
    if options.method == "em":
        counts = replace(counts, words=em.pruned(counts.words, options.em))
    wanted = filled(counts.words) | filled(counts.out_links) | filled(counts.in_links)
    if not wanted.any():
        note = "No page has a word or a link to cluster on."
        return Clustering(np.full(counts.size, -1), options.weights or (1.0, 0.0, 0.0), np.arange(counts.size), [note])
    # Without the words, pages count as one by their links. Only those that are the same text too are duplicates.
    alike = identical_rows(counts) if copies is None or not used[0] else copies
    most = len(np.unique(alike[wanted]))
    if options.method == "paper":
        alike = np.arange(counts.size)
    copies = alike if copies is None else np.unique(np.stack([alike, copies]), axis=1, return_inverse=True)[1]
    distinct = distinct_pages(counts, wanted, alike)
    problem = Problem(distinct.counts, options, most, np.random.default_rng(options.seed), workers)
    solution = METHODS[options.method](problem)
    return _spread(solution, distinct, problem, copies)


def _spread(solution: Solution, distinct: Distinct, problem: Problem, copies: Ints) -> Clustering:
    """Carry the solution back to the original pages, and number its clusters."""
    rows, mixture, asked = distinct.rows, solution.mixture, problem.options.k
    k = mixture.memberships.shape[1] if mixture else int(solution.labels.max()) + 1
    sizes = np.bincount(solution.labels[rows[rows >= 0]], minlength=k)
    first_row = np.full(k, len(rows))
    np.minimum.at(first_row, solution.labels, np.arange(len(solution.labels)))
    order = np.lexsort((first_row, -sizes))
    numbers = np.argsort(order)

    def spread(labels: Ints) -> Ints:
        return np.where(rows >= 0, numbers[labels][rows], -1)

    notes = []
    if asked and asked > problem.most:
        notes.append(
            f"k is {problem.most}, not {asked}: only that many pages are distinct and have something to cluster on."
        )
    if problem.k != k:
        notes.append(f"k = {problem.k} scored best, and a closer look at those clusters settled on {k}.")
    if empty := int(np.sum(sizes == 0)):
        notes.append(f"{empty} of the {k} clusters ended with no page.")
    if mixture:
        memberships: Floats = mixture.memberships[rows][:, order] * (rows >= 0)[:, None]
        selected = [distinct.words[mixture.selected[cluster]] for cluster in order] if mixture.selected else []
        mixture = em.Mixture(memberships, mixture.changes, [spread(step) for step in mixture.history], selected)
    table = [
        {
            "weights": trial.partition.weights,
            **dict(zip(("Q_d", "Q_f", "Q_b"), trial.merits, strict=True)),
            "T": trial.total,
            "separated_views": trial.separated,
        }
        for trial in solution.trials
    ]
    return Clustering(spread(solution.labels), solution.weights, copies, notes, problem.k_scores, table, mixture)


def _checked(words: Matrix, out_links: Matrix | None, in_links: Matrix | None, links: Matrix | None) -> Counts:
    n = np.shape(words)[0]
    given = (words, out_links, in_links, (n, n) if links is None else links)
    matrices = [sparse.csr_array((n, 0) if view is None else view, dtype=np.float32, copy=True) for view in given]
    if any(matrix.ndim != 2 or matrix.shape[0] != n for matrix in matrices) or matrices[3].shape != (n, n):
        raise InputError(f"Each matrix needs a row for each of the {n} pages, and `links` a column for each too.")
    for matrix in matrices:
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
        if not (np.isfinite(matrix.data).all() and (matrix.data > 0).all()):
            raise InputError("The matrices hold counts, which must be finite and not negative.")
    return Counts(*matrices)
