"""Each cluster's nuggets, as the pages and words that they refer to."""

import numpy as np

from hypergraph.clustering.nuggets import ViewNuggets, link_nuggets, site_wide, view_nuggets
from hypergraph.clustering.views import Flags, tf_idf, without
from hypergraph.graph.features import Neighbourhood
from hypergraph.graph.runs import Nugget
from hypergraph.topics.describing.deduplicated import Originals

_KEYWORDS, _REFERENCES = 10, 5
_LABEL_KEYWORDS = 40


def word_nuggets(originals: Originals) -> list[ViewNuggets]:
    """With more keywords than are shown, for the label to draw on."""
    found = view_nuggets(originals.torus.views[0], originals.labels, _LABEL_KEYWORDS)
    if (mixture := originals.clustering.mixture) and mixture.selected:  # the words that EM selected are its keywords
        ranked = [[(int(word), 1 / place) for place, word in enumerate(chosen, 1)] for chosen in mixture.selected]
        found = [ViewNuggets(view.page, chosen or view.features) for view, chosen in zip(found, ranked, strict=False)]
    words = originals.selection.features.vocabulary.words

    def is_shown(word: str) -> bool:  # one Chinese character is more often a piece of a word than a word
        return len(word) > 1 and word not in originals.stop_words

    return [ViewNuggets(v.page, [f for f in v.features if is_shown(words[f[0]])] or v.features) for v in found]


def nuggets_of(originals: Originals, words: list[ViewNuggets]) -> list[list[Nugget]]:
    """A list for each cluster."""
    features = originals.selection.features
    vocabulary = features.vocabulary
    clusters = []
    for views in zip(words, *_link_nuggets(originals), strict=True):
        nuggets = []
        for kind, view in zip(("summary", "review", "breakthrough"), views, strict=True):
            if view.page:
                page = originals.pages[view.page[0]]
                nuggets.append(Nugget(kind, page.key, page.title, page.url, view.page[1]))
        for column, score in views[0].features[:_KEYWORDS]:
            word = vocabulary.words[column]
            nuggets.append(Nugget("keyword", vocabulary.stems[column], word, None, score))
        for kind, view, near in (("reference", views[1], features.targets), ("citation", views[2], features.sources)):
            nuggets += [Nugget(kind, near.keys[c], near.pages[c].title, near.pages[c].url, s) for c, s in view.features]
        clusters.append(nuggets)
    return clusters


def _link_nuggets(originals: Originals) -> list[list[ViewNuggets]]:
    """Of the out-links, and of the in-links."""
    views, features = originals.torus.views[1:], originals.selection.features
    if originals.method == "paper":
        return [view_nuggets(view, originals.labels, _REFERENCES) for view in views]
    sides = list(
        zip((features.targets, features.sources), (site_wide(v, originals.labels) for v in views), strict=True)
    )
    everywhere = np.zeros(len(originals.pages) + 1, bool)  # the home page, and the site's index
    for near, menu in sides:
        everywhere[originals.place[near.rows[menu]]] = True
    return [_beyond_menus(originals, near, menu, everywhere[:-1]) for near, menu in sides]


def _beyond_menus(originals: Originals, near: Neighbourhood, menu: Flags, barred: Flags) -> list[ViewNuggets]:
    """From the links in the pages' content, or for a cluster that has none, from its own part of the navigation."""
    views = (view[originals.rows] for view in (near.content, near.counts))
    weighted = (tf_idf(without(view, (menu | near.gone)[view.indices])) for view in views)
    places = originals.place[near.rows]
    content, every = (link_nuggets(view, originals.labels, _REFERENCES, places, barred) for view in weighted)
    return [first if first.page else second for first, second in zip(content, every, strict=True)]
