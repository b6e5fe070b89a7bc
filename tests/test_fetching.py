"""Single requests: bodies, headers, logins, proxies and private addresses."""

import gzip
import socket
import ssl
import zlib
from compression import zstd

import brotli
import pytest
import trustme

from hypergraph import InputError
from samples import html, hub, moved


def test_compressed_bodies_are_whole_or_skipped(serve, crawl):
    body = html("Whole", " ".join(map(str, range(3000)))).encode()
    bodies = {
        "/joined": gzip.compress(body[:20]) + gzip.compress(body[20:]),
        "/padded": gzip.compress(body) + b"\r\n",
        "/cut": gzip.compress(body)[:-200],
    }
    routes = {path: (200, {"Content-Encoding": "gzip"}, data) for path, data in bodies.items()}
    intake, pages = crawl(serve(hub(*bodies) | routes))
    assert [pages[path]["text"][-4:] for path in ("/joined", "/padded")] == ["2999"] * 2
    assert intake.skipped == {"damaged compression": 1}


def test_repeated_and_malformed_headers_are_read_as_a_browser_would(serve, crawl):
    routes = {
        "/twice": (200, {"Content-Type": ["text/html"] * 2, "X-Robots-Tag": ["noindex", "noarchive"]}, html("Twice")),
        "/odd": (200, {"Content-Type": "text/html; charset*=utf-8''a; charset*0=b"}, html("Odd")),
        "/old": moved(["/odd"] * 2),
    }
    intake, pages = crawl(serve(hub(*routes) | routes))
    assert (set(pages), intake.skipped, pages["/twice"]["noindex"]) == ({"/", "/twice", "/odd"}, {}, True)


def test_a_renewed_session_is_followed_and_an_accented_cookie_does_no_harm(serve, crawl):
    site = serve(hub("/a"))
    site.routes["/"] = 200, {"Set-Cookie": ["session=new", "town=Zürich"]}, site.routes["/"]
    assert "/a" in crawl(site, headers={"Cookie": "session=old; theme=dark; "})[1]
    (later,) = [request for request in site.requests if request.path == "/a"]  # a sitemap's may be under way before
    assert later.headers["cookie"] == "session=new; theme=dark"


def test_a_socks_proxy_for_other_hosts_is_no_obstacle(serve, crawl, monkeypatch):
    site = serve(hub())
    monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{site.port}")
    assert list(crawl(site)[1]) == ["/"]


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


def test_brotli_zstandard_and_raw_deflate_are_read_and_reply_links_are_their_post(serve, crawl):
    body = html("Tusk", "walrus", [f"?replytocom={number}#respond" for number in range(9)]).encode()
    packed = {"br": brotli.compress(body), "zstd": zstd.compress(body), "deflate": zlib.compress(body, wbits=-15)}
    site = serve({f"/{coding}": (200, {"Content-Encoding": coding}, data) for coding, data in packed.items()})
    site.routes |= {
        "/": html("Home", "", [*packed, "cut"]),
        "/cut": (200, {"Content-Encoding": "br"}, packed["br"][:-5]),
    }
    intake, pages = crawl(site)
    assert [pages[f"/{coding}"]["text"] for coding in packed] == ["walrus"] * 3
    assert intake.skipped == {"damaged compression": 1}
    assert not any("replytocom" in path for path in site.paths)


def test_a_certificate_error_names_a_way_out_that_works(serve, crawl, tmp_path, monkeypatch):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    site = serve({"/": html("Tusk", "walrus")}, context)
    with pytest.raises(InputError, match=r"certificate not trusted.*SSL_CERT_FILE"):
        crawl(site)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    assert crawl(site)[0].pages == 1
