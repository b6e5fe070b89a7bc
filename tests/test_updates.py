"""An update follows its source, and a bad day on the web destroys nothing."""

import json
import random
import shutil

import pytest

from hypergraph import CrawlOptions, InputError
from samples import EXAMPLE, SITE, TOPICS, exported, html, moved, page, planted, snapshot, write_site
from test_files import record

PATHS = [f"/docs/{number}" for number in range(12)]
CHALLENGE = html("Just a moment...", "Enable JavaScript and cookies to continue", ["https://shield.test/"])


def article(title, links=()):
    return html(title, " ".join(random.Random(title).choices(TOPICS["garden"].split(), k=40)), links)


@pytest.fixture
def site(serve, crawl):
    """Thirteen pages, crawled once."""
    site = serve({"/docs/": article("Home", PATHS)} | {path: article(f"Page {path}", ["/docs/"]) for path in PATHS})
    crawl(site, "/docs/")
    return site


BAD_DAYS = {
    "login": ({"/login": html("Welcome", "Who are you?", ["/other"]), "*": moved("/login", 302)}, "temporary redirect"),
    "sign-on elsewhere": ({"*": moved("https://sign-on.test/", 307)}, "temporary redirect"),
    "moved to one page": ({"/closed": html("Closed", "Goodbye"), "*": moved("/closed")}, "a redirect"),
    "not found": ({}, "HTTP 404"),
    "maintenance": ({"*": html("Wartung", "Wir sind gleich wieder da")}, "the same page, 'Wartung'"),
    "a request's id": ({"*": lambda request: html("Oops", f"Request {request.time} failed")}, "the same page, 'Oops'"),
    "challenge": ({"*": CHALLENGE}, "Just a moment"),
    "empty": ({"*": (200, {}, "")}, "an empty page"),
    "accepted": ({"*": (202, {}, html("Wait"))}, "HTTP 202 without a page"),
    "forbidden": ({"*": (403, {}, "")}, "HTTP 403"),
}


@pytest.mark.parametrize("day", BAD_DAYS)
def test_a_bad_day_changes_nothing_and_is_named(day, site, crawl, cypher):
    routes, cause = BAD_DAYS[day]
    before = snapshot(cypher)
    site.routes = {"/robots.txt": " ", "/sitemap.xml": None} | routes
    with pytest.raises(InputError, match=cause):
        crawl(site, "/docs/")
    assert snapshot(cypher) == before
    assert "/other" not in site.paths


def test_the_command_says_how_to_insist_and_then_only_its_own_collection_changes(site, graph, cli):
    cli("crawl", site.url + "/docs/", "--delay", 0, "-c", "other")
    site.routes = {path: body for path, body in site.routes.items() if path in ("/docs/", *PATHS[:2])}
    arguments = "crawl", site.url + "/docs/", "--delay", 0, "-c", "site"
    message = cli(*arguments, fails="add --force")
    assert "10 of the 13 pages" in message
    assert cli(*arguments, "--force", "--json")["removed"] == 10
    assert {info.name: info.pages for info in graph.collections()} == {"site": 3, "other": 13}


def test_only_a_real_answer_replaces_or_removes_a_page(site, crawl, graph):
    before = exported(graph)
    unreal = [moved("/docs/login", 302), CHALLENGE, (204, {}, ""), (200, {}, "")]
    site.routes |= dict(zip(PATHS, [*unreal, None, article("Rewritten")], strict=False))
    site.routes["/docs/login"] = html("Welcome", "Who are you?")
    intake, pages = crawl(site, "/docs/")
    assert [pages[path] for path in PATHS[:4]] == [before[site.url + path] for path in PATHS[:4]]
    assert (PATHS[4] in pages, pages[PATHS[5]]["title"], "/docs/login" in pages) == (False, "Rewritten", False)
    assert (intake.changed, intake.removed, sum("was kept" in reason for reason in intake.skipped)) == (1, 1, 3)


def test_one_body_at_a_few_addresses_replaces_none_of_them(site, crawl):
    site.routes |= dict.fromkeys(PATHS[:3], html("Hmm", "Something went wrong"))
    assert not any(row["title"] == "Hmm" for row in crawl(site, "/docs/")[1].values())
    assert sum(row["title"] == "Hmm" for row in crawl(site, "/docs/", force=True)[1].values()) == 3


def test_a_site_that_moves_all_of_its_pages_loses_none(site, crawl):
    site.routes |= {f"{path}/": site.routes[path] for path in PATHS} | {path: moved(f"{path}/") for path in PATHS}
    assert set(crawl(site, "/docs/")[1]) == {"/docs/", *(f"{path}/" for path in PATHS)}


def test_a_small_site_in_a_large_collection_is_protected_too(site, add, crawl):
    add(planted(), "site")
    site.routes = {}
    with pytest.raises(InputError, match="13 of the 43 pages"):
        crawl(site, "/docs/")


@pytest.mark.parametrize("damage", ["deleted", "emptied"])
def test_a_failed_build_changes_nothing(damage, graph, cypher, tmp_path):
    graph.add(folder := shutil.copytree(EXAMPLE, tmp_path / "site"))
    before = snapshot(cypher)
    for file in sorted(folder.rglob("*.html"))[2:]:
        file.unlink() if damage == "deleted" else file.write_text("")
    with pytest.raises(InputError, match="34 of the 36 pages"):
        graph.add(folder)
    assert snapshot(cypher) == before


