"""What is handed on is clean, and costs no other file."""

import io
import shutil

import pytest

from hypergraph import CrawlOptions, InputError
from hypergraph.model.outline import Outline
from hypergraph.parsing.secrets import Secrets
from samples import EXAMPLE, SITE, TOPICS, exported, html, page, planted, snapshot, write_site

TOKEN = "s3cret-T0KEN"


def report(graph):
    graph.report(file := io.StringIO())
    return file.getvalue()


def test_a_seeds_token_is_sent_where_the_site_wants_it_and_kept_nowhere(serve, cli, graph, cypher, tmp_path):
    def routes(token):
        links = [
            f"/a?access_token={token}",
            f"/b?page=2&access_token={token}",
            "/open",
            f"/lost?access_token={token}",
            "/",
        ]
        bodies = {f"/?access_token={token}": html(f"Home of {token}", TOPICS["garden"], links), "/": (401, {}, "")}
        return bodies | {
            link: (200, {"ETag": 1}, html(link[:2], f"{link} {TOPICS['garden']}", links)) for link in links[:3]
        }

    site = serve(routes(TOKEN))
    output = cli("run", f"{site.url}/?access_token={TOKEN}", "--delay", 0, "-o", "report.html")
    assert set(exported(graph)) == {site.url + path for path in ("/", "/a", "/b?page=2", "/open")}
    assert TOKEN not in output + (tmp_path / "report.html").read_text() + str(snapshot(cypher))
    for (packed,) in cypher("MATCH (page:Page) WHERE page.outline IS NOT NULL RETURN page.outline"):
        assert TOKEN not in str(Outline.unpacked(packed))
    site.routes = routes("renewed-T0KEN")
    again = graph.add(f"{site.url}/?access_token=renewed-T0KEN", crawl=CrawlOptions(delay=0))
    assert (again.collection, again.pages, again.added, again.removed) == ("127.0.0.1", 4, 0, 0)


def test_a_failed_crawl_does_not_print_the_token(serve, cli, cypher):
    assert TOKEN not in cli("crawl", f"{serve({}).url}/?token={TOKEN}", "--delay", 0, fails="HTTP 404")


def test_a_token_that_an_earlier_release_stored_stays_out_of_the_report(add, graph, cypher):
    add([*planted(), page(f"?access_token={TOKEN}", TOPICS["garden"], ["garden/1"])])
    cypher("MATCH (collection:Collection) SET collection.source = $seed", seed=f"{SITE}?access_token={TOKEN}")
    graph.cluster()
    assert TOKEN not in report(graph)


@pytest.mark.parametrize(
    ("queries", "kept"),
    [
        (["page=about&api_key=x1"], ["page=about"]),
        (["share=9f8e7d6c5b4a39281706f5e4&q=the-best-walrus-pictures-of-2020"], ["q=the-best-walrus-pictures-of-2020"]),
        (["id=9f8e7d6c5b4a39281706f5e4&monkey=1"], ["id=9f8e7d6c5b4a39281706f5e4&monkey=1"]),
        (["key=red", "key=blue"], ["key=red", "key=blue"]),
    ],
)
def test_a_parameter_that_names_the_page_is_no_secret(queries, kept):
    urls = [f"{SITE}?{query}" for query in queries]
    assert [Secrets(urls).url(url) for url in urls] == [f"{SITE}?{query}" for query in kept]


def test_a_report_names_no_folder_of_this_machine(graph, tmp_path):
    folder = shutil.copytree(EXAMPLE, tmp_path / "o'smith and co" / "site")
    (folder / "planet/core.html").rename(folder / "god/core.html")
    shutil.copy(folder / "god/maia.html", folder / "god/copy.html")
    write_site(folder, {"blank.html": html(links=["../notes.html", "../", "lost.html"])})
    graph.add(folder)
    graph.cluster()
    text = report(graph)
    assert all(part in text for part in ("god/maia.html", "lost.html", "closest pages are under planet/"))
    assert not any(part in text for part in ("file:", "smith", tmp_path.name))


def test_collections_with_like_names_get_a_report_each_and_no_other_file_is_replaced(add, graph, tmp_path):
    (tmp_path / "hypergraph-C-.html").write_text("mine")
    for name in ("C++", "C#"):
        add(planted(), name)
        graph.cluster()
    paths = [graph.report(collection=name) for name in ("C++", "C#", "C++")]
    assert paths[0] == paths[2] != paths[1]
    assert ["<title>C++" in paths[0].read_text(), "<title>C#" in paths[1].read_text()] == [True, True]
    assert (tmp_path / "hypergraph-C-.html").read_text() == "mine"


def test_no_output_replaces_its_own_input(add, graph, cli, tmp_path):
    add(planted())
    graph.add(folder := shutil.copytree(EXAMPLE, tmp_path / "site"), collection="pages")
    graph.cluster()
    inputs = {path: path.read_bytes() for path in (tmp_path / "pages.jsonl", folder / "god/index.html")}
    cli("export", "-o", "pages.jsonl", fails="was imported from it")
    cli("run", "site", "-o", "site/god/index.html", fails="was imported from it")
    with pytest.raises(InputError, match="was imported from it"):
        graph.report("site/god/index.html")
    assert {path: path.read_bytes() for path in inputs} == inputs
    for _ in range(2):  # what is no page may be written there, and again
        graph.report(folder / "report.html")
        graph.export("csv", folder / "pages.csv")


@pytest.mark.parametrize(
    "arguments",
    [
        "report -o out.pdf",
        "export -o out.xlsx",
        "export -o out.html",
        "export --format csv -o out.gexf.gz",
        "run x -o out.csv",
    ],
)
def test_no_output_goes_to_a_file_that_is_named_for_another_format(arguments, add, graph, cli, tmp_path):
    add(planted())
    graph.cluster()
    cli(*arguments.split(), fails="names another format")
    assert not list(tmp_path.glob("out*"))
