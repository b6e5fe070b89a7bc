import json
import os
import socket
import subprocess
import time
from contextlib import closing
from urllib.parse import parse_qs, urlsplit
from xml.sax.saxutils import escape

import pytest

from hypergraph import ClusterOptions, CrawlOptions, InputError, SearchOptions
from hypergraph.model.records import Backlink, Document, Redirect
from hypergraph.sources.search.api import JsonApi
from hypergraph.sources.search.mediawiki import MediaWiki
from hypergraph.sources.web.fetcher import Fetcher
from samples import EXAMPLE, SITE, TOPICS, exported, html, page


def test_searching_the_graph_clusters_ranked_results_without_the_query(graph, cli):
    graph.add(EXAMPLE)
    result = cli("search", "vapour", "--json")
    assert result["collection"] == "vapour"
    assert sorted(rank for cluster in result["clusters"] for rank in cluster["ranks"].values()) == [1, 2, 3, 4, 5, 6]
    assert not any("vapour" in f"{cluster['label']} {cluster['keywords']}" for cluster in result["clusters"])
    assert "#1 " in cli("show", "--pages")


@pytest.mark.parametrize("query", ["c++ AND (walrus", 'walrus" OR text:*\\', "The writing", '"big walrus"'])
def test_a_query_is_text_and_not_syntax(query, add, graph):
    add([page("a", "the big walrus writes c++ or text"), page("b", "penguin")])
    assert graph.search(query).pages == 1


def test_searching_again_replaces_results_but_never_other_pages(add, graph):
    add([page("a", "walrus"), page("b", "penguin")])
    graph.search("walrus", "hits")
    graph.search("penguin", "hits")
    assert list(exported(graph, "hits")) == [SITE + "b"]
    assert graph.search("walrus", "pages").collection == "walrus"
    with pytest.raises(InputError, match="found nothing"):
        graph.search("unicorn", "hits")
    assert {info.name: info.pages for info in graph.collections()} == {"pages": 2, "hits": 1, "walrus": 1}


def test_pages_added_to_a_searchs_collection_survive_the_next_search(add, graph):
    add([page("a", "walrus")])
    graph.search("walrus", "hits")
    add([page("mine", "penguin")], "hits")
    graph.search("walrus", "hits")
    assert SITE + "mine" in exported(graph, "hits")


def test_an_endpoint_that_is_no_wiki_is_named_without_its_token(serve, graph):
    site = serve({"*": '{"message": "hi"}'})
    with pytest.raises(InputError, match="not MediaWiki's") as error:
        graph.search("walrus", options=SearchOptions(source="mediawiki", endpoint=f"{site.url}/w/?token=s3cret"))
    assert site.paths[0].startswith("/w/api.php?token=s3cret&")
    assert "s3cret" not in str(error.value)


def test_searxng_is_paged_until_nothing_is_new_and_unfetched_results_keep_their_snippets(serve, graph, caplog):
    site = serve({"/1": html("Whole", "the whole page")})
    stranger = f"http://localhost:{site.port}/private"
    pages = [[site.url + "/1", None], [site.url + "/1", site.url + "/2", stranger]]

    def answer(request):
        urls = pages[min(int(parse_qs(urlsplit(request.path).query)["pageno"][0]), 2) - 1]
        results = [{"url": url, "title": "Snippet", "content": "cut in an emoji \ud83d"} for url in urls]
        return json.dumps({"results": results, "unresponsive_engines": [["slow", "timeout"]]})

    engine = serve({"*": answer})
    graph.search("jaguar", options=SearchOptions(source="searxng", endpoint=engine.url, delay=0))
    assert [(row["rank"], row["title"]) for row in exported(graph).values()] == [
        (1, "Whole"),
        (2, "Snippet"),
        (3, "Snippet"),
    ]
    assert (len(engine.paths), "/private" in site.paths) == (3, False)
    assert "slow: timeout" in caplog.text


def searxng(serve, *answers):
    """Gives one of the answers for each page of results, a list of (url, snippet) or a whole reply."""

    def answer(request):
        given = answers[min(int(parse_qs(urlsplit(request.path).query)["pageno"][0]), len(answers)) - 1]
        results = given if isinstance(given, tuple) else [{"url": url, "content": text} for url, text in given]
        return given if results is given else json.dumps({"results": results})

    return serve({"*": answer})


