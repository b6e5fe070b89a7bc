"""Gathering what each cluster is named from: a sample of its pages, its index page and its keywords."""

import numpy as np

from hypergraph.clustering.nuggets import ViewNuggets
from hypergraph.graph.database import Database
from hypergraph.graph.pages import texts_of
from hypergraph.graph.saving import StoredMember
from hypergraph.model.stored import StoredPage
from hypergraph.model.titles import SiteName
from hypergraph.parsing.language import stems_of
from hypergraph.parsing.words import tokenize
from hypergraph.topics.describing.deduplicated import Deduplicated
from hypergraph.topics.describing.phrases import Excerpt, Keyword, Topic, name_topics
from hypergraph.topics.selection import Selection

_INDEX_OVERLAP = 0.25
_PAGES, _CHARACTERS = 30, 600


def names_of(
    database: Database,
    selection: Selection,
    unique: Deduplicated,
    by_words: list[ViewNuggets],
    members: list[list[StoredMember]],
) -> list[str]:
    by_key = {page.key: page for page in unique.pages}
    samples = [_sample(group, by_key) for group in members]
    keys = [page.key for sample in samples for page in sample]
    texts = dict(zip(keys, texts_of(database, selection.collection, keys, _CHARACTERS), strict=True))

    def excerpt(page: StoredPage) -> Excerpt:
        text = texts[page.key].text if page.key in texts else ""
        return Excerpt(page.title, text.rpartition(" ")[0] if len(text) == _CHARACTERS else text, page.language)

    words = unique.features.words
    topics = []
    for sample, found, index in zip(samples, by_words, _index_pages(unique), strict=True):
        keywords = {words.stems[column]: Keyword(words.words[column], score) for column, score in found.features}
        topics.append(Topic([excerpt(page) for page in sample], excerpt(index) if index else None, keywords))
    site_name = SiteName.of([page.title for page in unique.pages])
    site_stems = stems_of(tokenize(" ".join(site_name.words)), {page.language for page in unique.pages})
    return name_topics(topics, selection.ignored | site_stems | unique.stop_words)


def _sample(members: list[StoredMember], by_key: dict[str, StoredPage]) -> list[StoredPage]:
    """From all through the cluster, as the very best are often near copies of each other."""
    ranked = sorted((member for member in members if member.key in by_key), key=lambda member: -member.similarity)
    step = max(len(ranked) // (_PAGES + 3), 1)
    return [by_key[member.key] for member in ranked[::step][:_PAGES]]


def _index_pages(unique: Deduplicated) -> list[StoredPage | None]:
    """For each cluster, the member whose content links are most nearly the cluster itself, if any comes close."""
    features, labels = unique.features, unique.clustering.labels
    links = features.content_links.tocoo()
    inside = np.bincount(links.row, labels[links.col] == labels[links.row], len(labels))
    sizes = np.bincount(labels + 1)[labels + 1]
    jaccard = np.where(inside > 2, inside / (sizes + np.bincount(links.row, minlength=len(labels)) - inside), 0)
    by_cluster = (np.where(labels == number, jaccard, 0) for number in range(labels.max() + 1))
    return [features.pages[scores.argmax()] if scores.max() >= _INDEX_OVERLAP else None for scores in by_cluster]
