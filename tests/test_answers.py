"""explain, audit, assign, compare, the exports and copying."""

import csv
import gzip
import io
import shutil
from contextlib import closing

import networkx as nx
import pytest

from hypergraph import ClusterOptions, Hypergraph, InputError, Subset
from hypergraph.server.managed import ManagedServer
from samples import EXAMPLE, SITE, TOPICS, groups, page, planted

THREE = ClusterOptions(k=3)


def test_explain_names_the_words_and_links_and_the_runner_up(add, graph, cli):
    add([*planted(), page("mixed", "tulip compost mulch flour", ["garden/1", "garden/2"]), page("blank")])
    run = graph.cluster(options=THREE)
    result = graph.explain(SITE + "mixed?utm_source=x")
    assert SITE + "garden/1" in run.cluster(result.cluster).pages
    assert SITE + "baking/1" in run.cluster(result.runner_up).pages
    assert (set(result.words), set(result.out_links), result.in_links) == (
        {"tulip", "compost", "mulch"},
        {SITE + "garden/1", SITE + "garden/2"},
        {},
    )
    assert "Runner-up" in cli("explain", SITE + "mixed")
    assert "shares no" in graph.explain(SITE + "blank").label


def test_audit_finds_what_was_planted(add, graph, cli):
    pages = planted((14, 14, 14))
    pages += [
        page("garden/stray", TOPICS["baking"], ["baking/1", "baking/2"]),
        page("sailing/torn", TOPICS["garden"], ["sailing/1", "sailing/2", "sailing/3"]),
        pages[0] | {"url": SITE + "garden/0-again"},
    ]
    add(pages)
    graph.cluster(options=THREE)
    found = graph.audit()
    misfiled = {finding.url: finding.related for finding in found["misfiled"]}
    assert misfiled == {SITE + "garden/stray": SITE + "baking/", SITE + "sailing/torn": SITE + "garden/"}
    assert [finding.url for finding in found["conflicts"]] == [SITE + "sailing/torn"]
    assert [(finding.url, finding.related) for finding in found["duplicates"]] == [
        (SITE + "garden/0-again", SITE + "garden/0")
    ]
    assert SITE + "garden/stray" in {finding.url for finding in found["orphans"]}
    assert all(rows == sorted(rows, key=lambda finding: -finding.score) for rows in found.values())
    assert [row["url"] for row in csv.DictReader(cli("audit", "conflicts", "--csv").splitlines())] == [
        SITE + "sailing/torn"
    ]


def test_assign_places_new_pages_and_moves_no_other(add, graph, cli, tmp_path):
    pages = planted()
    add(pages[1:-1])
    before = graph.cluster(options=THREE)
    add([pages[0], pages[-1], page("alien", "zyzzyva")])
    placed = {row["url"]: row["cluster"] for row in cli("assign", "--json")}
    after = graph.show()
    assert (after.id, placed.pop(SITE + "alien"), list(after.unclustered)) == (before.id, None, [SITE + "alien"])
    assert [{url.split("/")[3] for url in urls} for urls in groups(after)] == [
        {urls[0].split("/")[3]} for urls in groups(before)
    ]
    assert all(url in after.cluster(number).pages for url, number in placed.items())
    assert graph.query("clusters").rows[2][2] == 10
    assert graph.assign() == []


def test_an_assigned_copy_is_a_duplicate_of_the_page_that_the_run_has(add, graph):
    pages = planted()
    add(pages)
    graph.cluster(options=THREE)
    for name in ("g", "h"):
        add([pages[0] | {"url": SITE + name}])
        graph.assign()
    assert [(row.url, row.related) for row in graph.audit()["duplicates"]] == [
        (SITE + name, SITE + "garden/0") for name in "gh"
    ]


def test_a_drill_down_is_reported_after_its_pages_have_gone(graph):
    graph.add(EXAMPLE)
    graph.cluster()
    part = graph.cluster(subset=Subset(within=1))
    graph.add(EXAMPLE, base_url=SITE)
    graph.report(file := io.StringIO(), run=part.id)
    assert part.clusters[0].label in file.getvalue()


def test_a_runs_number_chooses_its_collection(add, graph):
    add(planted(), "first")
    one, two = (graph.cluster(options=THREE).id for _ in range(2))
    add([page("other", "walrus")], "second")
    graph.cluster()
    graph.export("jsonl", file := io.StringIO(), run=one)
    assert len(file.getvalue().splitlines()) == 30
    assert graph.compare(one).after == two


def test_an_export_keeps_the_files_mode_and_follows_its_name(add, graph, cli, tmp_path):
    add(planted())
    graph.cluster(options=THREE)
    (path := tmp_path / "OUT.CSV.GZ").touch(0o600)
    cli("export", "-o", path)
    assert gzip.decompress(path.read_bytes()).startswith(b"url,title")
    assert path.stat().st_mode & 0o777 == 0o600
    assert cli("report", "-o", "-").startswith("<!doctype")
    with pytest.raises(InputError, match="Choose from"):
        graph.export("gexf", tmp_path / "out", ties="cocited")


