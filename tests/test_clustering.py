"""The clustering layer, on plain matrices."""

from itertools import pairwise
from typing import get_args

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.cluster import hierarchy

from hypergraph import InputError
from hypergraph.clustering import ClusterOptions, EmOptions, cluster, scores
from hypergraph.clustering.kmeans.toric import Partition, ToricKMeans, random_start, refilled
from hypergraph.clustering.kmeans.weights import judged
from hypergraph.clustering.linkage import agglomerate
from hypergraph.clustering.mapping import map_of
from hypergraph.clustering.matrices import top_entries, unit, unit_rows
from hypergraph.clustering.methods import em
from hypergraph.clustering.nuggets import view_nuggets
from hypergraph.clustering.start import tuning
from hypergraph.clustering.torus import Torus
from hypergraph.model.options import Method
from hypergraph.model.views import WORDS_ONLY, Views


def matrix(rows):
    return sparse.csr_array(np.array(rows, dtype=np.float32))


def torus(*views):
    return Torus.raw(Views(*map(matrix, views)))


def agreement(first, second):
    return scores.ari(scores.confusion(np.asarray(first), np.asarray(second)))


def topics(sizes, *, length=40, focus=0.6, links_follow=True, menu=False, seed=0):
    """Three matrices with planted topics, and the truth."""
    rng = np.random.default_rng(seed)
    truth = np.repeat(np.arange(len(sizes)), sizes)
    n, width = len(truth), 40 * len(sizes)
    words, links = np.zeros((n, width)), np.zeros((n, n))
    for row, topic in enumerate(truth):
        own = rng.random(length) < focus
        np.add.at(
            words[row], np.where(own, 40 * topic + rng.integers(40, size=length), rng.integers(width, size=length)), 1
        )
        links[row, rng.choice(np.flatnonzero(truth == topic) if links_follow else n, 3)] = 1
    links[:, 0] += menu
    np.fill_diagonal(links, 0)
    return [matrix(view) for view in (words, links + np.eye(n), links.T + np.eye(n))], truth


@given(
    st.integers(0, 10**6),
    st.integers(1, 6),
    st.lists(st.integers(0, 5), min_size=3, max_size=3).filter(any),
    st.booleans(),
)
def test_the_objective_never_falls_and_no_cluster_empties(seed, k, shares, random_ties):
    rng = np.random.default_rng(seed)
    pages = torus(*(rng.poisson(0.4, (25, width)) for width in (12, 6, 4)))
    weights = Views(*shares).map(lambda share: share / sum(shares))
    result = ToricKMeans(pages).improve(random_start(25, k, rng), weights, rng if random_ties else None)
    assert all(after >= before - 1e-4 for before, after in pairwise(result.objectives))
    assert set(result.labels) == set(range(k))
    by_definition = sum(
        weight * np.linalg.norm(view.toarray()[result.labels == number].sum(axis=0))
        for view, weight in zip(pages.views, weights, strict=True)
        for number in range(k)
    )
    assert result.objectives[-1] == pytest.approx(by_definition, rel=1e-4)


def test_shards_and_skipped_pages_give_what_plain_iteration_gives(monkeypatch):
    monkeypatch.setattr("hypergraph.clustering.kmeans.toric.SHARD_PAGES", 700)
    rng = np.random.default_rng(0)
    points = unit(rng.random((3000, 5)) ** 2)
    labels = start = random_start(3000, 6, rng)
    result = ToricKMeans(torus(points, points[:, :0], points[:, :0])).improve(start, WORDS_ONLY)
    for _ in result.objectives[1:]:
        labels = (points @ unit(np.eye(6)[labels].T @ points).T).argmax(axis=1)
    assert len(result.objectives) > 10
    assert np.mean(result.labels == labels) > 0.998


def test_an_empty_cluster_takes_the_worst_page_that_can_be_spared():
    assert refilled(np.array([0, 0, 0, 1]), np.array([0.9, 0.2, 0.5, 0.1]), 3).tolist() == [0, 2, 0, 1]


