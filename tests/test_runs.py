"""Clustering through the graph: what is stored, shown and deleted."""

import hashlib
import json
import random
from typing import get_args

import pytest

from hypergraph import ClusterOptions, DatabaseError, EmOptions, InputError, Subset
from hypergraph.model.details import RENAMED_OPTIONS, RunDetails
from hypergraph.model.options import Method
from hypergraph.model.serialising import as_json
from samples import EXAMPLE, SITE, TOPICS, groups, page, planted, snapshot

THREE = ClusterOptions(k=3)


def test_the_example_falls_into_its_four_meanings(graph):
    graph.add(EXAMPLE, base_url=SITE)
    run = graph.cluster()
    assert sorted({url.split("/")[3] for url in cluster.pages} for cluster in run.clusters).count({"god"}) == 1
    assert [(cluster.size, len({url.split("/")[3] for url in cluster.pages})) for cluster in run.clusters] == [
        (9, 1)
    ] * 4
    assert run == graph.show()


def test_all_six_nuggets_of_a_hand_solved_set_with_k_1(add, graph, cypher):
    # b has both words. a links to both outside targets, and c is linked from both outside sources.
    add([page("s", links="ac"), page("t", links="bc")], "others")
    add([page("a", "walrus", "xy"), page("b", "walrus walrus clam", "x"), page("c", "clam", "y")])
    (cluster,) = as_json(
        graph.cluster(options=ClusterOptions(k=1, method="paper"), subset=Subset(links_from=["others"]))
    )["clusters"]
    assert [cluster[kind]["url"][-1] for kind in ("summary", "review", "breakthrough")] == ["b", "a", "c"]
    assert cluster["keywords"] == ["walrus", "clam"]
    assert [[page["url"][-1] for page in cluster[kind]] for kind in ("references", "citations")] == [
        ["x", "y"],
        ["s", "t"],
    ]
    stored = cypher(
        "MATCH (:Collection)-[:HAS_RUN]->(:Run)-[:HAS_CLUSTER]->(:Cluster)-[:HAS_NUGGET]->(n:Nugget {rank: 1})-[:REFERS_TO]->(t) "
        "RETURN n.kind, coalesce(right(t.url, 1), t.text)"
    )
    assert dict(stored) == {
        "summary": "b",
        "review": "a",
        "breakthrough": "c",
        "keyword": "walrus",
        "reference": "x",
        "citation": "s",
    }


def test_a_nugget_whose_view_is_empty_is_absent(add, graph):
    add([row | {"links": []} for row in planted()])
    run = graph.cluster(options=THREE)
    assert run.weights == (1, 0, 0)
    assert {(c.review, c.breakthrough, *c.references, *c.citations) for c in run.clusters} == {(None, None)}


def test_the_home_page_and_the_menu_are_nobodys_nuggets_and_the_site_name_no_label(add, graph):
    pages = planted()
    pages.append(page("", "common tulip", [row["url"].removeprefix(SITE) for row in pages]))
    add(
        [
            row | {"links": [*row["links"], SITE, SITE + "contact"], "title": f"{row['title']} | Acme Guides"}
            for row in pages
        ]
    )
    for cluster in graph.cluster(options=THREE).clusters:
        named = {page.url for page in (cluster.review, cluster.breakthrough, *cluster.references, *cluster.citations)}
        assert not named & {SITE, SITE + "contact"}
        assert cluster.label.lower() == cluster.summary.url.split("/")[3]


def test_duplicates_and_poor_fits_stay_and_blank_pages_are_set_aside(add, graph):
    pages = planted()
    extras = [
        pages[0] | {"url": SITE + "garden/0-copy"},
        page("stray", "common"),
        page("blank"),
        page("mute", links=["baking/1", "baking/2"]),
    ]
    add(pages + extras)
    run = graph.cluster(options=THREE)
    members = {member.url.removeprefix(SITE): member for cluster in run.clusters for member in cluster.members}
    assert len(members) == 33
    assert run.unclustered == {SITE + "blank": "shares no word or link with another page"}
    assert members["garden/0-copy"].duplicate_of == SITE + "garden/0"
    assert members["stray"].poor_fit
    assert not any(member.poor_fit for name, member in members.items() if "/" in name)
    assert any({SITE + "mute", SITE + "baking/1"} <= set(cluster.pages) for cluster in run.clusters)


def test_pages_without_words_get_clusters_and_labels_from_their_links(add, graph):
    add([page(f"{side}{number}", links=[f"{side}x", f"{side}y"]) for side in "ab" for number in range(4)])
    run = graph.cluster(options=ClusterOptions(k=2))
    assert sorted(groups(run)) == [[f"{SITE}{side}{number}" for number in range(4)] for side in "ab"]
    assert [cluster.label for cluster in run.clusters] == ["Cluster 1", "Cluster 2"]


