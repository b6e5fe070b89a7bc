import gzip
import socket
import threading
import time
from email.utils import formatdate
from itertools import pairwise

import pytest

from hypergraph import CrawlOptions, InputError
from hypergraph.sources.web import replies, robots
from samples import html, hub, moved


def test_a_crawl_stays_under_its_seed_and_counts_what_it_skips(serve, crawl):
    other = serve({"*": html("Other")})
    links = ["guide/", "/blog/", other.url, "gone", "manual.pdf", "data", "http://[bad]/", "guide/?utm_source=x"]
    site = serve(
        {
            "/docs/": html("Docs", "", links),
            "/docs/guide/": html("Guide"),
            "/docs/data": (200, {"Content-Type": "image/png"}, "x"),
        }
    )
    intake, pages = crawl(site, "/docs/")
    assert set(pages) == {"/docs/", "/docs/guide/"}
    assert intake.skipped == {"outside the scope": 2, "not HTML": 2, "HTTP 404": 1, "malformed link": 1}
    assert other.url + "/" in pages["/docs/"]["links"]
    assert (other.paths, site.paths.count("/docs/guide/"), "/blog/" in site.paths) == ([], 1, False)
    assert site.requests[0].headers["user-agent"].startswith("Hypergraph/")


def test_links_to_redirects_reach_one_page_and_a_loop_ends(serve, crawl):
    refresh = html(head='<meta http-equiv="refresh" content="0; url=/new">')
    routes = {
        "/old": moved("/older", 302),
        "/older": moved("/new"),
        "/stub": refresh,
        "/x": moved("/y"),
        "/y": moved("/x"),
    }
    site = serve(
        {
            "/": html(links=["/old", "/stub", "/x", "/bad"]),
            "/new": html("New"),
            "/bad": moved("http://[oops/"),
            **routes,
        }
    )
    intake, pages = crawl(site)
    assert set(pages) == {"/", "/new"}
    assert pages["/"]["link_counts"] == {site.url + "/new": 2}
    assert intake.skipped == {"too many redirects": 1, "redirects to something that is no web page": 1}


def test_scope_follows_a_seed_that_redirects_to_another_spelling(serve, crawl):
    site = serve({"/docs/": html("Docs", "", ["a", "/elsewhere"]), "/docs/a": html("A"), "/elsewhere": html("E")})
    site.routes["/docs"] = moved(site.url + "/docs/")
    assert set(crawl(site, f"http://localhost:{site.port}/docs")[1]) == {"/docs/", "/docs/a"}


def test_robots_txt_is_read_by_longest_match_and_wildcards(serve, crawl):
    site = serve(hub("/a/x", "/a/b", "/c.php", "/c.php?x"))
    site.routes["/robots.txt"] = moved("/rules")
    site.routes["/rules"] = "\ufeffUser-agent: *\nDisallow: /a/\nAllow: /a/b\nDisallow: /*.php$\n"
    intake, pages = crawl(site)
    assert set(pages) == {"/", "/a/b", "/c.php?x"}
    assert intake.skipped == {"forbidden by robots.txt": 2}
    assert "/a/x" not in site.paths


@pytest.mark.parametrize(
    ("routes", "cause"),
    [
        ({"/": (403, {}, "")}, "HTTP 403"),
        ({"/robots.txt": "User-agent: hypergraph\nDisallow: /", "/": html("Home")}, "forbidden by robots.txt"),
        ({"/robots.txt": f"User-agent: {robots.AGENT}\nDisallow: /", "/": html("Home")}, "forbidden by robots.txt"),
        ({"/robots.txt": (503, {}, ""), "/": html("Home")}, "robots.txt answered 503"),
        ({"/": moved("https://elsewhere.test/")}, "redirects off the site, to https://elsewhere.test/"),
        ({"/": '<title>App</title><div id="app"></div><script src="app.js"></script>'}, "only script"),
    ],
)
def test_a_crawl_that_finds_nothing_names_the_cause(routes, cause, serve, crawl, graph):
    site = serve(routes)
    with pytest.raises(InputError, match=cause):
        crawl(site)
    assert ("/" in site.paths) == ("robots" not in cause)
    assert graph.collections() == []


def gaps(site):
    return [after.time - before.time for before, after in pairwise(site.requests)]


def test_the_default_delay_is_kept(serve, graph):
    site = serve(hub("/a", "/b"))
    graph.add(site.url)
    assert len(site.requests) == 5
    assert min(gaps(site)[1:]) > 0.8 * CrawlOptions.delay  # the first request also has to connect


def test_crawl_delay_is_kept(serve, crawl):
    site = serve(hub("/a", "/b") | {"/robots.txt": "User-agent: *\nCrawl-delay: 0.3"})
    crawl(site)
    assert min(gaps(site)) > 0.2


