"""The public entry of the clustering layer: it checks the input, and the methods trust it."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, cast

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from hypergraph.clustering.kmeans.weights import Trial
from hypergraph.clustering.matrices import nonzero_rows
from hypergraph.clustering.methods import METHODS, em
from hypergraph.clustering.methods.problem import Mixture, Problem, Solution
from hypergraph.clustering.ordering import Distinct, distinct_pages, identical_rows
from hypergraph.clustering.tree.branches import Branch, branches_of, labels_of, largest_first, leaves_of, relabelled
from hypergraph.clustering.tree.building import TreeBuilder
from hypergraph.clustering.tree.continuing import Past
from hypergraph.errors import InputError
from hypergraph.model.arrays import Floats, Ints, Matrix
from hypergraph.model.details import WeightTrial
from hypergraph.model.features import Counts
from hypergraph.model.options import ClusterOptions
from hypergraph.model.views import WORDS_ONLY, Links, Views, Weights
from hypergraph.parallel.threads import THREADS, Workers

_THREADED_PAGES = 20_000  # with fewer, the threads of BLAS only wait for each other

type Given = sparse.csr_array[Any] | sparse.csr_matrix[Any] | Floats | Ints  # or any other sparse format


@dataclass(frozen=True)
class Clustering:
    labels: Ints
    """Each page's cluster, numbered from 0 by falling size, or -1 for a page with nothing to cluster on."""
    weights: Weights
    copies: Ints
    """A number that each page shares with the duplicates it was merged with."""
    notes: list[str] = field(default_factory=list)
    k_scores: dict[int, float] = field(default_factory=dict)
    weight_table: list[WeightTrial] = field(default_factory=list)
    mixture: Mixture | None = None
    """What EM found. Its clusters are numbered as in `labels`, with those that won no page last."""
    trust: Links[Floats] | None = None
    """The weight that the default method gave each column of the link views."""
    topics: list[Branch] = field(default_factory=list)
    """The clusters in order, each with its pages and its subtopics."""
    is_continued: bool = False
    """Whether they carry on an earlier tree."""


def cluster(
    words: Given,
    out_links: Given | None = None,
    in_links: Given | None = None,
    *,
    options: ClusterOptions = ClusterOptions(),
    copies: Ints | None = None,
    workers: Workers = THREADS,
) -> Clustering:
    """Cluster n pages, given as matrices of counts with a row for each. Their links count as mentions in prose.

    Pages with the same number in `copies` count as one; by default those are the pages whose rows are the same.
    The order of rows and columns does not matter.
    """
    return cluster_counts(_checked(words, out_links, in_links), options, copies, workers)


def cluster_counts(
    counts: Counts, options: ClusterOptions, copies: Ints | None, workers: Workers, past: Past | None = None
) -> Clustering:
    """As `cluster`, for counts that also say which links are a site's filing. The default method carries on a `past`."""
    if copies is not None and np.shape(copies) != (counts.size,):
        raise InputError(f"`copies` needs a number for each of the {counts.size} pages.")
    if options.k and options.k > counts.size:
        raise InputError(
            f"k is {options.k}, but there are only {counts.size} pages. Choose a smaller k, or leave it out."
        )
    given, counts = counts, _usable(counts, options)
    wanted = np.any([nonzero_rows(view) for view in counts.views], axis=0)
    if not wanted.any():
        note = "No page has a word or a link to cluster on."
        return Clustering(np.full(counts.size, -1), options.view_weights or WORDS_ONLY, np.arange(counts.size), [note])
    # Without the words, pages count as one by their links. Only those that are the same text too are duplicates.
    alike = identical_rows(counts) if copies is None or not options.used_views.words else np.asarray(copies)
    max_k = len(np.unique(alike[wanted]))
    if options.method == "paper":
        alike = np.arange(counts.size)
    copies = alike if copies is None else np.unique(np.stack([alike, copies]), axis=1, return_inverse=True)[1]
    distinct = distinct_pages(counts, wanted, alike)
    problem = Problem(distinct.counts, options, max_k, np.random.default_rng(options.seed), workers)
    with threadpool_limits(1 if counts.size < _THREADED_PAGES else None):
        solution = METHODS[options.method](problem)
        topics, is_continued = _topics(problem, solution, past and past.merged(distinct.rows))
    clustering = _for_all_pages(solution, topics, distinct, problem, copies)
    if is_continued:  # the notes would say how k was chosen, and it was not
        clustering = replace(clustering, is_continued=True, notes=[])
    if solution.trust and options.weighs_links:
        return replace(clustering, trust=_for_all_columns(solution.trust, distinct, given))
    return clustering


def _checked(words: Given, out_links: Given | None, in_links: Given | None) -> Counts:
    word_counts = _counts(words)
    n = word_counts.shape[0]
    views = Views(word_counts, *(_zeros(n, 0) if given is None else _counts(given) for given in (out_links, in_links)))
    if any(view.shape[0] != n for view in views):
        raise InputError(f"Each matrix needs a row for each of the {n} pages.")
    return Counts(views, Links(*(np.zeros(view.shape[1], bool) for view in views.link_views)), np.zeros(n, np.intp))


