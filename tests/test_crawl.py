import gzip
import socket
import threading
import time
from email.utils import formatdate
from itertools import pairwise

import pytest

from hypergraph import CrawlOptions, InputError
from samples import exported, html


@pytest.fixture
def crawl(graph):
    """Crawls a site without delay, and returns the intake and the stored pages by path."""

    def crawl(site, seed="/", **options):
        url = seed if "://" in seed else site.url + seed
        intake = graph.add(url, collection="site", crawl=CrawlOptions(**{"delay": 0} | options))
        return intake, {"/" + url.split("/", 3)[3]: row for url, row in exported(graph).items()}

    return crawl


def hub(*paths):
    return {"/": html("Home", "home", paths)} | {path: html(path, "text") for path in paths}


def moved(location, status=301):
    return status, {"Location": location}, ""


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


def test_a_body_that_inflates_past_the_limit_is_skipped(serve, crawl):
    bomb = (200, {"Content-Encoding": "gzip"}, gzip.compress(b" " * (40 << 20), 1))
    assert crawl(serve(hub("/bomb") | {"/bomb": bomb}))[0].skipped == {"larger than 32 MiB": 1}


def test_credentials_go_to_the_seeds_host_only_and_are_never_stored_or_printed(serve, cli, cypher):
    other = serve({"*": " "})
    site = serve(hub("/a", "/logout") | {"/robots.txt": f"Sitemap: {other.url}/sitemap.xml"})
    seed = site.url.replace("//", "//ann:s3cret@")
    output = cli("crawl", seed, "--delay", 0, "-H", "X-Token: s3cret", "--cookie", "id=s3cret")
    sent = [site.requests[-1].headers[name] for name in ("authorization", "x-token", "cookie")]
    assert sent == ["Basic YW5uOnMzY3JldA==", "s3cret", "id=s3cret"]
    assert other.requests
    assert not any(request.headers.keys() & {"authorization", "x-token", "cookie"} for request in other.requests)
    assert "/logout" not in site.paths
    assert "s3cret" not in output + repr(cypher("MATCH (n) RETURN properties(n)"))


def test_a_proxy_carries_the_requests(serve, crawl, resolver):
    proxy = serve({"http://behind.test/": html("Behind")})
    assert crawl(proxy, "http://behind.test/", proxy=proxy.url)[1]["/"]["title"] == "Behind"


PUBLIC = "93.184.216.34"


@pytest.fixture
def resolver(monkeypatch):
    """Replaces name resolution, and reroutes connections to loopback: nothing is sent to the addresses it gives."""
    names, dialled = {}, []
    real_lookup, real_connect = socket.getaddrinfo, socket.create_connection

    def lookup(host, port, *arguments, **options):
        if host in ("127.0.0.1", "localhost"):
            return real_lookup(host, port, *arguments, **options)
        if host not in names:
            raise socket.gaierror("unknown")
        address = names[host].pop(0) if len(names[host]) > 1 else names[host][0]
        return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (address, port))]

    def connect(address, *arguments, **options):
        dialled.append(address[0])
        return real_connect(("127.0.0.1", address[1]), *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", lookup)
    monkeypatch.setattr(socket, "create_connection", connect)
    return names, dialled


@pytest.mark.parametrize("private", ["10.1.2.3", "100.64.0.9", "::ffff:192.168.1.9", "fd12::9"])
def test_a_public_sites_links_and_sitemaps_never_reach_a_private_address(private, serve, crawl, resolver):
    names, dialled = resolver
    names |= {"public.test": [PUBLIC], "inner.test": [private]}
    site = serve({})
    public, inner = (f"http://{name}.test:{site.port}/" for name in ("public", "inner"))
    site.routes |= {
        "/": html(links=[inner + "x", "/go"]),
        "/go": moved(inner + "y"),
        "/robots.txt": f"Sitemap: {inner}map",
    }
    intake, _ = crawl(site, public, prefixes=[public, inner])
    assert intake.skipped == {"private address": 2, "sitemap: private address": 1}
    assert set(dialled) == {PUBLIC}


def test_a_public_host_cannot_turn_private_half_way(serve, crawl, resolver):
    names, dialled = resolver
    names["public.test"] = [PUBLIC, "10.1.2.3"]
    site = serve({"/robots.txt": (200, {"Connection": "close"}, " "), "/": html("Home")})
    with pytest.raises(InputError, match="private address"):
        crawl(site, f"http://public.test:{site.port}/")
    assert dialled == [PUBLIC]


def test_a_host_that_the_user_names_may_be_private(serve, crawl, resolver):
    resolver[0]["intranet.test"] = ["10.1.2.3"]
    site = serve(hub("/a"))
    assert set(crawl(site, f"http://intranet.test:{site.port}/")[1]) == {"/", "/a"}
