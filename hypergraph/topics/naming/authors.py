"""What a site's authors call groups of its pages: tags and categories, folders, and the titles of index pages."""

import re
from collections.abc import Iterator

import numpy as np
from more_itertools import flatten, map_reduce

from hypergraph.clustering.matrices import binary
from hypergraph.clustering.weighting import document_frequency
from hypergraph.model.arrays import Ints, Matrix
from hypergraph.model.features import Features, LinkView
from hypergraph.topics.naming.candidates import Candidates, Source, covering
from hypergraph.topics.naming.folders import folder_headed_by, folders_of, slug_of
from hypergraph.topics.naming.headings import heading_of, listing_names
from hypergraph.topics.naming.wording import Wording

_TAG_URL = re.compile(r"[/?](?:tags?|categor(?:y|ies)|topics?|labels?)[/=].", re.IGNORECASE)
# Of one function, class or source file, which its siblings refer to
_IDENTIFIER = re.compile(r"\w[.:]+\w+[.:]+\w|^[a-z\d_-]+\.[a-z]{1,4}\b")
_LEAST_PAGES = 5  # in a folder, or tied to a page
_MOST_WORDS = 6  # a longer title is that of a story, and not of a subject
_SLUG_WORTH = 0.9  # of a folder that has no index page to give it a title
_MENTION_WORTH = 0.8


def authors_names(features: Features, rows: Ints, wording: Wording) -> Iterator[Candidates]:
    sources, targets = features.in_links, features.out_links
    yield _listings(Source.FILING, sources, sources.content[rows], wording)
    yield _listings(Source.MENU, targets, targets.counts[rows], wording)
    if features.material == "papers":  # a DOI's parts are no sections, and a cited title names only itself
        return
    yield _folders(features, rows, wording)
    yield _titles(Source.MENTION, sources, sources.content[rows], wording)
    yield _titles(Source.MENTION, targets, targets.content[rows], wording)
    yield _titles(Source.MENU, targets, targets.counts[rows] - targets.content[rows], wording)


def _listings(source: Source, view: LinkView, links: Matrix, wording: Wording) -> Candidates:
    """The pages of one listing have one name, and are put together. One that was never fetched is known by its URL."""
    columns = [
        column
        for column, page in enumerate(view.pages)
        if view.listings[column] or (view.rows[column] < 0 and _TAG_URL.search(page.url))
    ]
    names, numbers = np.unique(listing_names([view.pages[i] for i in columns], wording.site_name), return_inverse=True)
    entries, texts = links[:, columns].tocoo(), names.tolist()
    matrix = covering(entries.row, numbers[entries.col], (links.shape[0], len(texts)))
    return Candidates(source, matrix, np.ones(len(texts)), texts.__getitem__)


def _titles(source: Source, view: LinkView, links: Matrix, wording: Wording) -> Candidates:
    """Of the pages in the set."""
    columns = np.flatnonzero((document_frequency(links) >= _LEAST_PAGES) & (view.rows >= 0))

    def text_of(number: int) -> str:
        heading = heading_of(view.pages[columns[number]].title, wording.site_name)
        return heading if len(heading.split()) <= _MOST_WORDS and not _IDENTIFIER.search(heading) else ""

    return Candidates(source, binary(links[:, columns]), np.full(len(columns), _MENTION_WORTH), text_of)


def _folders(features: Features, rows: Ints, wording: Wording) -> Candidates:
    """Each under the title of its index page, or else under its own name."""
    titles = {folder_headed_by(page.url): page.title for page in features.pages}
    pairs = ((folder, place) for place, row in enumerate(rows) for folder in folders_of(features.pages[row].url))
    names, worth, members = [], [], []
    for folder, places in map_reduce(pairs, lambda pair: pair[0], lambda pair: pair[1]).items():
        if _LEAST_PAGES <= len(places) < len(rows):  # one that has every page may be a folder of the user's machine
            title = heading_of(titles.get(folder, ""), wording.site_name)
            is_titled = wording.is_name(title)
            names.append(title if is_titled else slug_of(folder))
            worth.append(1 if is_titled else _SLUG_WORTH)
            members.append(places)
    columns = np.repeat(np.arange(len(members)), [len(places) for places in members])
    matrix = covering(list(flatten(members)), columns, (len(rows), len(members)))
    return Candidates(Source.FILING, matrix, np.array(worth), names.__getitem__)
