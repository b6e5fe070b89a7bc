"""The queries for browsing, in the CLI, Browser and Bloom."""

import csv
import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hypergraph import ClusterOptions, DatabaseError, InputError
from hypergraph_cypher import catalogue
from hypergraph_cypher.saved import saved
from samples import SITE, html, nested, page, write_site


@pytest.fixture
def site(graph, tmp_path):
    """Four pages on walruses and three on tulips. w1 bridges the two, nothing links to w4, and t3 has a broken link."""
    links = {"w1": "w2 w3 t1", "w2": "w3", "w3": "w1", "w4": "w2 w3", "t1": "t2", "t2": "t3", "t3": "t1 lost"}
    texts = {"w": "walrus tusk clam", "t": "tulip bulb soil"}
    files = {
        name: html(name, texts[name[0]] + " walrus" * (name == "w2"), targets.split())
        for name, targets in links.items()
    }
    files["t2"] = files["t2"].replace("</head>", '<meta name="robots" content="noindex"></head>')
    graph.add(write_site(tmp_path / "site", files), base_url=SITE)
    graph.cluster(options=ClusterOptions(k=1))
    graph.cluster(options=ClusterOptions(k=2))
    graph.rename(1, "Walruses")
    graph.rename(2, "Tulips")


EXPECTED = {
    "clusters": ({}, "label size", [["Walruses", 4], ["Tulips", 3]]),
    "overview": ({}, "number", [[1]] * 4 + [[2]] * 3),
    "outline": ({}, "topic label", [["1", "Walruses"], ["2", "Tulips"]]),
    "subtopics": ({}, "label", []),
    "card": ({"cluster": "Walruses"}, "kind", None),
    "members": ({"cluster": 2, "limit": 2}, "poorFit", [[False]] * 2),
    "cluster_links": ({}, "fromLabel toLabel links", [["Walruses", "Tulips", 1]]),
    "bridges": ({}, "title clusters", [["w1", 1]]),
    "cocited": ({"url": SITE + "w2"}, "title count", [["w3", 2], ["t1", 1]]),
    "coupled": ({"url": SITE + "w4"}, "title count", [["w1", 2], ["w2", 1]]),
    "word_pages": ({"word": "Walrus", "limit": 2}, "title count", [["w2", 2], ["w1", 1]]),
    "hubs": ({"limit": 2}, "title links", [["w1", 3], ["w4", 2]]),
    "authorities": ({"limit": 1}, "title links", [["w3", 3]]),
    "orphans": ({}, "title", [["w4"]]),
    "broken_links": ({}, "url linkedFrom", [[SITE + "lost", SITE + "t3"]]),
    "robots": ({}, "title noindex", [["t2", True]]),
    "compare_runs": ({}, "beforeNumber afterLabel pages", [[1, "Walruses", 4], [1, "Tulips", 3]]),
}


def test_every_query_gives_its_rows_through_the_library_and_as_it_is(site, graph, cypher):
    queries = catalogue.browse_queries()
    assert queries.keys() == EXPECTED.keys()
    for name, (parameters, columns, expected) in EXPECTED.items():
        table = graph.query(name, parameters)
        rows = [[row[table.columns.index(column)] for column in columns.split()] for row in table.rows]
        if expected is None:
            assert {kind for (kind,) in rows} == {
                "summary",
                "review",
                "breakthrough",
                "keyword",
                "reference",
                "citation",
            }
        else:
            assert rows == expected, name
        as_it_is = cypher(queries[name].text, **queries[name].defaults | parameters)
        assert [row[: len(table.columns)] for row in as_it_is] == table.rows, name


def names_drawn(rows):
    nodes = [node for (drawn,) in rows for node in getattr(drawn, "nodes", [drawn])]
    return {node.get("title") or node.get("label") for node in nodes} - {None}


def test_every_bloom_phrase_and_action_draws_its_nodes(site, add, graph, cypher):
    graph.export("bloom", file := io.StringIO())
    perspective = json.loads(file.getvalue())
    walruses, tulips = {"w1", "w2", "w3", "w4"}, {"t1", "t2", "t3"}
    on_the_card = {page.title for pages in graph.show().cluster(1).page_nuggets.values() for page in pages}
    assert len(on_the_card) > 2
    starts = {cluster.start.title for cluster in graph.show().clusters}
    phrases = {
        "clusters of $collection": {"Walruses", "Tulips"},
        "overview of $collection": {"Walruses", "Tulips"} | walruses | tulips,
        "outline of $collection": {"Walruses", "Tulips"} | starts,
        "subtopics of $cluster": set(),
        "nuggets of $cluster": {"Walruses"} | on_the_card,
        "pages of $cluster": {"Walruses"} | walruses,
        "pages about $word": tulips,
        "bridges of $collection": {"Walruses", "w1"},
        "hubs of $collection": walruses | tulips,
        "authorities of $collection": walruses - {"w4"} | tulips,
        "orphans of $collection": {"w4"},
    }
    drawn = {
        t["text"]: names_drawn(cypher(t["cypher"], collection="site", cluster="1", word="tulip"))
        for t in perspective["templates"]
    }
    assert drawn == phrases

    selected = cypher(
        "MATCH (n) WHERE n.label = 'Walruses' OR n.title = 'w2' OR n.text = 'bulb' RETURN collect(elementId(n))"
    )[0][0]
    drawn = {
        action["name"]: names_drawn(cypher(action["cypher"], nodes=selected)) for action in perspective["sceneActions"]
    }
    assert drawn.pop("Show nuggets") == {"Walruses"} | on_the_card
    assert drawn.pop("Show best pages") == {"Walruses"} | walruses
    assert drawn.pop("Show subtopics") == set()
    assert drawn == {"Show co-cited pages": {"w3", "t1"}, "Show coupled pages": {"w1", "w4"}, "Show pages": tulips}

    assert perspective["hiddenRelationshipTypes"] == ["CONTAINS", "IN_COLLECTION"]
    add(nested())
    graph.cluster(options=ClusterOptions(k=3))
    for category in perspective["categories"]:
        ((caption,),) = cypher(
            "MATCH (n) WHERE $label IN labels(n) RETURN max(n[$key])",
            label=category["name"],
            key=category["captions"][0]["key"],
        )
        assert caption