def test_a_file_without_the_texts_does_not_blank_them(add):
    add(planted())
    with pytest.raises(InputError, match="hardly any text"):
        add([row | {"text": ""} for row in planted()])


@pytest.mark.parametrize("base_url", [SITE, None])
@pytest.mark.parametrize("name", ["site", None])
def test_a_moved_folder_drops_the_pages_that_are_gone(base_url, name, graph, tmp_path):
    graph.add(shutil.copytree(EXAMPLE, tmp_path / "old/site"), base_url=base_url, collection=name)
    folder = (tmp_path / "old").rename(tmp_path / "new") / "site"
    (folder / "god/maia.html").unlink()
    for _ in range(2):
        intake = graph.add(folder, base_url=base_url, collection=name)
        assert (intake.collection, intake.pages) == ("site", 35)
    assert not any("maia" in url or "/old/" in url for url in exported(graph))


def test_a_later_copy_of_a_folder_speaks_for_the_site_but_another_part_of_it_does_not(graph, tmp_path):
    (shutil.copytree(EXAMPLE, tmp_path / "copy") / "god/maia.html").unlink()
    write_site(
        tmp_path / "shop",
        {"cart.html": html("Cart", "buy"), "god/index.html": (EXAMPLE / "god/index.html").read_text()},
    )
    folders = [EXAMPLE, tmp_path / "copy", tmp_path / "shop"]
    assert [graph.add(folder, base_url=SITE, collection="site").pages for folder in folders] == [36, 35, 36]


def test_a_link_to_a_redirect_whose_file_is_gone_is_broken(graph, tmp_path):
    stub = html(head='<meta http-equiv="refresh" content="0;url=b.html">')
    folder = write_site(
        tmp_path / "site", {"a.html": html("A", "", ["old.html"]), "old.html": stub, "b.html": html("B")}
    )
    graph.add(folder, base_url=SITE)
    (folder / "old.html").unlink()
    graph.add(folder, base_url=SITE)
    assert [row[2] for row in graph.query("broken_links").rows] == [SITE + "old.html"]


@pytest.mark.parametrize("kind", ["folder", "jsonl", "warc", "list", "crawl"])
@pytest.mark.parametrize("patterns", [{"exclude": ["/tag/"]}, {"include": ["/post/", "index"]}], ids=str)
def test_patterns_choose_the_pages_of_any_source_at_first_and_later(kind, patterns, graph, serve, tmp_path):
    paths = ["post/a.html", "post/b.html", *(f"tag/{number}.html" for number in range(5))]
    bodies = {"index.html": article("Home", paths)} | {path: article(path) for path in paths}
    site = serve({f"/{path}": body for path, body in bodies.items()})
    files = {
        "jsonl": "\n".join(json.dumps({"url": SITE + path, "html": body}) for path, body in bodies.items()),
        "warc": b"".join(record(path, body) for path, body in bodies.items()),
        "list": "\n".join(f"{site.url}/{path}" for path in bodies),
    }
    write_site(tmp_path, files | {f"tag/post/folder/{path}": body for path, body in bodies.items()})
    source = {"crawl": site.url + "/index.html", "folder": tmp_path / "tag/post/folder"}.get(kind, tmp_path / kind)

    def titles(name, **options):
        graph.add(source, collection=name, crawl=CrawlOptions(delay=0, **options))
        return sorted(row["title"] for row in exported(graph).values())

    assert len(titles("later")) == 8
    assert titles("first", **patterns) == titles("later", **patterns) == ["Home", *paths[:2]]


def test_patterns_that_match_nothing_do_not_empty_a_crawl(site, crawl):
    with pytest.raises(InputError, match="12: excluded by a pattern"):
        crawl(site, "/docs/", include=["/dcos/"])


def test_patterns_that_match_nothing_do_not_empty_an_import(add, graph):
    add(planted())
    with pytest.raises(InputError, match="30: excluded by a pattern"):
        add(planted(), crawl=CrawlOptions(include=["/gadren/"]))
    assert len(exported(graph)) == 30


def test_another_extractor_has_every_page_fetched_whole(serve, graph):
    site = serve({"/": (200, {"ETag": "1"}, article("Home"))})
    for extractor in ("auto", "auto", "trafilatura"):
        graph.add(site.url, crawl=CrawlOptions(delay=0), extractor=extractor)
    assert ["if-none-match" in request.headers for request in site.requests if request.path == "/"] == [
        False,
        True,
        False,
    ]


def test_pages_added_in_steps_end_as_one_import_of_them_all(add, graph):
    pages = [*planted(), page("extra", "tulips and anchors", ["garden/1"])]
    add(pages, "once")
    add([row | {"text": "an earlier draft " + row["text"]} for row in pages[20:]], "steps")
    add(pages[:10], "steps")
    add(pages[5:], "steps")
    uses = """MATCH (:Collection {name: $name})<-[:IN_COLLECTION]-(page)-[use:CONTAINS]->(word)
              RETURN page.url, word.text, use.count, COUNT { (word)--() } ORDER BY page.url, word.text"""
    assert graph.query(uses, {"name": "steps"}) == graph.query(uses, {"name": "once"})
    assert exported(graph, "steps") == exported(graph, "once")
