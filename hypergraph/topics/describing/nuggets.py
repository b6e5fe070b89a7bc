"""Each cluster's nuggets, as the pages and words that they refer to."""

from collections.abc import Iterator

import numpy as np

from hypergraph.clustering.matrices import without
from hypergraph.clustering.nuggets import Scored, ViewNuggets, link_nuggets, site_wide, view_nuggets
from hypergraph.clustering.weighting import tf_idf
from hypergraph.graph.saving import Nugget
from hypergraph.model.arrays import Flags, Matrix
from hypergraph.model.features import LinkView
from hypergraph.topics.describing.family import Family

_KEYWORDS, _REFERENCES = 10, 5
_NAMING_KEYWORDS = 40


def word_nuggets(family: Family) -> list[ViewNuggets]:
    """With more keywords than are shown, for the name to draw on."""
    words, mixture = family.features.words.words, family.clustering.mixture

    def is_shown(word: str) -> bool:  # one Chinese character is more often a piece of a word than a word
        return len(word) > 1 and word not in family.stop_words

    nuggets = []
    for cluster, found in enumerate(view_nuggets(family.torus.views.words, family.labels, _NAMING_KEYWORDS)):
        keywords = found.features
        if mixture and mixture.selected and len(mixture.selected[cluster]):  # the words that EM selected
            keywords = [Scored(int(word), 1 / rank) for rank, word in enumerate(mixture.selected[cluster], 1)]
        shown = [keyword for keyword in keywords if is_shown(words[keyword.place])]
        nuggets.append(ViewNuggets(found.page, shown or keywords))
    return nuggets


def nuggets_of(family: Family, by_words: list[ViewNuggets]) -> list[list[Nugget]]:
    """A list for each cluster."""
    features = family.features

    def member(kind: str, found: ViewNuggets) -> Iterator[Nugget]:
        if found.page:
            page = family.pages[found.page.place]
            yield Nugget(kind, page.key, page.title, page.url, found.page.score)

    def keywords(found: ViewNuggets) -> Iterator[Nugget]:
        for column, score in found.features[:_KEYWORDS]:
            yield Nugget("keyword", features.words.stems[column], features.words.words[column], None, score)

    def neighbours(kind: str, found: ViewNuggets, links: LinkView) -> Iterator[Nugget]:
        for column, score in found.features:
            yield Nugget(kind, links.keys[column], links.pages[column].title, links.pages[column].url, score)

    return [
        [
            *member("summary", words),
            *member("review", review or out_links),
            *member("breakthrough", in_links),
            *keywords(words),
            *neighbours("reference", out_links, features.out_links),
            *neighbours("citation", in_links, features.in_links),
        ]
        for words, review, out_links, in_links in zip(by_words, _reviews(family), *_link_nuggets(family), strict=True)
    ]


def _reviews(family: Family) -> list[ViewNuggets | None]:
    """For each cluster, the best fit of its papers that are reviews, if it has any. The paper's method has its own."""
    fits = np.where(family.is_review & ~family.fit.poor & (family.method != "paper"), family.fit.similarity, 0)
    places = (int(np.where(family.labels == label, fits, -1).argmax()) for label in range(family.labels.max() + 1))
    return [ViewNuggets(Scored(place, float(fits[place])), []) if fits[place] > 0 else None for place in places]


def _link_nuggets(family: Family) -> tuple[list[ViewNuggets], list[ViewNuggets]]:
    """Of the out-links, and of the in-links."""
    views, features, labels = family.torus.views, family.features, family.labels
    if family.method == "paper":
        return view_nuggets(views.out_links, labels, _REFERENCES), view_nuggets(views.in_links, labels, _REFERENCES)
    common_targets, common_sources = (site_wide(view, labels) for view in family.counts.link_views)
    # The home page and the site's index are typical of every cluster, and so are named for none.
    everywhere = np.concatenate([features.out_links.rows[common_targets], features.in_links.rows[common_sources]])
    barred = np.isin(np.arange(len(labels)), family.place[everywhere]) | family.is_off_topic
    return (
        _beyond_menus(family, features.out_links, common_targets, barred),
        _beyond_menus(family, features.in_links, common_sources, barred),
    )


def _beyond_menus(family: Family, links: LinkView, menu: Flags, barred: Flags) -> list[ViewNuggets]:
    """From the links in the pages' content, or for a cluster that has none, from its own part of the navigation."""

    def nuggets_from(counts: Matrix) -> list[ViewNuggets]:
        view = counts[family.rows]
        weighted = tf_idf(without(view, (menu | links.gone)[view.indices]))
        return link_nuggets(weighted, family.labels, _REFERENCES, family.place[links.rows], barred)

    pairs = zip(nuggets_from(links.content), nuggets_from(links.counts), strict=True)
    return [in_content if in_content.page or in_content.features else anywhere for in_content, anywhere in pairs]