def test_the_merit_of_a_hand_solved_clustering():
    # Words: the concepts are (1, 0) and (.6, .8), so within = 4 and between = 4 * .6.
    # Out-links: three pages have them, so within = 3, between = 3 * .8, and the power is 3/4.
    # In-links: only one cluster has any, so nothing lies between, yet nothing is separated.
    pages = torus([[1, 0], [2, 0], [3, 4], [3, 4]], [[0, 1], [0, 0], [3, 4], [3, 4]], [[1], [1], [0], [0]])
    trial = judged(pages, Partition(np.array([0, 0, 1, 1]), WORDS_ONLY, []))
    assert trial.merits == pytest.approx((4 / 2.4, 1.25**0.75, 1))
    assert trial.total == pytest.approx(4 / 2.4 * 1.25**0.75)
    assert trial.separated == 0


def test_a_perfectly_separated_view_outranks_any_merit():
    pages = torus([[9, 1], [1, 9], [9, 1], [1, 9]], [[1, 0], [1, 0], [0, 1], [0, 1]], np.zeros((4, 0)))
    by_links, by_words = (
        judged(pages, Partition(np.array(labels), WORDS_ONLY, [])) for labels in ([0, 0, 1, 1], [0, 1, 0, 1])
    )
    assert by_words.total > by_links.total
    assert by_links.preference > by_words.preference


def test_hand_solved_nuggets_of_one_view():
    # Cluster 0 sums to (1.6, 1.8, 0), of length 2.408. Cluster 1 is (0, .6, .8), and cluster 2 lacks the view.
    view = unit_rows(matrix([[1, 0, 0], [3, 4, 0], [0, 1, 0], [0, 3, 4], [0, 0, 0]]))
    first, second, third = view_nuggets(view, np.array([0, 0, 0, 1, 2]), 5)
    length = (1.6**2 + 1.8**2) ** 0.5
    assert first.page == (1, pytest.approx(2.4 / length))
    assert first.features == [(0, pytest.approx(1.6 / length)), (1, pytest.approx(1.8 / length - 0.3))]
    assert second.features == [(2, pytest.approx(0.8)), (1, pytest.approx(0.6 - 0.9 / length))]
    assert (third.page, third.features) == (None, [])


def test_the_paper_method_keeps_its_table_and_takes_the_best_point():
    result = cluster(*topics([15, 15])[0], options=ClusterOptions(k=2, method="paper"))
    assert len(result.weight_table) == 7
    assert result.weights == max(result.weight_table, key=lambda row: (row.separated_views, row.T)).weights


def test_hill_climbing_ends_off_the_grid_at_a_higher_merit():
    views, _ = topics([20, 20, 20], length=6, focus=0.4, links_follow=False)
    grid, climbed = (
        cluster(*views, options=ClusterOptions(k=3, method="paper", climb=climb)) for climb in (False, True)
    )
    merits = {row.weights: row.T for row in climbed.weight_table}
    assert climbed.weights not in [row.weights for row in grid.weight_table]
    assert merits[climbed.weights] > merits[grid.weights]


@pytest.mark.parametrize(
    "case",
    [
        {"sizes": [400, 60, 20, 12]},
        {"sizes": [300, 300, 300], "links_follow": False},
        {"sizes": [300, 300, 300], "links_follow": False, "menu": True},
        {"sizes": [200, 200, 200], "length": 10, "focus": 0.3},
        {"sizes": [8, 8, 8]},
    ],
    ids=["unequal", "random-links", "random-links-and-a-menu", "weak-words", "tiny"],
)
@pytest.mark.parametrize("k_given", [True, False])
def test_the_default_finds_planted_topics(case, k_given):
    views, truth = topics(**case)
    result = cluster(*views, options=ClusterOptions(k=len(case["sizes"]) if k_given else None))
    assert agreement(result.labels, truth) > 0.93
    assert bool(result.k_scores) != k_given


@pytest.mark.parametrize("menu", [False, True])
def test_pages_beyond_the_sample_of_a_large_set_join_their_topics(menu, monkeypatch):
    monkeypatch.setattr("hypergraph.clustering.start.consensus.SAMPLE", 1500)
    views, truth = topics([1200, 700, 300, 200], menu=menu)
    assert len(truth) > tuning.NEIGHBOUR_PAGES
    assert agreement(cluster(*views).labels, truth) > 0.98