def test_browser_gets_a_style_and_saved_queries_that_run(site, graph, cypher, tmp_path):
    graph.export("browser", tmp_path / "out")
    assert "caption: '{label}'" in (tmp_path / "out/hypergraph.grass").read_text()
    with (
        zipfile.ZipFile(tmp_path / "out/favorites.zip") as archive,
        (tmp_path / "out/saved-queries.csv").open() as file,
    ):
        texts = [row["query"] for row in csv.DictReader(file) if row["isFolder"] == "false"]
        assert [archive.read(name).decode() for name in archive.namelist()] == texts
    empty = {text.partition("\n")[0].partition(":")[0] for text in texts if not cypher(text)}
    assert empty == {"// The subtopics of one cluster or subtopic", "// The pages most coupled with one"}


def test_a_saved_query_takes_its_page_and_collection_however_they_are_spelt(site, cypher):
    for typed in [SITE + "w2", "HTTP://Site.Test/w2/#top", "site.test/w2", "W2"]:
        text = saved(catalogue.browse_query("cocited"), {"url": typed, "collection": "SITE"}, is_drawn=False)
        assert text.splitlines()[1].startswith(f'WITH "{typed}" AS my_url  // ')
        assert cypher(text) == [[2, "w3", SITE + "w3"], [1, "t1", SITE + "t1"]]


def test_own_cypher_is_read_only_unless_told_otherwise(site, graph, cli):
    with pytest.raises(DatabaseError, match="read access mode"):
        graph.query("MATCH (p:Page) DETACH DELETE p")
    assert cli("query", "MATCH (p:Page {title: $t}) RETURN count(p) AS n", "-p", "t=w1", "--json") == [{"n": 1}]
    assert cli("query", "CREATE (n:Note {text: '=1+1'}) RETURN n.text AS text", "--write", "--csv").split() == [
        "text",
        "'=1+1",
    ]
    assert "word_pages" in cli("query")
    with pytest.raises(InputError, match="Check url"):
        graph.query("cocited")


@given(st.dictionaries(st.sampled_from(["a", "ab", "limit"]), st.none() | st.booleans() | st.integers()))
def test_a_headers_defaults_are_read_and_written_in(defaults):
    header = "".join(f"// ${name} = {json.dumps(value)}: any\n" for name, value in defaults.items())
    query = catalogue.parse("any", f"// Title\n// $url: the page\n{header}RETURN $url, $a, $ab, $limit")
    written = [json.dumps(defaults[name]) if name in defaults else f"${name}" for name in ("url", "a", "ab", "limit")]
    assert (query.answers, query.required, query.defaults) == ("Title", ["url"], defaults)
    assert query.inlined() == "RETURN " + ", ".join(written)


@pytest.mark.parametrize("text", ["RETURN 1", "// Title\n// $limit = many: rows\nRETURN $limit"])
def test_a_missing_or_malformed_header_is_refused(text):
    with pytest.raises(ValueError):
        catalogue.parse("any", text)


def test_a_users_query_returns_nodes_relationships_and_paths_as_plain_values(add, graph):
    add([page("a", links="bb")])
    ((tie, path, nested),) = graph.query("MATCH p = ()-[r:LINKS_TO]->(b) RETURN r, p, {all: [b]}").rows
    assert (tie[1], tie[3]["count"]) == ("LINKS_TO", 2)
    assert [path[0]["url"], path[1], path[2]["url"]] == [SITE + "a", "LINKS_TO", SITE + "b"]
    assert nested == {"all": [path[2]]}


@pytest.mark.parametrize("value", ["caf\udce9", 2**63, {1}, {1: 2}], ids=ascii)
def test_a_value_that_neo4j_cannot_hold_is_refused(value, graph):
    with pytest.raises(InputError, match="cannot take"):
        graph.query("RETURN $value", {"value": value})