def test_hosts_are_crawled_side_by_side_but_each_within_its_limit(serve, graph):
    lock, active, peaks = threading.Lock(), [], []

    def slow(request):
        with lock:
            active.append(host := request.headers["host"])
            peaks.append((active.count(host), len(active)))
        time.sleep(0.1)
        with lock:
            active.remove(host)
        return html(request.path)

    sites = [serve({"/": html(links=range(8)), "/robots.txt": " ", "*": slow}) for _ in range(2)]
    graph.add(*(site.url for site in sites), crawl=CrawlOptions(delay=0))
    assert max(own for own, _ in peaks) == CrawlOptions.per_host
    assert max(everyone for _, everyone in peaks) > CrawlOptions.per_host


@pytest.mark.parametrize(
    ("status", "wait"), [(429, lambda: "1"), (503, lambda: formatdate(time.time() + 2, usegmt=True))]
)
def test_retry_after_makes_the_host_wait(status, wait, serve, crawl):
    site = serve(hub("/a"))
    site.routes["/a"] = lambda _: (status, {"Retry-After": wait()}, "") if site.paths.count("/a") == 1 else html("A")
    assert "/a" in crawl(site)[1]
    assert gaps(site)[-1] > 0.9


def test_an_excessive_wait_is_given_up_and_reported(serve, crawl):
    site = serve(hub("/a", "/b", "/c") | {"/a": (429, {"Retry-After": 86400}, "")})
    intake, pages = crawl(site, per_host=1)
    assert (set(pages), site.paths[-1]) == ({"/"}, "/a")
    assert "86,400 s" in intake.stopped
    assert sum(intake.skipped.values()) == 3


def test_sitemaps_of_every_kind_are_read(serve, crawl):
    site = serve(hub() | {path: html(path) for path in ("/a", "/b", "/c")})

    def xml(kind, *paths):
        entries = "".join(f"<{kind}><loc> {site.url}{path} </loc></{kind}>" for path in paths)
        return (
            f'\n<?xml version="1.0"?><set xmlns="http://www.google.com/schemas/sitemap/0.84">{entries}</set>'.encode()
        )

    site.routes |= {
        "/robots.txt": f"Sitemap: {site.url}/index.xml",
        "/index.xml": xml("sitemap", "/one.xml.gz", "/two.xml", "/three.txt", "/index.xml"),
        "/one.xml.gz": (200, {"Content-Encoding": "gzip"}, gzip.compress(gzip.compress(xml("url", "/a")))),
        "/two.xml": xml("url", "/b"),
        "/three.txt": f"{site.url}/c\n",
    }
    assert set(crawl(site)[1]) == {"/", "/a", "/b", "/c"}


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"depth": 1}, {"/", "/a/1", "/b/1"}),
        ({"exclude": ["/b/"]}, {"/", "/a/1", "/a/2?x"}),
        ({"include": ["/a/*1", "2?"]}, {"/", "/a/1", "/a/2?x"}),
    ],
)
def test_scope_options(options, expected, serve, crawl):
    site = serve(hub("/a/1", "/b/1") | {"/a/1": html(links=["2?x"]), "/a/2?x": html("Two")})
    assert set(crawl(site, **options)[1]) == expected


def test_noindex_and_nofollow_pages_are_stored_and_marked(serve, crawl):
    site = serve(hub("/a") | {"/": (200, {"X-Robots-Tag": "noindex, nofollow"}, html(links=["/a"]))})
    pages = crawl(site)[1]
    assert (pages["/"]["noindex"], pages["/"]["nofollow_links"], "/a" in pages) == (True, [site.url + "/a"], True)


def test_a_calendar_gets_a_bounded_share_but_a_long_real_series_is_crawled_whole(serve, crawl):
    def answer(request):
        if "year=" in request.path:
            return html("Calendar", "No events", [f"/cal?year={int(request.path.split('=')[1]) + 1}"])
        number = int(request.path.removeprefix("/chapter")) if "chapter" in request.path else None
        return None if number is None else html("Chapter", "text", [f"/chapter{min(number + 1, 119)}"])

    intake, pages = crawl(serve({"/": html(links=["/cal?year=2000", "/chapter0"]), "*": answer}))
    assert sum("chapter" in path for path in pages) == 120
    assert sum("year" in path for path in pages) < 60
    assert intake.skipped == {"trap: an endless series of like URLs": 1}


def test_repeating_path_segments_end_a_broken_relative_link(serve, crawl):
    intake, pages = crawl(serve({"*": html("Any", "page", ["a/b/"])}))
    assert set(pages) == {"/", "/a/b/", "/a/b/a/b/"}
    assert "trap: repeating path segments" in intake.skipped


def test_a_stopped_crawl_resumes_without_fetching_again(serve, crawl):
    site = serve(
        {f"/{n or ''}": html(f"Page {n}", "", [f"/{2 * n + 1}", f"/{2 * n + 2}"] * (n < 7)) for n in range(15)}
    )
    intake, pages = crawl(site, max_pages=6)
    assert len(pages) == 6
    assert "limit of 6 pages" in intake.stopped
    intake, pages = crawl(site)
    assert (len(pages), intake.stopped) == (15, None)
    assert sorted(path for path in site.paths if "." not in path) == sorted(pages)


