"""A large first import, which Neo4j's offline importer writes. Here any import counts as large."""

import json
import signal
import subprocess
import sys

import pytest

from blog import blog, posts
from hypergraph import Hypergraph
from hypergraph.graph import deleting
from hypergraph.graph.tables import counters_if_all_is_deleted, counters_if_vacant
from hypergraph.ingest import offline
from samples import ROOT, SITE, html, page, snapshot, write_site

ID = "MATCH (collection:Collection) RETURN collection.id"
COUNTERS = "MATCH (format:HypergraphFormat) RETURN properties(format)"
INDEXES = "SHOW INDEXES YIELD type, labelsOrTypes AS on, properties, state RETURN * ORDER BY type, on, properties"
KILLED_BEFORE_THE_PAGES_ARE_IN = """
import os, signal, sys
from hypergraph import Hypergraph
from hypergraph.ingest import offline

def progress(stage, done=0, total=None):
    if stage == "Importing" and done > 20:
        os.kill(os.getpid(), signal.SIGKILL)

offline.LEAST_PAGES = offline.LEAST_RELATIONSHIPS = 1
Hypergraph(sys.argv[1], progress=progress).add(sys.argv[2])
"""


@pytest.fixture
def sources(tmp_path):
    moved = {"old.html": html(head='<meta http-equiv="refresh" content="0; url=p/1.html">')}
    linking = {"odd.html": html("Odd", "walrus", ["old.html", "gone.html", "p/1.html"])}
    rows = [
        page("twice", "the earlier walrus", ["a"]),
        page("a", 'naïve צה"ל 東京 walrus', ["twice", 'quoted"and,parted', "odd.html"]),
        page("twice", "the later seal", ["b"]),
        {"url": "a name\nof two lines", "text": "narwhal", "links": [SITE + "a"]},
    ]
    (tmp_path / "more.jsonl").write_text("\n".join(map(json.dumps, rows)))
    site = write_site(tmp_path / "site", blog(posts()) | moved | linking)
    return [site, tmp_path / "more.jsonl", ROOT / "examples" / "papers" / "savedrecs.txt"]


def test_it_is_whole_or_nothing_and_gives_the_same_graph(sources, home, graph, cypher, monkeypatch):
    killed = subprocess.run([sys.executable, "-c", KILLED_BEFORE_THE_PAGES_ARE_IN, home.home, sources[0]])
    assert killed.returncode == -signal.SIGKILL
    usual = graph.add(*sources, base_url=SITE)

    monkeypatch.setattr(offline, "LEAST_PAGES", 1)
    monkeypatch.setattr(offline, "LEAST_RELATIONSHIPS", 100)
    stages = set()
    with Hypergraph(home.home, progress=lambda stage, *_: stages.add(stage)) as first:
        assert first.query("MATCH (n) RETURN labels(n)").rows == [[["HypergraphFormat"]]]
        first.query("MATCH (n) SET n.lastCollection = $id - 1", {"id": cypher(ID)[0][0]}, write=True)
        assert first.add(*sources, base_url=SITE) == usual
        assert "Making a new store" in stages
        assert snapshot(lambda query: first.query(query).rows) == snapshot(cypher)
        assert first.query(INDEXES).rows == cypher(INDEXES)

        stages.clear()
        counters = first.query(COUNTERS).rows
        first.delete_collection(usual.collection)
        assert "Making a new store" in stages
        assert first.query("MATCH (n) RETURN labels(n)").rows == [[["HypergraphFormat"]]]
        assert (first.query(COUNTERS).rows, first.query(INDEXES).rows) == (counters, cypher(INDEXES))
    assert not home.tables.exists()


def test_a_database_with_anything_of_the_users_is_not_vacant(database, cypher):
    assert counters_if_vacant(database)
    cypher("CREATE INDEX mine FOR (n:Mine) ON (n.name)")
    try:
        assert not counters_if_vacant(database)
    finally:
        cypher("DROP INDEX mine")
    cypher("CREATE ()")
    assert not counters_if_vacant(database)


@pytest.mark.parametrize(
    "own",
    [
        "CREATE ()",
        "CREATE (:Page {url: 'mine'})",
        "CREATE (:Mine {collectionId: $id})",
        "MATCH (page:Page) WITH page LIMIT 1 CREATE (page)-[:LIKES]->(page)",
        "MATCH (page:Page) WITH page LIMIT 1 CREATE (page)-[:LINKS_TO]->(page)",
        "MATCH (page:Page) WITH page LIMIT 1 CREATE (page)-[:REFERS_TO]->(page)",
        "MATCH (page:Page) WITH page LIMIT 1 CREATE (page)-[:ALIAS_OF]->(page)",
        "CREATE (:Collection {key: 'other', id: $id + 1})",
    ],
)
def test_a_store_is_given_up_only_if_all_in_it_is_deleted(own, add, graph, database, cypher):
    add([page("a", "walrus tusk", ["b"]), page("b", "walrus seal", ["a", "gone"])])
    graph.cluster()
    ((collection,),) = cypher(ID)
    assert not counters_if_all_is_deleted(database, least=1)
    deleting.hide_collection(database, "pages")
    assert counters_if_all_is_deleted(database, least=1).last_collection == collection
    assert not counters_if_all_is_deleted(database, least=1_000)
    cypher(own, id=collection)
    assert not counters_if_all_is_deleted(database, least=1)