@pytest.mark.parametrize("method", get_args(Method))
def test_storage_order_and_url_text_change_nothing(method, add, graph):
    def hashed(url):
        return "https://other.test/" + hashlib.sha256(url.encode()).hexdigest()

    pages = planted()
    options = ClusterOptions(k=5, method=method)
    add(pages)
    first = graph.cluster(options=options)
    random.Random(1).shuffle(pages)
    add(
        [row | {"url": hashed(row["url"]), "links": list(map(hashed, row["links"])), "label": None} for row in pages],
        "hashed",
    )
    assert groups(graph.cluster(options=options)) == [sorted(map(hashed, urls)) for urls in groups(first)]


def test_ignored_words_reach_neither_keywords_nor_labels(add, graph):
    add(planted())
    run = graph.cluster(options=THREE, subset=Subset(ignore_words="Gardens, tulips"))
    shown = " ".join(word for cluster in run.clusters for word in (cluster.label, *cluster.keywords))
    assert "compost" in shown
    assert "tulip" not in shown
    assert "garden" not in shown


def test_drilling_down_and_renaming(add, graph):
    add(planted())
    parent = graph.cluster(options=ClusterOptions(k=2))
    child = graph.cluster(options=ClusterOptions(k=2), subset=Subset(within=1))
    assert sorted(url for urls in groups(child) for url in urls) == groups(parent)[0]
    assert sorted(child.unclustered) == groups(parent)[1]
    graph.rename(2, "Mine", run=parent.id)
    assert graph.show(run=parent.id).clusters[1].label == "Mine"


def test_a_drill_down_ignores_what_its_parent_did_and_outlives_it(add, graph):
    add(planted())
    parent = graph.cluster(options=ClusterOptions(k=1), subset=Subset(ignore_words="tulip"))
    child = graph.cluster(options=THREE, subset=Subset(within=1))
    assert {"tulip", "compost"} & {word for cluster in child.clusters for word in cluster.keywords} == {"compost"}
    add([page("new", "compost mulch")])
    with pytest.raises(InputError, match=f"assign --run {parent.id}"):
        graph.assign(run=child.id)
    graph.delete_run(parent.id)
    assert graph.audit()["orphans"]
    assert graph.evaluate(seeds=1).stability == 1


def test_pages_that_share_only_a_placeholder_are_not_duplicates(add, graph):
    notice = " ".join(f"notice{letter}" for letter in "abcdefghijklmnopqrstuvwxyz")
    add([row | {"text": notice} for row in planted()])
    assert [cluster.size for cluster in graph.cluster(options=THREE).clusters] == [10, 10, 10]


def test_a_run_can_be_limited_to_one_language(add, graph):
    add([*planted(), *(page(f"de{n}", f"Der Hund {n} und die Katze sind nicht im Haus") for n in range(3))])
    run = graph.cluster(options=ClusterOptions(k=1), subset=Subset(language="DE"))
    assert (run.clusters[0].size, set(run.unclustered.values())) == (3, {"in en"})


def test_em_stores_soft_memberships_and_a_trace_with_purity(add, graph, cypher):
    add(planted((10, 10)))
    run = graph.cluster(options=ClusterOptions(k=2, method="em", em=EmOptions(keep_words=8)))
    assert run.details.trace[-1].purity == 1
    assert run.details.trace[-1].change <= 1e-4
    rows = cypher("MATCH ()-[fit:IN_CLUSTER]->(c) RETURN fit.memberships, c.number")
    assert [shares.index(max(shares)) + 1 for shares, _ in rows] == [number for _, number in rows]


def test_em_can_count_meta_keywords_and_stop_words_and_drop_short_pages(add, graph):
    add([page(name, f"the {name} " * 20, keywords="walrus") for name in ("ant", "bee")] + [page("short", "the")])
    em = EmOptions(keywords_weight=50, stop_words="none", min_characters=50)
    run = graph.cluster(options=ClusterOptions(k=1, method="em", em=em))
    assert (run.clusters[0].keywords[0], list(run.unclustered)) == ("walrus", [SITE + "short"])


def test_evaluate_scores_against_stored_labels_or_a_file_and_over_seeds(add, graph, tmp_path):
    pages = planted()
    add(pages)
    graph.cluster(options=THREE)
    stored = graph.evaluate(seeds=2)
    assert (stored.purity, stored.ari, stored.stability, stored.repeats["empty_clusters"]) == (1, 1, 1, 0)
    assert sorted(stored.confusion.values(), key=str) == [{topic: 10} for topic in sorted(TOPICS)]
    (tmp_path / "labels.csv").write_text(
        "url,label\n" + "".join(f"{row['url']},{n % 2}\n" for n, row in enumerate(pages))
    )
    assert graph.evaluate(labels=tmp_path / "labels.csv").purity == 0.5
    assert len(graph.runs()) == 1