def test_a_second_crawl_asks_only_for_changes_and_drops_vanished_pages(serve, crawl):
    bodies = hub("/same", "/edited", "/gone") | {"/same": html(links=["/deep"]), "/deep": html("Deep")}

    def answer(request):
        tag = f'"{hash(bodies.get(request.path))}"'
        if request.path in bodies:
            return (
                (304, {}, "")
                if request.headers.get("if-none-match") == tag
                else (200, {"ETag": tag}, bodies[request.path])
            )
        return None

    site = serve({"*": answer})
    crawl(site)
    del bodies["/gone"]
    bodies |= {"/": html("Home", "", ["/same", "/edited"]), "/deep": html("Deeper")}
    site.requests.clear()
    intake, pages = crawl(site)
    assert (intake.changed, intake.unchanged, intake.removed) == (2, 2, 1)
    assert (pages["/deep"]["title"], "/gone" in pages) == ("Deeper", False)
    assert all("if-none-match" in request.headers for request in site.requests if "." not in request.path)


def test_a_page_behind_a_redirect_that_sets_a_cookie_survives_a_second_crawl(serve, crawl):
    def gated(request):
        if "cookie" not in request.headers:
            return moved("/gate", 302)
        return (304, {}, "") if "if-none-match" in request.headers else (200, {"ETag": "1"}, html("A"))

    site = serve(hub("/a") | {"/a": gated, "/gate": (302, {"Location": "/a", "Set-Cookie": "seen=1"}, "")})
    assert set(crawl(site)[1]) == set(crawl(site, delay=0.3)[1]) == {"/", "/a"}


def test_a_folded_page_that_only_its_canonical_copy_links_to_is_looked_at_again(serve, crawl):
    home = html("Walrus", "tusk clam", ["/print"])
    site = serve({"/print": html("Walrus", "tusk clam", head='<link rel="canonical" href="/">')})
    site.routes["/"] = lambda request: (304, {}, "") if "if-none-match" in request.headers else (200, {"ETag": 1}, home)
    assert set(crawl(site)[1]) == {"/"}
    site.routes["/print"] = html("Penguin", "a page of its own")
    assert set(crawl(site)[1]) == {"/", "/print"}


@pytest.mark.parametrize("refusals", [4, 1000])
def test_a_host_that_goes_down_is_waited_for_or_else_the_crawl_stops_and_resumes(refusals, serve, crawl, monkeypatch):
    paths = [f"/{number}" for number in range(12)]
    site = serve({path: (200, {"Connection": "close"}, body) for path, body in hub(*paths).items()})
    connect, left = socket.create_connection, [refusals]

    def connect_unless_down(*arguments, **options):
        if len(site.requests) > 5 and left[0]:
            left[0] -= 1
            raise ConnectionRefusedError("connection refused")
        return connect(*arguments, **options)

    monkeypatch.setattr(socket, "create_connection", connect_unless_down)
    monkeypatch.setattr(replies, "_BACK_OFF_SECONDS", 0.005)
    intake, pages = crawl(site, per_host=1)
    if refusals > 4:
        assert "no longer answers" in intake.stopped
        left[0] = 0
        intake, pages = crawl(site)
    assert (len(pages), intake.stopped, intake.skipped) == (13, None, {})
    assert [site.paths.count(path) for path in paths] == [1] * 12


def test_robots_txt_is_read_again_once_it_is_old(serve, crawl, monkeypatch):
    monkeypatch.setattr(robots, "_FRESH_SECONDS", 0.5)
    site = serve(hub("/a"))

    def slow_home(_):
        time.sleep(0.6)
        site.routes["/robots.txt"] = "User-agent: *\nDisallow: /a"
        return html(links=["/a"])

    site.routes["/"] = slow_home
    assert crawl(site)[0].skipped == {"forbidden by robots.txt": 1}


def test_a_careless_sitemap_gives_what_it_can_and_is_reported(serve, crawl):
    site = serve(hub() | {"*": html("Any")})
    places = [f"{site.url}/a?x=1&y=2", f"<![CDATA[{site.url}/b?x=1&y=2]]>", f"{site.url}/猫", "<oops"]
    entries = "".join(f"<url><loc>{place}</loc></url>" for place in places)
    site.routes["/sitemap.xml"] = f'<?xml version="1.0" encoding="Shift_JIS"?><urlset>{entries}'.encode("shift_jis")
    intake, pages = crawl(site)
    assert set(pages) == {"/", "/a?x=1&y=2", "/b?x=1&y=2", "/%E7%8C%AB"}
    assert list(intake.skipped) == ["sitemap: broken XML; the URLs before the fault were read"]
