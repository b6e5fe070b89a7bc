"""Gathering what each cluster is labelled from: a sample of its pages, its index page and its keywords."""

import numpy as np

from hypergraph.clustering.nuggets import ViewNuggets
from hypergraph.graph.database import Database
from hypergraph.graph.features import StoredPage, among, texts_of
from hypergraph.graph.runs import NewMember
from hypergraph.parsing.language import stems_of
from hypergraph.topics.describing.deduplicated import Originals
from hypergraph.topics.describing.phrases import Excerpt, Topic, label_topics, site_name

_INDEX_OVERLAP = 0.25
_PAGES, _CHARACTERS = 30, 600


def labels_of(
    database: Database, originals: Originals, words: list[ViewNuggets], members: list[list[NewMember]]
) -> list[str]:
    by_key = {page.key: page for page in originals.pages}
    samples = []
    for group in members:  # from all through the cluster, as the very best are often near copies of each other
        ranked = sorted((m for m in group if m["key"] in by_key), key=lambda member: -member["similarity"])
        samples.append([by_key[m["key"]] for m in ranked[:: max(len(ranked) // (_PAGES + 3), 1)][:_PAGES]])
    keys = [page.key for sample in samples for page in sample]
    texts = dict(zip(keys, texts_of(database, originals.selection.collection, keys, _CHARACTERS), strict=True))

    def excerpt(page: StoredPage) -> Excerpt:
        text = texts[page.key]["text"] if page.key in texts else ""
        return Excerpt(page.title, text.rpartition(" ")[0] if len(text) == _CHARACTERS else text, page.language)

    vocabulary = originals.selection.features.vocabulary
    topics = []
    for sample, its_words, hub in zip(samples, words, _index_pages(originals), strict=True):
        keywords = {vocabulary.stems[column]: (vocabulary.words[column], score) for column, score in its_words.features}
        topics.append(Topic([excerpt(page) for page in sample], excerpt(hub) if hub else None, keywords))
    name = stems_of(site_name([page.title for page in originals.pages]), {page.language for page in originals.pages})
    return label_topics(topics, originals.selection.ignored | name | originals.stop_words)


def _index_pages(originals: Originals) -> list[StoredPage | None]:
    """For each cluster, the member whose content links are most nearly the cluster itself, if any comes close."""
    features, labels = originals.selection.features, originals.clustering.labels
    links = among(features.targets.content, features.targets.rows).tocoo()
    inside = np.bincount(links.row, labels[links.col] == labels[links.row], len(labels))
    sizes = np.bincount(labels + 1)[labels + 1]
    overlap = inside / (sizes + np.bincount(links.row, minlength=len(labels)) - inside) * (inside > 2)
    by_cluster = (overlap * (labels == number) for number in range(labels.max() + 1))
    return [features.pages[scores.argmax()] if scores.max() >= _INDEX_OVERLAP else None for scores in by_cluster]