@pytest.mark.parametrize("name", ["hits", "other"])
def test_a_second_search_never_reuses_the_first_ones_snippets(name, serve, graph):
    for collection, snippet in (("hits", "a fast car"), (name, "a spotted cat")):
        engine = searxng(serve, [(SITE + "jaguar", snippet)])
        graph.search("jaguar", collection, SearchOptions(source="searxng", endpoint=engine.url, delay=0, fetch=False))
    assert exported(graph, name)[SITE + "jaguar"]["text"] == "a spotted cat"
    with pytest.raises(InputError, match="found nothing"):
        graph.search("spotted")


def test_searxng_is_sent_the_language_and_a_later_error_keeps_the_earlier_results(serve, graph, caplog):
    engine = searxng(serve, [(SITE + "a", "Katze"), (SITE + "b", "Auto")], (403, {}, ""))
    options = SearchOptions(source="searxng", endpoint=engine.url, delay=0, fetch=False, language="de")
    assert graph.search("jaguar", options=options).pages == 2
    assert "language=de" in engine.paths[0]
    assert "Only the first 2 results" in caplog.text


def test_a_search_has_the_in_links_and_broken_links_of_what_it_searched_and_no_others(add, graph):
    hits = [page(name, "walrus", ["lost"]) for name in "ab"]
    add([*hits, page("index", "contents", "ab")], "site")
    graph.query("MATCH (page:Page {url: $url}) SET page.status = 404", {"url": SITE + "lost"}, write=True)
    add([page("private", "plans", "ab")], "private")
    graph.search("walrus", "hits", SearchOptions(within="site"))
    (cluster,) = graph.cluster(options=ClusterOptions(k=1, method="paper")).clusters
    assert [source.url for source in cluster.citations] == [SITE + "index"]
    assert [row[2] for row in graph.query("broken_links").rows] == [SITE + "lost"]
    graph.search("contents", "hits", SearchOptions(within="site"))
    assert graph.stats().views[2].before_pruning == 1


def test_results_are_ranked_by_their_use_of_the_words_and_by_their_titles(add, graph):
    filler = TOPICS["garden"]
    add(
        [
            page("once", f"tusk {filler}"),
            page("often", f"{'tusks ' * 5}{filler}"),
            page("titled", filler, title="Tusk"),
        ]
    )
    graph.search("tusk")
    assert {url.removeprefix(SITE): row["rank"] for url, row in exported(graph).items()} == {
        "titled": 1,
        "often": 2,
        "once": 3,
    }


def test_searxng_without_json_says_how_to_turn_it_on(serve, graph):
    with pytest.raises(InputError, match=r"search\.formats"):
        graph.search("jaguar", options=SearchOptions(source="searxng", endpoint=serve({"*": (403, {}, "")}).url))


def wiki_at(url, fetcher, **options):
    return MediaWiki(JsonApi(url, fetcher, 0, ""), **options)


def test_a_lagging_wiki_is_waited_for(serve):
    replies = [
        (200, {"Retry-After": 1}, json.dumps({"error": {"code": "maxlag"}})),
        json.dumps({"query": {"general": {"server": "//wiki.test", "articlepath": "/$1"}}}),
    ]
    site = serve({"*": lambda _: replies.pop(0)})
    with closing(Fetcher([site.url], CrawlOptions())) as fetcher:
        wiki_at(site.url + "/api.php", fetcher)
    first, second = site.requests
    assert "maxlag=5" in first.path
    assert second.time - first.time >= 1


@pytest.mark.parametrize("failing", ["sroffset", "page=Second", "bltitle"])
def test_a_wiki_that_gets_too_busy_still_gives_what_had_arrived(failing, serve, graph):
    def answer(request):
        if failing in request.path:
            return 503, {"Retry-After": 86400}, ""
        title = parse_qs(urlsplit(request.path).query).get("page", [""])[0]
        found = {
            "general": {"server": "//wiki.test", "articlepath": "/$1"},
            "search": [{"title": "First"}, {"title": "Second"}],
        }
        onward = {"continue": {"sroffset": 2}} if "srsearch" in request.path else {}
        return json.dumps({"query": found, "parse": {"title": title, "pageid": 7, "text": "walrus"}} | onward)

    intake = graph.search("walrus", options=SearchOptions(source="mediawiki", endpoint=serve({"*": answer}).url))
    assert intake.pages == (1 if failing == "page=Second" else 2)