def test_compare_sees_what_grew_shrank_split_and_is_new(add, graph, cli):
    pages = planted((12, 10, 8))
    add(pages[:10] + pages[12:22], "before")
    one, two = (graph.cluster(options=ClusterOptions(k=k)).id for k in (1, 2))
    assert [change["kind"] for change in cli("compare", "--json")["changes"]] == ["split", "split"]
    assert [change.kind for change in graph.compare(two, one).changes] == ["merged"]
    add(pages[:21] + pages[22:], "after")
    three = graph.cluster(options=THREE).id
    assert [(c.kind, c.before_size, c.after_size) for c in graph.compare(two).changes] == [
        ("grew", 10, 12),
        ("shrank", 10, 9),
        ("new", 0, 8),
    ]
    assert graph.compare(three, two).changes[-1].kind == "gone"


def test_compare_knows_a_page_in_another_snapshot_of_its_site(add, graph, tmp_path):
    def kinds(before, after):
        ids = [graph.cluster(name).id for name in (before, after)]
        return [(change.kind, change.shared) for change in graph.compare(*ids).changes]

    add(planted(), "secure")
    add([row | {"url": row["url"].replace("https", "http")} for row in planted()], "plain")
    assert kinds("plain", "secure") == [("same size", 10)] * 3
    for month in ("january", "february"):
        graph.add(shutil.copytree(EXAMPLE, tmp_path / month))
    assert kinds("january", "february") == [("same size", 9)] * 4


def test_csv_has_a_row_for_each_page_and_no_formula(add, graph):
    add([*(row | {"title": '=HYPERLINK("x")'} for row in planted()), page("blank", title="Zyzzyva")])
    graph.cluster(options=THREE)
    graph.export("csv", file := io.StringIO())
    rows = list(csv.DictReader(file.getvalue().splitlines()))
    assert [row["cluster"] for row in rows] == [*"1" * 10, *"2" * 10, *"3" * 10, ""]
    assert rows[-1]["title"] == "Zyzzyva"
    assert rows[0]["title"] == '\'=HYPERLINK("x")'


@pytest.mark.parametrize(("kind", "read"), [("gexf", nx.read_gexf), ("graphml", nx.read_graphml)])
def test_gephi_files_have_clusters_labels_places_and_links(kind, read, add, graph, tmp_path):
    pages = [row | {"title": f"<é\x01 {row['title']}"} for row in planted()]
    add([*pages, page("blank"), page("void")])
    graph.cluster(options=THREE)
    graph.export(kind, tmp_path / "out")
    network = read(tmp_path / "out")
    assert set(network.edges) == {(row["url"], target) for row in pages for target in row["links"]}
    assert network.nodes[SITE + "garden/1"]["label"] == "<é garden 1"
    assert len({(node["x"], node["y"]) for node in network.nodes.values()}) == 32
    assert {node["cluster"] for node in network.nodes.values()} == {0, 1, 2, 3}


@pytest.mark.parametrize(("ties", "attribute"), [("cocitation", "cocited"), ("coupling", "coupled")])
def test_overlap_networks_keep_each_pages_strongest_pairs(ties, attribute, add, graph):
    add(planted())
    graph.cluster(options=THREE)
    whole, bounded = (graph.network(ties=ties, strongest=count) for count in (30, 1))
    assert bounded.number_of_edges() <= 30 < whole.number_of_edges()
    for url in list(whole)[:5]:
        counts = {row.url: row.count for row in getattr(graph.similar(url, limit=30), attribute)}
        assert {other: tie["weight"] for other, tie in whole[url].items()} == counts
        assert max((tie["weight"] for tie in bounded[url].values()), default=0) == max(counts.values(), default=0)


def test_a_run_is_copied_to_another_server_whole_or_trimmed(add, graph, tmp_path):
    add(planted())
    run = graph.cluster(options=THREE)
    server = ManagedServer(tmp_path / "other")
    try:
        login = server.start().uri, "neo4j", server.password()
        with closing(Hypergraph(server.home)) as other:
            assert graph.copy(*login).links_left_out == 0
            assert other.show().clusters == run.clusters
            ((words, total),) = other.query("RETURN COUNT { ()-[:CONTAINS]->() }, COUNT { ()-->() }").rows
            assert words == 0
            trimmed = graph.copy(*login, relationships=total - 70)
            assert trimmed.pages_left_out > 0 < trimmed.links
            assert other.query("RETURN COUNT { ()-->() }").rows[0][0] <= total - 70
            assert len(other.runs()) == 1
            with pytest.raises(InputError, match="no room"):
                graph.copy(*login, nodes=10)
            assert len(other.runs()) == 1
    finally:
        server.stop()
