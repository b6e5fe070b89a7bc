"""What a release stored opens in every later one. `fixtures/make.py` says what the large fixture holds."""

import gzip
import io
import json
import os
import random
import signal
import time
from dataclasses import fields
from pathlib import Path

import neo4j

from fixtures.make import readings
from hypergraph import ClusterOptions, EmOptions, Hypergraph, Subset
from hypergraph.model.details import RENAMED_OPTIONS
from hypergraph.model.serialising import as_json
from samples import SITE, exported
from test_faults import launch, wait_for_the_rollback

FIXTURES = Path(__file__).with_name("fixtures")
LARGE = json.loads(gzip.decompress((FIXTURES / "format-1-large.json.gz").read_bytes()))
UNDER_WAY = (
    "RETURN EXISTS { (f:HypergraphFormat) WHERE f.migratingFrom = 1 }, EXISTS { (:Collection {unfinished: true}) }"
)
ADDED_KEYS = {
    "path",
    "renamed",
    "start_reason",
    "children",
    "subtopics",
    "years",
    "months",
    "authors",
    "since",
    "until",
}
NOT_OWN = """
MATCH (one:Page|Word|Alias)-[tie]-(other)
WITH one, tie, other, head(COLLECT { MATCH (c:Collection)-[:HAS_RUN|HAS_CLUSTER|HAS_NUGGET*0..3]->(other) RETURN c.id }) AS owner
WHERE NOT other:Note AND coalesce(one.collectionId = coalesce(other.collectionId, owner), false) = false
RETURN count(tie)"""


def test_format_2_reads_as_it_was_stored(home):
    with Hypergraph() as graph:
        graph.server.load(FIXTURES / "format-2.dump")
        assert readings(graph) == json.loads(gzip.decompress((FIXTURES / "format-2.json.gz").read_bytes()))
        graph.report(page := io.StringIO(), "site")
        assert "My own subtopic" in page.getvalue()


def test_format_1_opens_whole_and_survives_a_dump_and_a_load(home, cli, tmp_path):
    expected = json.loads((FIXTURES / "format-1.json").read_text())

    def check():
        with Hypergraph() as graph:
            pages = exported(graph, "mercury")
            assert {page.pop("kind") for page in pages.values()} == {"content"}
            assert pages == expected["pages"]
            run = graph.show("mercury")
            assert as_released(as_json(run)) == expected["run"]
            assert [(topic.path, topic.start) for topic in run.topics] == [
                (str(c.number), c.summary) for c in run.clusters
            ]

    cli("db", "load", FIXTURES / "format-1.dump")
    check()
    cli("db", "dump", tmp_path / "pages.jsonl", fails="names another format")
    cli("db", "dump", dump := tmp_path / "backup.dump")
    cli("db", "dump", dump, fails="--yes")
    cli("db", "load", dump, fails="--yes")
    (tmp_path / "cut.dump").write_bytes(dump.read_bytes()[:2000])
    cli("db", "load", tmp_path / "cut.dump", "--yes", fails="nothing was changed")
    assert cli("search", "vapour", "--json")["clusters"]
    cli("db", "load", dump, "--yes")
    check()
    assert [row["name"] for row in cli("collections", "--json")] == ["mercury"]


def kill_the_migration(cypher, rng):
    """At random moments, until one attempt gets through. Returns what was under way at each kill."""
    landed = []
    for attempt in range(40):
        with launch(["collections"]) as command:
            if not command.stderr.readline():  # it had nothing to announce
                break
            time.sleep(rng.uniform(0, 0.4) * (1 + attempt))
            if command.poll() is None:
                os.killpg(command.pid, signal.SIGKILL)
            assert "Traceback" not in command.communicate()[1]
        if command.returncode == -signal.SIGKILL:
            wait_for_the_rollback(cypher)
            landed.append(cypher(UNDER_WAY)[0])
    return landed


def test_overlapping_collections_read_the_same_after_a_migration_that_is_killed(home, cli, monkeypatch, pytestconfig):
    for turn in range(pytestconfig.getoption("--kill-rounds")):
        monkeypatch.delenv("NEO4J_URI", raising=False)
        cli("db", "load", FIXTURES / "format-1-large.dump", "--yes")
        monkeypatch.setenv("NEO4J_URI", uri := home.start().uri)  # as a server of the user's own
        monkeypatch.setenv("NEO4J_PASSWORD", home.password())
        with neo4j.GraphDatabase.driver(uri, auth=("neo4j", home.password())) as driver, Hypergraph() as graph:

            def cypher(query, driver=driver):
                return [list(row) for row in driver.execute_query(query).records]

            uses = "MATCH (c:Collection)<-[:IN_COLLECTION]-(p)-[u:CONTAINS]->(w) RETURN c.name, p.url, w.text, u.count"
            words = sorted(cypher(uses))
            cypher(f"MATCH (page:Page {{url: '{SITE}garden/1.html'}}) SET page.date = date('2020-02-03')")
            landed = kill_the_migration(cypher, random.Random(turn))
            print(f"kills that left [the graph, the words] unfinished: {landed}")
            assert [True, True] in landed
            assert as_released(without_kinds(readings(graph))) == LARGE
            assert (sorted(cypher(uses)), cypher(NOT_OWN), cypher(UNDER_WAY)) == (words, [[0]], [[False, False]])
            assert cypher("MATCH (:Note)-->(page {seen: true})-[:IN_COLLECTION]->(c) RETURN c.name") == [["site"]]
            assert cypher("MATCH (page:Page) RETURN max(toString(page.your_date)), count(page.date)") == [
                ["2020-02-03", 0]
            ]
            check_that_it_goes_on(graph, cypher)


def without_kinds(read):
    """Format 1 knew only content and no subtopics, and its exports did not say so."""
    for collection in read["collections"].values():
        collection["pages"] = [line.replace(', "kind": "content"', "") for line in collection["pages"]]
    for run in read["runs"]:
        run["tables"][0] = [line.rsplit(",", 2)[0] for line in run["tables"][0]]
    return read


def as_released(read):
    """Without the keys that later releases added to the JSON."""
    if isinstance(read, dict):
        is_cluster = "keywords" in read and "pages" in read
        added = ADDED_KEYS | ({"id", "start"} if is_cluster else set())
        return {key: as_released(value) for key, value in read.items() if key not in added}
    return [as_released(item) for item in read] if isinstance(read, list) else read


def check_that_it_goes_on(graph, cypher):
    assert graph.show("site").clusters[0].label == "My own name"  # and not its drill-down
    assert graph.stats("trellis-hedge").views[2].before_pruning > len(exported(graph, "trellis-hedge"))
    assert graph.similar(SITE + "garden/old.html", "site").page.url == SITE + "garden/1.html"
    run = graph.cluster("site")
    assert run.id == len(LARGE["runs"]) + 1
    assert "private.test" not in str(run)
    for info in graph.collections():
        graph.delete_collection(info.name)
    left = cypher("MATCH (n) WHERE NOT n:HypergraphFormat RETURN properties(n) ORDER BY n.text")
    assert left == [[{"text": "mine"}], [{"url": SITE + "garden/60.html", "seen": True}]]


def test_every_option_that_a_release_stored_is_still_known():
    known = {option.name for kind in (ClusterOptions, EmOptions, Subset) for option in fields(kind)}
    details = LARGE["runs"][0]["run"]["details"]
    stored = [*details["options"], *details["options"]["em"], *details["subset"]]
    assert {RENAMED_OPTIONS.get(name, name) for name in stored} <= known