def test_without_labels_evaluate_gives_cohesion_and_stability(add, graph):
    add([row | {"label": None} for row in planted()])
    graph.cluster(options=THREE)
    result = graph.evaluate()
    assert (result.nmi, result.stability) == (None, 1)
    assert 0.6 < result.cohesion < 1


def test_a_run_that_fails_half_way_is_not_visible(add, graph, cypher):
    add(planted())
    cypher("CREATE CONSTRAINT obstacle FOR ()-[fit:IN_CLUSTER]-() REQUIRE fit.poorFit IS UNIQUE")
    try:
        with pytest.raises(DatabaseError):
            graph.cluster(options=THREE)
    finally:
        cypher("DROP CONSTRAINT obstacle")
    assert cypher("MATCH (n:Run|Cluster|Nugget) RETURN count(n)") == [[0]]


def test_an_old_run_shows_what_it_found_after_its_pages_change(add, graph):
    pages = planted()
    add(pages)
    run = graph.cluster(options=THREE)
    redirect = {"url": pages[0]["url"], "html": '<meta http-equiv="refresh" content="0;url=1">'}
    add([redirect] + [row | {"title": "New", "text": "other", "links": []} for row in pages[1:]], force=True)
    assert graph.show() == run


def test_deleting_a_run_leaves_the_graph_as_it_was(add, graph, cypher):
    add(planted())
    before = snapshot(cypher)
    graph.delete_run(graph.cluster(options=THREE).id)
    assert snapshot(cypher) == before
    with pytest.raises(InputError, match="not been clustered"):
        graph.show()


def test_a_runs_id_is_never_used_again(add, graph):
    add(planted())
    first = graph.cluster(options=THREE).id
    graph.delete_collection("pages")
    add(planted())
    assert graph.cluster(options=THREE).id == first + 1


def test_a_drill_down_is_not_taken_for_the_whole(add, graph, cli, tmp_path):
    add(planted())
    first, whole = (graph.cluster(options=ClusterOptions(k=k)) for k in (3, 2))
    part = graph.cluster(options=ClusterOptions(k=2), subset=Subset(within=1))
    assert graph.show() == whole
    assert (graph.compare().before, graph.compare().after, graph.compare(first.id).after) == (
        first.id,
        whole.id,
        whole.id,
    )
    assert graph.explain(part.clusters[0].pages[0]) == graph.explain(part.clusters[0].pages[0], run=whole.id)
    assert [row[2] for row in graph.query("clusters").rows] == [20, 10]
    assert graph.compare(after=graph.cluster(options=THREE).id).before == whole.id
    assert f"only cluster 1 of run {whole.id}" in cli("show", "--run", part.id)
    assert graph.report(run=part.id) != graph.report(run=whole.id)
    assert f"only cluster 1 of run {whole.id}" in (tmp_path / f"hypergraph-pages-run-{part.id}.html").read_text()


def test_pages_with_the_same_links_are_not_duplicates_when_the_words_have_no_weight(add, graph):
    texts = {"a": "walrus", "b": "penguin", "c": "walrus", "d": "tulip"}
    add([page(name, text, "xy") for name, text in texts.items()])
    (cluster,) = graph.cluster(options=ClusterOptions(weights=(0, 1, 0))).clusters
    assert {member.url: member.duplicate_of for member in cluster.members if member.duplicate_of} == {
        SITE + "c": SITE + "a"
    }


def test_a_stored_option_survives_being_renamed_added_or_dropped(monkeypatch):
    monkeypatch.setitem(RENAMED_OPTIONS, "clusters", "k")
    stored = {
        "options": {"clusters": 7, "retired": True, "climb": 0, "em": {"title_weight": 1.2}},
        "subset": {"language": "de"},
    }
    assert RunDetails.from_json(json.dumps(stored)) == RunDetails(ClusterOptions(k=7), Subset(language="de"))


def test_what_a_user_added_to_the_graph_survives_imports_and_deletes(add, graph, cypher):
    add([page("a", "walrus", "b"), page("b", "walrus")])
    graph.cluster()
    cypher(
        "MATCH (a:Page {url: $url}), (c:Cluster) "
        "CREATE (a)<-[:ABOUT]-(:Note)-[:ABOUT]->(c), (a)-[:LINKS_TO]->(:Page {url: 'theirs'}), (:Word {text: 'walrus'})",
        url=SITE + "a",
    )
    add([page("a", "penguin")])
    graph.delete_collection("pages")
    assert sorted(cypher("MATCH ()-[r]->() RETURN type(r)")) == [["ABOUT"], ["ABOUT"], ["LINKS_TO"]]
    assert cypher("MATCH (w:Word) RETURN properties(w)") == [[{"text": "walrus"}]]
