import random

import networkx as nx
import numpy as np
import pytest

from hypergraph.graph import collections
from hypergraph.graph.features import read_features
from hypergraph.graph.pages import collection_pages
from samples import SITE, page


def features_of(database, name="pages", **options):
    return read_features(database, collections.find(database, name), collection_pages(database, name), **options)


def entries(matrix, rows, columns):
    found = matrix.tocoo()
    return {(rows[r], columns[c]): v for r, c, v in zip(found.row, found.col, found.data, strict=True)}


@pytest.fixture
def figure_1(add):
    links = {"E": "G", "G": "M", "H": "GI", "I": "M", "J": "", "K": "J", "L": "N"}
    add([page(name, links=targets) for name, targets in links.items()])


def test_cypher_gives_the_out_link_matrix_of_the_papers_figure_1(figure_1, database):
    features = features_of(database)
    assert [target.url for target in features.out_links.pages] == [SITE + name for name in "GIJM"]
    assert features.counts.views.out_links.toarray().T.tolist() == [
        [1, 1, 1, 0, 0, 0, 0],
        [0, 0, 1, 1, 0, 0, 0],
        [0, 0, 0, 0, 1, 1, 0],
        [0, 1, 0, 1, 0, 0, 0],
    ]


def test_stats_count_figure_1_before_and_after_pruning(figure_1, graph):
    _, out_links, in_links = graph.stats().views
    assert vars(out_links) == {
        "view": "out_links",
        "before_pruning": 9,
        "after_pruning": 4,
        "mean_nonzeros": 9 / 7,
        "nonzero_pages": 6,
        "pages_in_dictionary": 3,
    }
    assert (in_links.before_pruning, in_links.after_pruning, in_links.nonzero_pages) == (7, 3, 6)


@pytest.mark.parametrize("seed", range(4))
def test_views_and_cocitation_of_a_random_graph_equal_those_from_networkx(seed, add, graph, database):
    rng = random.Random(seed)
    names = [str(number) for number in range(45)]
    inside, fetched = names[:20], names[:30]
    web = nx.MultiDiGraph((rng.choice(fetched), rng.choice(names)) for _ in range(130))
    web.add_nodes_from(names)
    texts = {name: [f"zq{rng.randrange(60)}x" for _ in range(rng.randrange(7))] for name in fetched}
    pages = {name: page(name, " ".join(texts[name]), [target for _, target in web.out_edges(name)]) for name in fetched}
    add([pages[name] for name in fetched[20:]], "others")
    add([pages[name] for name in inside])

    web.remove_edges_from(list(nx.selfloop_edges(web)))
    looped = web.copy()
    looped.add_edges_from((name, name) for name in inside)
    bags = nx.MultiDiGraph((name, word) for name in inside for word in texts[name])

    def pruned(view):
        return {
            (name, other): view.number_of_edges(name, other)
            for name in inside
            if name in view
            for other in view.successors(name)
            if len(set(view.predecessors(other)) & set(inside)) >= 2
        }

    def short(pages):
        return [page.url.removeprefix(SITE) for page in pages]

    features = features_of(database, links_from=[collections.find(database, "others")])
    rows = short(features.pages)
    assert entries(features.counts.views.words, rows, features.words.words) == pruned(bags)
    assert entries(features.counts.views.out_links, rows, short(features.out_links.pages)) == pruned(looped)
    assert entries(features.counts.views.in_links, rows, short(features.in_links.pages)) == pruned(looped.reverse())
    assert np.array_equal(features.links.toarray(), nx.to_numpy_array(web, rows))

    add(list(pages.values()), "all")
    for name in inside[:6]:
        similar = graph.similar(SITE + name, limit=100)
        for found, neighbours in ((similar.cocited, web.predecessors), (similar.coupled, web.successors)):
            shared = {other: len(set(neighbours(name)) & set(neighbours(other))) for other in names if other != name}
            assert dict(zip(short(found), [row.count for row in found], strict=True)) == {
                other: count for other, count in shared.items() if count
            }


def test_a_singular_and_its_plural_are_one_feature_shown_as_a_real_word(add, database, cypher):
    add([page("a", "battery"), page("b", "batteries batteries"), page("c", "lonely")])
    features = features_of(database)
    assert features.words.words == ["batteries"]
    assert features.counts.views.words.toarray().tolist() == [[1], [2], [0]]
    assert cypher("MATCH (w:Word) RETURN w.text ORDER BY w.text") == [["batteries"], ["battery"], ["lonely"]]


def test_in_links_from_another_collection_count_only_if_it_is_named_and_then_once(add, database):
    for name in ("others", "more"):
        add([page("outsider", links="ab"), page("a", links="b")], name)
    add([page("a", "walrus"), page("b")])
    assert features_of(database).counts.views.in_links.shape == (2, 0)
    named = [collections.find(database, name) for name in ("others", "more")]
    assert features_of(database, links_from=named).counts.views.in_links.toarray().tolist() == [[1], [1]]
