import gzip
import json

import pytest

from hypergraph import DatabaseError, Hypergraph, InputError
from samples import EXAMPLE, SITE, exported, html, page, planted, snapshot, write_site


def links(graph, name):
    return [url.removeprefix(SITE) for url in exported(graph)[SITE + name]["links"]]


def test_importing_again_changes_nothing(graph, cypher):
    graph.add(EXAMPLE)
    before = snapshot(cypher)
    again = graph.add(EXAMPLE)
    assert (again.collection, again.added, again.changed, again.unchanged) == ("mercury", 0, 0, 36)
    assert snapshot(cypher) == before


def test_a_changed_page_replaces_its_words_and_links(add, cypher):
    add([page("a", "walrus walrus", ["old"])])
    assert add([page("a", "penguin", ["new", "new"])]).changed == 1
    assert cypher("MATCH (w:Word) RETURN w.text") == [["penguin"]]
    assert cypher("MATCH ()-[l:LINKS_TO]->(t) RETURN t.url, l.count") == [[SITE + "new", 2]]
    assert cypher("MATCH (p:Page) RETURN count(p)") == [[2]]


def test_an_export_imports_again_unchanged(graph, tmp_path):
    graph.add(EXAMPLE, base_url=SITE)
    graph.export("jsonl", tmp_path / "out.jsonl.gz")
    graph.add(tmp_path / "out.jsonl.gz", collection="copy")
    assert exported(graph, "copy") == exported(graph, "mercury")
    graph.export("jsonl", tmp_path / "again.jsonl", "copy")
    assert graph.add(tmp_path / "again.jsonl", collection="copy").unchanged == 36


def test_a_page_whose_file_is_gone_leaves_the_collection(graph, tmp_path):
    folder = write_site(tmp_path / "site", {"a.html": html("A", "alpha", ["b.html"]), "b.html": html("B", "beta")})
    graph.add(folder, base_url=SITE)
    (folder / "b.html").unlink()
    assert graph.add(folder, base_url=SITE).removed == 1
    assert list(exported(graph)) == [SITE + "a.html"]


def test_a_link_is_no_longer_broken_once_its_file_is_there(graph, tmp_path):
    graph.add(folder := write_site(tmp_path / "site", {"a.html": html(links=["b.pdf"])}))
    assert len(graph.query("broken_links").rows) == 1
    graph.add(write_site(folder, {"b.pdf": "%PDF"}))
    assert graph.query("broken_links").rows == []


def test_a_folder_imported_under_a_new_base_url_is_not_doubled(graph):
    graph.add(EXAMPLE)
    assert graph.add(EXAMPLE, base_url=SITE).pages == 36


def test_two_folders_of_one_name_make_two_collections(graph, tmp_path):
    folders = [write_site(tmp_path / parent / "site", {"a.html": html("A", parent)}) for parent in "xy"]
    assert [graph.add(folder).collection for folder in [*folders, folders[1]]] == ["site", "site-2", "site-2"]


def test_links_reach_a_file_however_they_spell_it(graph, tmp_path):
    spellings = ["operator%3D.html", "operator=.html", "/guide/", "guide", "about", "a%20b.html?v=2"]
    files = {name: html(name, "text") for name in ("operator=.html", "guide/index.html", "about.html", "a b.html")}
    graph.add(write_site(tmp_path / "site", {"index.html": html(links=spellings), **files}), base_url=SITE)
    assert links(graph, "index.html") == ["a%20b.html", "about.html", "guide/index.html", "operator=.html"]
    assert exported(graph)[SITE + "index.html"]["link_counts"][SITE + "operator=.html"] == 2


def test_a_root_relative_link_stays_in_a_folder_without_a_base_url(graph, tmp_path):
    folder = write_site(tmp_path / "site", {"x/a.html": html(links=["/b.html"]), "b.html": html("B")})
    graph.add(folder)
    assert exported(graph)[(folder / "x/a.html").as_uri()]["links"] == [(folder / "b.html").as_uri()]


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (3, 2, 1, 0), (1, 3, 0, 2)])
def test_links_to_a_chain_of_meta_refresh_stubs_reach_its_end(order, add, graph):
    def stub(name, target):
        return {"url": SITE + name, "html": html(head=f'<meta content="0; URL={target}" http-equiv="Refresh">')}

    pages = [page("a", links=["old"]), stub("old", "newer"), stub("newer", "newest"), page("newest", "here")]
    for number in order:
        add([page("other", "walrus"), pages[number]])
    assert set(exported(graph)) == {SITE + name for name in ("a", "newest", "other")}
    assert links(graph, "a") == ["newest"]


def test_an_alias_that_becomes_a_page_gets_its_links_back(add, graph):
    stub = {"url": SITE + "old", "html": html(head='<meta http-equiv="refresh" content="0;url=new">')}
    add([page("a", links=["old"]), stub, page("new")])
    add([page("old", "back again")])
    assert links(graph, "a") == ["old"]


def canonical(name, target, text, links=()):
    return {"url": SITE + name, "html": html("T", text, links, f'<link rel="canonical" href="{target}">')}


def test_a_copy_that_names_the_live_site_keeps_its_url_and_gets_links_to_both(add, graph):
    live = "https://live.test/"
    add([canonical("a", live + "a", "one", [live + "b"]), canonical("b", live + "b", "two", ["a"])])
    assert (links(graph, "a"), links(graph, "b")) == (["b"], ["a"])


