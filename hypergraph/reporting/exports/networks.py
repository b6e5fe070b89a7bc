"""A run as a networkx graph: its pages, with their clusters and places on the map, and one kind of tie."""

from collections.abc import Iterator

import networkx as nx

from hypergraph.clustering.neighbours import strongest_overlaps
from hypergraph.clustering.views import without_self_loops
from hypergraph.graph import collections, runs
from hypergraph.graph.collections import Collection
from hypergraph.graph.database import Database
from hypergraph.graph.features import collection_pages, read_features
from hypergraph.graph.pages import links_among
from hypergraph.model.options import Network, options_of
from hypergraph.model.results import Run
from hypergraph.reporting.report.layout import lay_out


def network(database: Database, run: Run, kind: Network, strongest: int) -> "nx.Graph[str]":
    """Links are directed. Co-citation and coupling are not, and keep only each page's `strongest` pairs."""
    fits = runs.stored_fits(database, run.id)
    places = lay_out(run, {url: fit.runner_up for url, fit in fits.items()}).pages
    graph: nx.Graph[str] = nx.DiGraph() if kind == "links" else nx.Graph()
    for cluster in run.clusters:
        for member in cluster.members:
            x, y = places[member.url]
            facts = {"cluster": cluster.number, "cluster_label": cluster.label, "similarity": member.similarity}
            graph.add_node(member.url, url=member.url, label=member.title or member.url, **facts, x=x, y=y)
    urls = {fit.key: url for url, fit in fits.items()}
    is_whole = options_of(run.details)[1].within is None
    for key, url, title, _ in runs.set_aside(database, run.id):
        x, y = places[url]
        graph.add_node(url, url=url, label=title or url, cluster=0, cluster_label="", similarity=0.0, x=x, y=y)
        if is_whole:  # the rest of the collection would swamp a drill-down's ties
            urls[key] = url
    collection = collections.find(database, run.collection)
    if kind == "links":
        for source, target, count, in_content in links_among(database, collection, list(urls)):
            graph.add_edge(urls[source], urls[target], weight=count, in_content=in_content)
    else:
        graph.add_weighted_edges_from(_overlaps(database, collection, urls, kind, strongest))
    return graph


def _overlaps(
    database: Database, collection: Collection, urls: dict[str, str], kind: Network, count: int
) -> Iterator[tuple[str, str, int]]:
    """From the pruned neighbourhoods: what was pruned is linked with one page only, and so ties no two."""
    pages = [page for page in collection_pages(database, collection.name) if page.key in urls]
    if not pages:
        return
    features = read_features(database, collection, pages)
    near = features.sources if kind == "cocitation" else features.targets
    pairs = strongest_overlaps(without_self_loops(near.counts, near.rows), count)
    for source, target, score in zip(pairs.source.tolist(), pairs.target.tolist(), pairs.score.tolist(), strict=True):
        yield urls[pages[source].key], urls[pages[target].key], int(score)
