"""The steps from the default method's flat clusters to a tree. `docs/tree.md` explains each."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from hypergraph.clustering.matrices import top_entries
from hypergraph.clustering.methods.problem import Problem
from hypergraph.clustering.start.choose_k import MOST_CLUSTERS
from hypergraph.clustering.torus import Torus
from hypergraph.clustering.tree import tuning
from hypergraph.clustering.tree.branches import Branch, branches_of, labels_of, leaves_of, relabelled, with_leaves
from hypergraph.clustering.tree.catch_alls import CatchAlls, gathered, without_remainders
from hypergraph.clustering.tree.continuing import Past, continued
from hypergraph.clustering.tree.growing import grown
from hypergraph.clustering.tree.languages import by_language
from hypergraph.clustering.tree.tidying import tidied
from hypergraph.clustering.tree.variety import is_one_subject
from hypergraph.clustering.weighting import tf_idf
from hypergraph.model.arrays import Floats, Ints, Matrix
from hypergraph.model.views import Links, Weights


class TreeBuilder:
    def __init__(self, problem: Problem, weights: Weights, trust: Links[Floats]) -> None:
        self._counts, self._options, self._weights = problem.counts, problem.options, weights
        self._is_k_free = problem.k is None
        views = problem.counts.views._replace(words=_heaviest(problem.counts.views.words))
        self._words = views.words
        self._grown = partial(grown, counts=replace(problem.counts, views=views), options=problem.options)
        self._torus = Torus.trusted(views, trust)

    def from_scratch(self, labels: Ints) -> list[Branch]:
        """With k given, the top level is that of `labels`."""
        if self._is_k_free and is_one_subject(self._counts.views._replace(words=self._words)):
            return branches_of(np.zeros_like(labels))
        topics = branches_of(labels)
        if self._is_k_free:
            topics = [part for topic in topics for part in self._by_language(topic)]
        rows = self._torus.scaled(self._weights)
        catch_alls = CatchAlls(rows, self._torus.views.words)
        if not self._options.flat:
            topics = self._tidied(self._grown(topics), rows)
            topics = [without_remainders(topic, self._words) for topic in topics]
        if not self._is_k_free:
            return [catch_alls.dissolved_within(topic) for topic in topics]
        topics = gathered(catch_alls.dissolved(topics), self._torus.views.words, MOST_CLUSTERS)
        return [Branch(topic.rows) for topic in topics] if self._options.flat else topics

    def continuing(self, past: Past, labels: Ints) -> list[Branch]:
        """`labels` are those of a run from scratch. A leaf that has a new or a changed page may split."""
        is_new = labels_of(past.topics, len(labels)) < 0
        # A new topic lies within one of the flat clusters, so new pages that are spread thinly make none.
        may_have_new_topics = self._is_k_free and np.bincount(labels, is_new).max() >= tuning.LEAST_PAGES
        topics = continued(past, self.from_scratch(labels) if may_have_new_topics else [], self._torus, self._weights)
        if self._options.flat:
            return topics
        is_touched = is_new | past.changed
        leaves = leaves_of(topics)
        touched = [place for place, leaf in enumerate(leaves) if is_touched[leaf.rows].any()]
        for place, branch in zip(touched, self._grown([leaves[place] for place in touched]), strict=True):
            leaves[place] = without_remainders(branch, self._words)
        return with_leaves(topics, iter(leaves))

    def _by_language(self, topic: Branch) -> list[Branch]:
        labels = by_language(self._counts.views.words[topic.rows], self._counts.languages[topic.rows])
        return [Branch(topic.rows[part.rows]) for part in branches_of(labels)]

    def _tidied(self, topics: Sequence[Branch], rows: Matrix) -> list[Branch]:
        leaves = leaves_of(topics)
        broad = labels_of(topics, self._counts.size)[[leaf.rows[0] for leaf in leaves]]
        labels = labels_of(leaves, self._counts.size)
        return relabelled(
            topics, tidied(labels, broad, rows, self._torus.views.words, self._words, across=self._is_k_free)
        )


def _heaviest(words: Matrix) -> Matrix:
    if np.diff(words.indptr).max() <= tuning.PAGE_WORDS:
        return words
    return words.multiply(top_entries(tf_idf(words), tuning.PAGE_WORDS) > 0).tocsr()
