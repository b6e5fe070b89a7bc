"""EM clustering of pages by their words, with information-gain word selection."""

import numpy as np
from scipy import sparse

from hypergraph.clustering.kmeans.toric import random_start
from hypergraph.clustering.matrices import (
    inverse,
    scale_rows,
    top_entries,
    unit_columns,
    with_data,
    without,
)
from hypergraph.clustering.methods.problem import Mixture, Problem, Solution
from hypergraph.clustering.weighting import document_frequency
from hypergraph.model.arrays import Floats, Ints, Matrix
from hypergraph.model.options import EmOptions
from hypergraph.model.views import WORDS_ONLY

_SETTLED = 1e-4
_ITERATIONS = 200
_BAYES_SMOOTHING = 0.1  # the share of each cluster's distribution that is spread evenly


def solve(problem: Problem) -> Solution:
    chosen = problem.chosen_k()
    mixture = fit_mixture(problem.counts.views.words, chosen.k, problem.options.em, problem.rng)
    return Solution(mixture.memberships.argmax(axis=1), WORDS_ONLY, chosen, mixture=mixture)


def pruned(words: Matrix, options: EmOptions) -> Matrix:
    words = without(words, words.data <= options.drop_count)
    if options.page_words:
        words = top_entries(words, options.page_words)
    if options.nominate:
        named = top_entries(with_data(words, document_frequency(words)[words.indices]), options.nominate)
        words = without(words, document_frequency(named)[words.indices] == 0)
    return words


def fit_mixture(words: Matrix, k: int, options: EmOptions, rng: np.random.Generator) -> Mixture:
    n = words.shape[0]
    frequencies = scale_rows(words, inverse(words.sum(axis=1)))
    by_word = frequencies.T.tocsr()
    if options.start == "random":
        memberships: Floats = np.eye(k, dtype=np.float32)[random_start(n, k, rng)]
    else:
        memberships = _shares(rng.uniform(0.99, 1.01, (n, k)).astype(np.float32))
    changes: list[float] = []
    history: list[Ints] = []
    selected: list[Ints] = []
    while len(changes) < _ITERATIONS and not _has_stopped(changes, options):
        influence = (memberships * inverse(memberships.max(axis=0))) ** np.float32(options.sharpen)
        distributions = np.asarray(by_word @ (influence * inverse(influence.sum(axis=0))))
        if options.keep_words and k > 1:
            selected = most_telling(distributions, options.keep_words)
            kept = np.zeros_like(distributions)
            for cluster, chosen in enumerate(selected):
                kept[chosen, cluster] = distributions[chosen, cluster]
            distributions = kept
        updated = _expectation(by_word, distributions, options)
        changes.append(float(np.abs(updated - memberships).max()))
        history.append(updated.argmax(axis=1).astype(np.min_scalar_type(k)))
        memberships = updated
    return Mixture(memberships, changes, history, selected)


def entropy(inside: Floats, outside: Floats, k: int) -> Floats:
    """What stays unknown of a page's cluster, in bits, once it is known whether a word of it is this one."""
    chance = (inside + outside * (k - 1)) / k
    present, absent = inside / (inside + outside), (1 - inside) / np.maximum(2 - inside - outside, 1e-12)
    return chance * _binary_entropy(present) + (1 - chance) * _binary_entropy(absent)


def most_telling(distributions: Floats, count: int) -> list[Ints]:
    """For each column of the (words, k) distributions, the `count` words of lowest entropy among those it favours."""
    k = distributions.shape[1]
    totals = distributions.sum(axis=1)
    selected: list[Ints] = []
    for inside in np.ascontiguousarray(distributions.T):
        favoured = np.flatnonzero(inside * k > totals)
        f = inside[favoured].astype(np.float64)
        scores = entropy(f, np.maximum(totals[favoured] - f, 0) / (k - 1), k)
        best = np.argpartition(scores, count)[:count] if len(scores) > count else np.arange(len(scores))
        selected.append(favoured[best[np.argsort(scores[best], kind="stable")]])
    return selected


def _expectation(by_word: Matrix, distributions: Floats, options: EmOptions) -> Floats:
    k = distributions.shape[1]
    used = np.flatnonzero(distributions.any(axis=1))
    pages, distributions = sparse.csc_array(by_word[used].T), distributions[used]
    if options.step == "bayes":  # each distinct word of a page counts once
        smoothed = (1 - _BAYES_SMOOTHING) * _shares(distributions.T).T + _BAYES_SMOOTHING / max(len(used), 1)
        likelihoods = (pages > 0).astype(np.float32) @ np.log(smoothed)
        scores = np.exp(likelihoods - likelihoods.max(axis=1, keepdims=True))
    else:
        scores = pages @ unit_columns(distributions)  # a page's own length cancels out
        if options.step == "hard":
            winners = np.eye(k, dtype=np.float32)[scores.argmax(axis=1)]
            scores = np.where(scores.any(axis=1, keepdims=True), winners, 0)
    memberships = _shares(scores)
    return (memberships + 1) / (k + 1) if options.smooth else memberships


def _has_stopped(changes: list[float], options: EmOptions) -> bool:
    if changes and changes[-1] <= _SETTLED:
        return True
    if options.stop != "elbow" or len(changes) < 6:
        return False
    # The first change only measures the start. The elbow is where the fall from the later peak bends most.
    falling = changes[1 + int(np.argmax(changes[1:])) :]
    bends = np.diff(falling, 2)
    return bool(len(bends) >= 3 and bends.max() > 0 and bends.argmax() < len(bends) - 2)


def _shares(scores: Floats) -> Floats:
    """Rows that sum to 1. A page with none of any cluster's words belongs to all equally."""
    scores = np.where(scores.any(axis=1, keepdims=True), scores, 1)
    return scores / scores.sum(axis=1, keepdims=True)


def _binary_entropy(p: Floats) -> Floats:
    p = p.clip(1e-15, 1 - 1e-15)
    return np.asarray(-p * np.log2(p) - (1 - p) * np.log2(1 - p))