def test_a_wiki_that_leaves_a_text_out_or_refuses_in_links_still_gives_its_pages(serve, graph):
    def answer(request):
        asked = {name: values[0] for name, values in parse_qs(urlsplit(request.path).query).items()}
        if "bltitle" in asked:
            return 403, {}, ""
        if asked.get("page") == "Huge":
            return json.dumps({"warnings": {"result": {"warnings": "This result was truncated."}}})
        general = {"server": "//wiki.test", "articlepath": "/$1"}
        found = {"general": general, "search": [{"title": "Huge"}, {"title": "Small"}]}
        return json.dumps({"query": found, "parse": {"title": "Small", "pageid": 7, "text": "walrus"}})

    site = serve({"*": answer})
    intake = graph.search("walrus", options=SearchOptions(source="mediawiki", endpoint=site.url))
    assert (intake.pages, len(intake.skipped)) == (1, 2)
    assert any("pageids=7&" in path for path in site.paths)


@pytest.fixture(scope="module")
def wiki(tmp_path_factory):
    """Debian's MediaWiki on SQLite, holding eight linked pages on each of two meanings of "bloom"."""
    folder = tmp_path_factory.mktemp("wiki")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    environment = os.environ | {"MW_CONFIG_FILE": str(folder / "LocalSettings.php")}

    def maintain(script, *arguments):
        subprocess.run(
            ["php", f"/usr/share/mediawiki/maintenance/{script}.php", *arguments], env=environment, check=True
        )

    settings = {
        "dbtype": "sqlite",
        "dbpath": folder,
        "confpath": folder,
        "server": f"http://127.0.0.1:{port}",
        "scriptpath": "",
    }
    maintain(
        "install",
        *(f"--{name}={value}" for name, value in settings.items()),
        "--pass=a-long-test-password",
        "Test",
        "Admin",
    )
    with (folder / "LocalSettings.php").open("a") as file:  # a page cached during the import links to later ones in red
        file.write("$wgParserCacheType = CACHE_NONE;\n")
    texts = {"Old name": "#REDIRECT [[Garden 0]]", "Outsider": "[[Garden 1]] [[Garden 2]]"}
    for topic in ("garden", "baking"):
        for number in range(8):
            links = " ".join(f"[[{topic.title()} {other}]]" for other in range(8) if other != number)
            texts[f"{topic.title()} {number}"] = f"A bloom of {' '.join(TOPICS[topic].split()[number // 2 :])}. {links}"
    texts["Garden 3"] += " [[Old name]] [[C++ & more?]]"
    texts["C++ & more?"] = f"A bloom of {TOPICS['garden']}. [[Garden 0]]"
    pages = "".join(
        f"<page><title>{escape(title)}</title><ns>0</ns><revision><timestamp>2020-01-01T00:00:00Z</timestamp>"
        f"<contributor><username>Admin</username></contributor><text>{escape(text)}</text></revision></page>"
        for title, text in texts.items()
    )
    (folder / "pages.xml").write_text(
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/" version="0.10">{pages}</mediawiki>'
    )
    maintain("importDump", str(folder / "pages.xml"))
    maintain("rebuildtextindex")
    maintain("refreshLinks")
    with subprocess.Popen(
        ["php", "-q", "-S", f"127.0.0.1:{port}", "-t", "/usr/share/mediawiki"], env=environment
    ) as server:
        for _ in range(100):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}/api.php"
        server.terminate()


@pytest.mark.mediawiki
def test_a_real_wiki_is_paged_through(wiki):
    with closing(Fetcher([wiki], CrawlOptions())) as fetcher:
        client = wiki_at(wiki, fetcher, rows_per_reply=2)
        assert len(set(client.search("bloom", 200))) == 17
        assert len(client.search("bloom", 5)) == 5
        records = list(client.records(["Old name", "Garden 0", "No such page"], 5))
    assert [sum(isinstance(record, kind) for record in records) for kind in (Document, Redirect, Backlink)] == [1, 1, 5]


@pytest.mark.mediawiki
def test_a_real_wikis_results_are_linked_and_clustered(wiki, graph):
    graph.search("bloom", options=SearchOptions(source="mediawiki", endpoint=wiki))
    pages = {row["title"]: row for row in exported(graph).values()}
    assert sorted(row["rank"] for row in pages.values()) == list(range(1, 18))
    assert pages["C++ & more?"]["url"] in pages["Garden 3"]["links"]
    assert pages["Garden 3"]["link_counts"] == {pages["Garden 0"]["url"]: 2}
    assert graph.stats().views[2].before_pruning == 18  # with the outsider
    run = graph.cluster(options=ClusterOptions(k=2))
    assert [{member.title[0] for member in cluster.members} for cluster in run.clusters] == [{"G", "C"}, {"B"}]