def test_a_sites_small_sections_get_clusters_of_their_own_unless_k_is_given():
    views, truth = topics([300, 300, 300, *[12] * 12], focus=0.8, menu=True)
    assert agreement(cluster(*views).labels[900:], truth[900:]) > 0.9
    assert cluster(*views, options=ClusterOptions(k=4)).labels.max() == 3


def test_words_only_weights_use_no_links_at_any_stage():
    views, _ = topics([40, 40, 40], length=8, focus=0.3)
    options = ClusterOptions(k=3, weights=(1, 0, 0))
    assert np.array_equal(cluster(*views, options=options).labels, cluster(views[0], options=options).labels)


def test_copies_of_a_page_do_not_pull_a_cluster_to_themselves():
    (words, *_), truth = topics([20, 20, 20])
    labels = cluster(sparse.vstack([words, *[words[[0]]] * 200]), options=ClusterOptions(k=3)).labels
    assert agreement(labels[:60], truth) == 1
    assert set(labels[60:]) == {labels[0]}


@pytest.mark.parametrize("method", get_args(Method))
class TestEveryMethod:
    def test_no_pages(self, method):
        assert cluster(matrix(np.zeros((0, 0))), options=ClusterOptions(method=method)).labels.tolist() == []

    def test_one_page(self, method):
        assert cluster(matrix([[1, 2]]), options=ClusterOptions(method=method)).labels.tolist() == [0]

    def test_blank_pages_are_set_aside(self, method):
        assert cluster(matrix(np.zeros((2, 3))), options=ClusterOptions(method=method)).labels.tolist() == [-1, -1]
        assert cluster(matrix([[0], [1]]), options=ClusterOptions(k=2, method=method)).labels.tolist() == [-1, 0]

    @pytest.mark.parametrize("k", [None, 2])
    def test_identical_pages_make_one_cluster(self, method, k):
        assert cluster(matrix([[1, 2]] * 5), options=ClusterOptions(k=k, method=method)).labels.tolist() == [0] * 5

    def test_two_distinct_pages_make_two_clusters_and_say_why(self, method):
        result = cluster(matrix([[1, 2, 0]] * 2 + [[0, 0, 3]] * 4), options=ClusterOptions(k=4, method=method))
        assert result.labels.tolist() == [1, 1, 0, 0, 0, 0]
        assert "distinct" in result.notes[0]

    def test_k_above_the_number_of_pages_is_refused(self, method):
        with pytest.raises(InputError, match="only 2 pages"):
            cluster(matrix(np.eye(2)), options=ClusterOptions(k=3, method=method))

    @pytest.mark.parametrize("k", [None, 4])
    def test_repeated_and_shuffled_input_gives_the_same_numbers(self, method, k):
        views, _ = topics([30, 30, 30], length=8, focus=0.3, links_follow=False)
        options = ClusterOptions(k=k, method=method, seed=5)
        labels = cluster(*views, options=options).labels
        assert np.array_equal(cluster(*views, options=options).labels, labels)
        rng = np.random.default_rng(1)
        order = rng.permutation(90)
        shuffled = [view[order][:, rng.permutation(view.shape[1])] for view in views]
        assert np.array_equal(cluster(*shuffled, options=options).labels, labels[order])

    @given(st.integers(0, 10**6), st.integers(1, 9), st.booleans())
    def test_any_small_input_gives_clusters_numbered_by_size(self, method, seed, n, k_given):
        rng = np.random.default_rng(seed)
        views = [matrix(rng.poisson(rng.random(), (n, width))) for width in rng.integers(5, size=3)]
        labels = cluster(
            *views, options=ClusterOptions(k=int(rng.integers(n)) + 1 if k_given else None, method=method)
        ).labels
        sizes = np.bincount(labels[labels >= 0]).tolist()
        assert sizes == sorted(sizes, reverse=True)
        assert np.array_equal(labels >= 0, sum(view.sum(axis=1) for view in views[: 1 if method == "em" else 3]) > 0)


