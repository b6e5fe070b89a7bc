"""The sizes of a collection's three views, as in Table 1 of Modha and Spangler."""

import numpy as np

from hypergraph.clustering.matrices import nonzero_rows
from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.graph.features import read_features, unpruned_sizes
from hypergraph.graph.pages import collection_pages
from hypergraph.model.arrays import Matrix
from hypergraph.model.features import LinkView
from hypergraph.model.results import Stats, ViewStats


def statistics(database: Database, collection: Collection) -> Stats:
    features = read_features(database, collection, collection_pages(database, collection.name))
    views, unpruned = features.counts.views, unpruned_sizes(database, collection)

    def stats(name: str, view: Matrix, before_pruning: int, links: LinkView | None = None) -> ViewStats:
        return ViewStats(
            view=name,
            before_pruning=before_pruning,
            after_pruning=view.shape[1],
            mean_nonzeros=view.nnz / max(len(features.pages), 1),
            nonzero_pages=int(nonzero_rows(view).sum()),
            pages_in_dictionary=int(np.sum(links.rows >= 0)) if links else None,
        )

    return Stats(
        collection.name,
        len(features.pages),
        [
            stats("words", views.words, unpruned.words),
            stats("out_links", views.out_links, unpruned.out_links, features.out_links),
            stats("in_links", views.in_links, unpruned.in_links, features.in_links),
        ],
    )
