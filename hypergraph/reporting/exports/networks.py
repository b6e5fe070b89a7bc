"""A run as a networkx graph: its pages, with their clusters and places on the map, and one kind of tie."""

import math

import networkx as nx
import numpy as np

from hypergraph.graph import collections, runs
from hypergraph.graph.database import Database
from hypergraph.graph.pages import links_among, outside_works, strongest_overlaps
from hypergraph.model.options import Network, check_choice, check_count
from hypergraph.model.runs import Run
from hypergraph.reporting.report.making import report_of


def network(database: Database, run: Run, kind: Network, strongest: int) -> nx.Graph[str]:
    """Links are directed. Co-citation and coupling are not, and keep only each page's `strongest` pairs.

    A work outside the collection that two of its papers cite is a node too, and stands amid them.
    """
    check_choice("kind of tie", kind, Network)
    check_count("strongest", strongest)
    fits = runs.stored_fits(database, run.id)
    places = _places(database, run)
    graph: nx.Graph[str] = nx.DiGraph() if kind == "links" else nx.Graph()
    for cluster in run.clusters:
        for member in cluster.members:
            x, y = places[member.url]
            facts = {"cluster": cluster.number, "cluster_label": cluster.label, "similarity": member.similarity}
            graph.add_node(member.url, url=member.url, label=member.title or member.url, **facts, x=x, y=y)
    for url, leaf in run.narrowest_subtopics.items():
        graph.add_node(url, subtopic=leaf.path, subtopic_label=leaf.label)
    urls = {fit.key: url for url, fit in fits.items()}
    is_whole = run.part is None
    for page in runs.set_aside(database, run.id):
        x, y = places[page.url]
        facts = {"cluster": 0, "cluster_label": "", "similarity": 0.0}
        graph.add_node(page.url, url=page.url, label=page.title or page.url, **facts, x=x, y=y)
        if is_whole:  # the rest of the collection would swamp a drill-down's ties
            urls[page.key] = page.url
    collection = collections.find(database, run.collection)
    for work in outside_works(database, collection, list(urls)) if kind != "coupling" else []:
        x, y = np.mean([places[urls[key]] for key in work.citing], axis=0).tolist()
        facts = {"cluster": 0, "cluster_label": "", "similarity": 0.0, "outside": True, "citations": len(work.citing)}
        graph.add_node(work.url, url=work.url, label=work.title, **facts, x=x, y=y)
        urls[work.key] = work.url
    if kind == "links":
        for source, link in links_among(database, collection, list(urls)):
            graph.add_edge(urls[source], urls[link.key], weight=link.count, in_content=link.in_content)
    else:
        for pair in strongest_overlaps(database, collection, list(urls), kind, strongest):
            graph.add_edge(urls[pair.key], urls[pair.other], weight=pair.count)
    return graph


def _places(database: Database, run: Run) -> dict[str, tuple[float, float]]:
    """By URL. The pages that were set aside stand in a square below the map."""
    pages = report_of(database, run.id).pages
    places = {member.url: (x / 40, y / 40) for member, x, y in zip(run.members, pages.x, pages.y, strict=True)}
    top, side = max((y for _, y in places.values()), default=0) + 3, math.isqrt(len(run.unclustered)) + 1
    return places | {url: (place % side - side / 2, top + place // side) for place, url in enumerate(run.unclustered)}