@pytest.mark.parametrize("linkage", ["ward", "average", "complete"])
def test_linkage_equals_scipys(linkage):
    points = unit(np.random.default_rng(0).normal(size=(40, 5)))
    theirs = hierarchy.linkage(points, linkage, "euclidean" if linkage == "ward" else "cosine")
    ours = agglomerate(points @ points.T, np.arange(40), linkage)
    for k in (2, 5, 17):
        assert agreement(ours.cut(k), hierarchy.fcluster(theirs, k, "maxclust")) == 1


def test_agglomerative_clustering_of_a_large_set_finds_its_topics():
    views, truth = topics([1200, 700, 300])
    assert agreement(cluster(*views, options=ClusterOptions(k=3, method="agglomerative")).labels, truth) > 0.98


def test_information_gain_has_its_known_answers():
    same, strong, weak = em.entropy(np.array([0.03, 0.04, 0.02]), np.array([0.03, 0.02, 0.01]), 5)
    assert same == pytest.approx(1)
    assert strong < weak < 1


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"step": "hard"},
        {"step": "bayes", "start": "uniform"},
        {"stop": "elbow"},
        {"smooth": True},
        {"keep_words": 0},
    ],
    ids=str,
)
def test_em_separates_clear_topics_with_soft_memberships(options):
    (words, *_), truth = topics([20, 20], focus=0.9)
    result = cluster(words, options=ClusterOptions(k=2, method="em", em=EmOptions(**{"keep_words": 30} | options)))
    assert agreement(result.labels, truth) == 1
    assert result.mixture.memberships.sum(axis=1) == pytest.approx(np.ones(40), abs=1e-5)
    assert np.array_equal(result.mixture.history[-1], result.labels)
    for number, chosen in enumerate(result.mixture.selected):
        assert set(chosen // 40) == set(truth[result.labels == number])


def test_em_pruning_options():
    words = matrix([[5, 1, 2], [0, 3, 1], [0, 1, 0]])
    assert em.pruned(words, EmOptions(drop_count=1)).toarray().tolist() == [[5, 0, 2], [0, 3, 0], [0, 0, 0]]
    assert em.pruned(words, EmOptions(page_words=1)).toarray().tolist() == [[5, 0, 0], [0, 3, 0], [0, 1, 0]]
    assert em.pruned(words, EmOptions(nominate=2)).toarray().tolist() == [[0, 1, 2], [0, 3, 1], [0, 1, 0]]


@pytest.mark.parametrize(
    "arguments",
    [
        {"words": "walrus"},
        {"words": [1, 2]},
        {"words": [[-1]]},
        {"words": [[1]], "in_links": [[0], [1]]},
        {"words": [[1]], "copies": [0, 0]},
    ],
    ids=str,
)
def test_what_is_no_matrix_of_counts_is_refused(arguments):
    with pytest.raises(InputError):
        cluster(**arguments)


def test_scores_of_a_hand_solved_table():
    table = np.array([[2.0, 0], [1, 1]])
    entropy = -(0.75 * np.log(0.75) + 0.25 * np.log(0.25))
    assert scores.purity(table) == 0.75
    assert scores.ari(table) == pytest.approx(0)
    assert scores.nmi(table) == pytest.approx(2 * (entropy - np.log(2) / 2) / (entropy + np.log(2)))


@pytest.mark.parametrize("size", [1, 2, 200, 900])
def test_on_the_map_a_page_is_near_its_nearest_pages(size):
    """The pages lie on a sheet, which is all that the map can learn from their neighbours."""
    sheet = np.random.default_rng(0).random((size, 2))
    likeness = np.exp(-np.linalg.norm(sheet[:, None] - sheet, axis=2)) - np.eye(size)
    nearest = top_entries(sparse.csr_array(likeness.astype(np.float32)), 15)
    points = map_of(nearest, [(sheet[:, 0] > np.median(sheet[:, 0])).astype(int)])
    assert np.isfinite(points).all()
    assert len(set(points.tolist())) == size
    on_the_map = np.argsort(np.abs(points[:, None] - points), axis=1)[:, 1:11]
    assert size < 10 or np.take_along_axis(nearest.toarray() > 0, on_the_map, axis=1).mean() > 0.7