def _zeros(rows: int, columns: int) -> Matrix:
    return cast("Matrix", sparse.csr_array((rows, columns), dtype=np.float32))


def _counts(given: Given) -> Matrix:
    try:
        matrix: Matrix = sparse.csr_array(given).astype(np.float32)
    except (TypeError, ValueError) as error:
        raise InputError(f"That is no matrix of counts: {error}") from error
    if matrix.ndim != 2:
        raise InputError("Each matrix needs a row for each page, and a column for each feature.")
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    if not (np.isfinite(matrix.data).all() and (matrix.data > 0).all()):
        raise InputError("The matrices hold counts, which must be finite and not negative.")
    return matrix


def _usable(counts: Counts, options: ClusterOptions) -> Counts:
    """Without what the options rule out, so that no stage can use it."""
    views = counts.views.combine(options.used_views, lambda view, is_used: view if is_used else view[:, :0])
    if options.method == "em":
        views = views._replace(words=em.pruned(views.words, options.em))
    filed = (flags[: view.shape[1]] for flags, view in zip(counts.filed, views.link_views, strict=True))
    return Counts(views, Links(*filed), counts.languages)


def _topics(problem: Problem, solution: Solution, past: Past | None) -> tuple[list[Branch], bool]:
    """And whether they carry on the `past`. They cannot if that would not give the k that was asked for."""
    if not solution.trust:  # only the default method finds any, and only it has subtopics
        return branches_of(solution.labels), False
    builder = TreeBuilder(problem, solution.weights, solution.trust)
    if past and past.topics and not past.is_overtaken(solution.labels):
        topics = builder.continuing(past, solution.labels)
        if problem.k in (None, len(topics)):
            return topics, True
    return builder.from_scratch(solution.labels), False


def _for_all_columns(trust: Links[Floats], distinct: Distinct, counts: Counts) -> Links[Floats]:
    """Carry the weights back from the columns that the distinct pages have."""
    carried = Links[Floats](*(np.zeros(view.shape[1], np.float32) for view in counts.views.link_views))
    carried.out_links[distinct.columns.out_links] = trust.out_links
    carried.in_links[distinct.columns.in_links] = trust.in_links
    return carried


def _for_all_pages(
    solution: Solution, topics: list[Branch], distinct: Distinct, problem: Problem, copies: Ints
) -> Clustering:
    """Carry the solution back from the distinct pages, and number its clusters by falling size."""
    rows, mixture = distinct.rows, solution.mixture
    broad, leaves = (labels_of(level, problem.counts.size) for level in (topics, leaves_of(topics)))
    k = mixture.memberships.shape[1] if mixture else len(topics)
    sizes = np.bincount(broad[rows[rows >= 0]], minlength=k)
    first_row = np.full(k, len(rows))
    np.minimum.at(first_row, broad, np.arange(len(broad)))
    order = np.lexsort((first_row, -sizes))
    numbers = np.argsort(order)
    whole = relabelled(topics, np.where(rows >= 0, leaves[rows], -1))

    def carried(labels: Ints) -> Ints:
        renumbered: Ints = numbers[labels]
        return np.where(rows >= 0, renumbered[rows], -1)

    page_labels = carried(broad)
    whole.sort(key=lambda topic: page_labels.item(topic.rows.item(0)))
    if mixture:
        mixture = Mixture(
            memberships=np.where(rows[:, None] >= 0, mixture.memberships[rows][:, order], 0),
            changes=mixture.changes,
            history=[carried(labels) for labels in mixture.history],
            selected=[distinct.columns.words[mixture.selected[cluster]] for cluster in order]
            if mixture.selected
            else [],
        )
    return Clustering(
        labels=page_labels,
        topics=largest_first(whole),
        weights=solution.weights,
        copies=copies,
        notes=list(_notes(problem, solution.chosen.scores, sizes)),
        k_scores=solution.chosen.scores,
        weight_table=[_table_row(trial) for trial in solution.trials],
        mixture=mixture,
    )


def _notes(problem: Problem, k_scores: dict[int, float], sizes: Ints) -> Iterator[str]:
    asked, found = problem.options.k, len(sizes)
    if asked and asked > problem.max_k:
        yield f"k is {problem.max_k}, not {asked}: only that many pages are distinct and have something to cluster on."
    if k_scores and found != (best := max(k_scores, key=k_scores.__getitem__)):
        yield f"k = {best} scored best. Weighing near ties, and merging and splitting clusters, made that {found}."
    if empty := int(np.sum(sizes == 0)):
        yield f"{empty} of the {found} clusters ended with no page."


def _table_row(trial: Trial) -> WeightTrial:
    merits = trial.merits
    return WeightTrial(
        trial.partition.weights, merits.words, merits.out_links, merits.in_links, trial.total, trial.separated
    )