def test_a_page_is_folded_into_its_canonical_copy_but_not_into_a_different_page(add, graph, cypher):
    pages = [
        canonical("story", "story", "walrus tusks"),
        canonical("story?print=1", "story", "walrus tusks"),
        canonical("careless", "story", "penguin eggs", ["story?print=1"]),
    ]
    add(pages)
    before = snapshot(cypher)
    assert set(exported(graph)) == {SITE + "story", SITE + "careless"}
    assert links(graph, "careless") == ["story"]
    add(pages)
    assert snapshot(cypher) == before


def test_a_huge_url_or_word_costs_only_itself(add, graph, cypher):
    intake = add([page("x" * 9000, "text"), page("a", "y" * 9000 + " walrus", ["z" * 9000, "b"])])
    assert intake.skipped == {"URL too long": 1, "malformed link": 1}
    assert links(graph, "a") == ["b"]
    assert cypher("MATCH (w:Word) RETURN w.text") == [["walrus"]]


def test_names_that_are_not_urls_work_as_a_citation_set_has_them(add, graph):
    add([{"url": "10.1000/a", "text": "one", "links": ["10.1000/b", 7]}, {"url": 7, "text": "two"}])
    assert {url: row["links"] for url, row in exported(graph).items()} == {"10.1000/a": ["10.1000/b", "7"], "7": []}


def test_a_web_page_may_cite_a_doi_or_another_lines_identifier(add, graph):
    add(
        [
            page("a", "one") | {"links": ["10.1000/b", "arXiv:1234.5", "smith2020", "b.html"]},
            {"url": "smith2020", "text": "two"},
        ]
    )
    assert exported(graph)[SITE + "a"]["links"] == ["10.1000/b", "arXiv:1234.5", SITE + "b.html", "smith2020"]


def test_a_rank_may_be_written_as_text_and_one_that_is_no_number_is_counted(add, graph):
    ranks = {"a": "2", "b": 3.0, "c": 4, "d": "first", "e": 2**70}
    intake = add([page(name, "text", rank=rank) for name, rank in ranks.items()])
    assert [row.get("rank") for row in exported(graph).values()] == [2, 3, 4, None, None]
    assert list(intake.skipped.values()) == [2]


LINES = [
    json.dumps(row, ensure_ascii=False) for row in (page("a", "Grüße\u2028x", ["b"], label="1"), page("b", "zwei"))
]


@pytest.mark.parametrize(
    "data",
    [
        "\r\n".join(LINES).encode("utf-8-sig"),
        "\n\n".join(["", *LINES, " "]).encode("utf-16"),
        gzip.compress("\r".join(LINES).encode()),
        b"\n".join(line.encode("utf-8-sig") for line in LINES),
        "\n".join(LINES).replace('"url"', '"URL"').replace('"title": ""', '"title": null').replace('"1"', "1").encode(),
    ],
    ids=["bom-crlf", "utf-16-blank-lines", "gzip-cr", "joined-files", "key-case-null-number"],
)
def test_jsonl_as_people_save_it_gives_the_clean_result(data, graph, tmp_path):
    write_site(tmp_path, {"clean.jsonl": "\n".join(LINES), "saved.jsonl": data})
    graph.add(tmp_path / "clean.jsonl")
    graph.add(tmp_path / "saved.jsonl")
    assert exported(graph, "saved") == exported(graph, "clean")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"url": ', "not valid JSON"),
        (b"[1]", "a JSON array"),
        (b'{"text": "x"}', 'no "url"'),
        (b'{"url": "x", "links": "a b"}', '"links" is not a list'),
        (b'{"url": "x", "text": "caf\xe9"}', "not UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_line_is_named_and_nothing_of_its_file_is_stored(line, cause, add, graph, cypher, tmp_path):
    add(planted())
    before = snapshot(cypher)
    write_site(tmp_path, {"bad.jsonl": LINES[0].encode() + b"\n\n" + line})
    with pytest.raises(InputError, match=f"line 3: {cause}"):
        graph.add(tmp_path / "bad.jsonl", collection="pages")
    assert snapshot(cypher) == before


def test_someone_elses_database_is_refused_and_left_alone(cypher):
    cypher("MATCH (n) DETACH DELETE n")
    cypher("CREATE (:Page {url: 'theirs'})")
    with Hypergraph() as graph, pytest.raises(DatabaseError, match="someone else's"):
        graph.add(EXAMPLE)
    assert cypher("MATCH (n) RETURN properties(n)") == [[{"url": "theirs"}]]


def test_a_newer_format_is_refused(database, cypher):
    cypher("MATCH (format:HypergraphFormat) SET format.version = 99")
    with Hypergraph() as graph, pytest.raises(DatabaseError, match=r"format 99.*Upgrade"):
        graph.collections()


def test_a_deeply_nested_array_is_refused_at_its_item(graph, tmp_path):
    path = tmp_path / "deep.json"
    path.write_text(f'[{{"url": "a", "text": "seal"}}, {{"url": "b", "text": "walrus", "x": {"[" * 300}{"]" * 300}}}]')
    with pytest.raises(InputError, match="item 2: nested too deeply"):
        graph.add(path)
