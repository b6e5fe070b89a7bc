"""The tree of topics: how it is found, and what knows of it."""

import csv
import io
import json
import random

import numpy as np
import pytest
from scipy import sparse

from hypergraph import ClusterOptions, CrawlOptions, InputError, Subset, as_json
from hypergraph.clustering import cluster, scores
from hypergraph.clustering.tree.branches import labels_of, leaves_of
from samples import SITE, SUBTOPICS, nested, page, snapshot

THREE = ClusterOptions(k=3)


def planted_words(sizes, siblings=1):
    """A third of a page's words are its topic's, a sixth are shared with its `siblings`, and the rest with all."""
    rng = np.random.default_rng(0)
    truth = np.repeat(np.arange(len(sizes)), sizes)
    rows = np.repeat(np.arange(len(truth)), 90)
    kinds = rng.random(len(rows))
    owners = np.where(kinds < 1 / 3, truth[rows], len(sizes) + truth[rows] // siblings)
    columns = np.where(
        kinds < 1 / 2, 500 + 30 * owners + rng.integers(30, size=len(rows)), rng.integers(500, size=len(rows))
    )
    return sparse.csr_array((np.ones(len(rows)), (rows, columns))), truth


@pytest.mark.parametrize(
    ("sizes", "siblings"),
    [([12] * 80, 1), ([12] * 60, 5), ([max(300 // rank, 8) for rank in range(1, 41)], 4), ([400, 8, 8], 3)],
    ids=["flat", "nested", "zipf", "small beside large"],
)
def test_the_leaves_are_the_planted_topics_under_a_short_top_level(sizes, siblings):
    words, truth = planted_words(sizes, siblings)
    topics = cluster(words).topics
    assert len(topics) <= 30
    assert scores.ari(scores.confusion(labels_of(leaves_of(topics), len(truth)), truth)) > 0.98
    assert len(leaves_of(topics)) >= 0.95 * len(sizes)


@pytest.mark.parametrize("size", [30, 500])
def test_one_topic_stays_one(size):
    (topic,) = cluster(planted_words([size])[0]).topics
    assert not topic.children


def test_a_given_k_is_the_top_level_and_flat_has_no_subtopics():
    words, _ = planted_words([12] * 10, 5)
    tree, flat = (cluster(words, options=ClusterOptions(k=2, flat=flat)) for flat in (False, True))
    assert [len(topic.children) for topic in tree.topics] == [5, 5]
    assert [len(topic.children) for topic in flat.topics] == [0, 0]
    assert tree.labels.tolist() == flat.labels.tolist()


@pytest.fixture
def run(add, graph):
    add(nested())
    return graph.cluster(options=THREE)


def subject(topic):
    (name,) = {url.removeprefix(SITE).partition("-")[0] for url in topic.pages}
    return name


def leaf_of(run, name):
    return next(leaf for leaf in run.leaves if subject(leaf) == name)


def test_children_divide_their_parent_and_have_its_shape(run, graph):
    assert graph.show() == run
    assert sorted(map(subject, run.leaves)) == sorted(name for names in SUBTOPICS.values() for name in names)
    for parent in as_json(run)["clusters"]:
        assert sorted(url for child in parent["children"] for url in child["pages"]) == sorted(parent["pages"])
        for number, child in enumerate(parent["children"], 1):
            assert child.keys() == parent.keys()
            assert (child["number"], child["path"], child["children"]) == (number, f"{parent['number']}.{number}", [])
            assert {child["start"]["url"], child["summary"]["url"]} <= set(child["pages"])
    assert set(leaf_of(run, "ponds").keywords[:5]) <= {"ponds", *SUBTOPICS["garden"]["ponds"].split()}
    assert sorted(topic.id for topic in run.topics) == list(range(1, 10))


def test_the_documented_patterns_see_only_the_top_level(run, cypher):
    assert cypher("MATCH (:Page)-[:IN_CLUSTER]->(c:Cluster) RETURN count(*), count(DISTINCT c)") == [[60, 3]]
    within = "MATCH (c:Cluster)-[:HAS_SUBTOPIC]->(s:Subtopic)<-[:IN_SUBTOPIC]-(:Page)-[:IN_CLUSTER]->(c)"
    assert cypher(f"{within} RETURN count(*), count(DISTINCT s), max(s.size)") == [[60, 6, 10]]


def test_deleting_leaves_nothing_of_the_tree(add, graph, cypher):
    add(nested())
    before = snapshot(cypher)
    graph.delete_run(graph.cluster(options=THREE).id)
    assert snapshot(cypher) == before
    graph.cluster(options=THREE)
    graph.delete_collection("pages")
    assert cypher("MATCH (n) WHERE NOT n:HypergraphFormat RETURN labels(n)") == []


def test_the_commands_take_a_subtopic_by_its_path(run, graph, cli):
    ponds = leaf_of(run, "ponds")
    cli("rename", ponds.path, "Water gardens")
    (shown,) = cli("show", ponds.path, "--json")["clusters"]
    assert (shown["label"], shown["renamed"], shown["pages"]) == ("Water gardens", True, ponds.pages)
    assert f"{ponds.path}. Water gardens" in cli("explain", SITE + "ponds-3")
    members = cli("query", "members", "-p", f"cluster={ponds.path}", "--json")
    assert [row["url"] for row in members] == ponds.pages
    assert cli("query", "members", "-p", f"cluster={ponds.path}0", "--json") == []
    assert sorted(graph.cluster(subset=Subset(within=ponds.path)).clusters[0].pages) == sorted(ponds.pages)
    with pytest.raises(InputError, match=r"has the subtopics 1\.1 to 1\.2"):
        run.cluster("1.3")


def test_assigning_places_a_page_at_every_level(run, add, graph):
    add([*nested(), page("new", "tulip compost hedge pond lily newt"), page("copy", nested()[0]["text"])])
    placed = {row.url: (row.subtopic, row.subtopic_label) for row in graph.assign()}
    ponds, roses = leaf_of(run, "ponds"), leaf_of(run, "roses")
    assert placed == {SITE + "new": (ponds.path, ponds.label), SITE + "copy": (roses.path, roses.label)}
    assert [row[2] for row in graph.query("subtopics", {"cluster": ponds.path[0]}).rows] == [11, 11]


def test_assigning_passes_over_a_subtopic_whose_pages_are_gone(run, add, graph):
    new = page("new", " ".join(run.cluster("1.2").keywords[:4] + run.cluster(1).keywords[:4]))
    add([*nested(), new], crawl=CrawlOptions(exclude=[subject(run.cluster("1.1"))]))
    assert [row.subtopic for row in graph.assign()] == ["1.2"]


def test_evaluating_scores_the_leaves_too(run, graph):
    result = graph.evaluate()
    assert (result.purity, result.leaves["purity"], result.leaves["count"]) == (0.5, 1, 6)


def test_the_exports_and_the_report_have_the_tree(run, graph):
    def table(name):
        graph.export("csv", file := io.StringIO(), table=name)
        return list(csv.DictReader(io.StringIO(file.getvalue().lstrip("\ufeff"))))

    ponds = leaf_of(run, "ponds")
    assert {row["subtopic"] for row in table("pages") if "ponds" in row["url"]} == {ponds.path}
    assert len(table("clusters")) == 3
    row = next(row for row in table("topics") if row["path"] == ponds.path)
    assert (row["start"], row["parent_id"]) == (ponds.start.url, str(run.cluster(ponds.path[0]).id))
    assert graph.network().nodes[SITE + "ponds-0"]["subtopic_label"] == ponds.label
    graph.report(file := io.StringIO())
    assert f'"path":"{ponds.path}","label":"{ponds.label}"' in file.getvalue()


def test_browser_and_bloom_draw_the_tree(run, graph, cypher):
    assert [row[0] for row in graph.query("outline").rows] == [topic.path for topic in run.topics]
    assert [row[0] for row in graph.query("outline", {"levels": 1}).rows] == ["1", "2", "3"]
    graph.export("bloom", file := io.StringIO())
    actions = {action["name"]: action["cypher"] for action in json.loads(file.getvalue())["sceneActions"]}

    def drawn(action, path):
        ((nodes,),) = cypher("MATCH (n {path: $path}) RETURN collect(elementId(n))", path=path)
        return {
            found.end_node.get("path") or found.end_node["url"] for (found,) in cypher(actions[action], nodes=nodes)
        }

    assert drawn("Show subtopics", "2") == {"2.1", "2.2"}
    assert drawn("Show best pages", "2.1") == set(run.cluster("2.1").pages)


def test_the_outline_comes_first_and_stays_short(add, cli):
    words, _ = planted_words([6] * 120, 6)
    spelt = [f"w{column}x" for column in range(words.shape[1])]
    add([page(str(row), " ".join(spelt[column] for column in words[[row]].indices)) for row in range(words.shape[0])])
    outline = cli("cluster").split("\n\n")[1].splitlines()
    assert len(outline) == 61
    assert "--outline" in outline[-1]
    assert len(cli("show", "--outline").splitlines()) > 120


def test_languages_do_not_share_a_topic_for_a_disclaimer(add, graph):
    rng = random.Random(0)
    disclaimer = "Translation notice: original documentation prevails, volunteers welcome corrections. " * 3
    languages = {
        "it": "il la di che per con una sono memoria sviluppo scheda codice rete sistema utente modifica lavoro albero",
        "de": "der die und das ist nicht mit ein speicher entwicklung karte quelle netz anlage nutzer arbeit baum",
    }
    translations = [
        page(f"{code}/{n}", disclaimer + " ".join(rng.choices(words.split(), k=30)), ["about", "help"], language=code)
        for code, words in languages.items()
        for n in range(12)
    ]
    add(nested() + translations)
    folders = [{url.split("/")[3] for url in cluster.pages} for cluster in graph.cluster().clusters]
    assert {"it"} in folders
    assert {"de"} in folders
