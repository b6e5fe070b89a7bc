"""Web archives as archivers really write them, mirrors, zip files, and what other crawlers write."""

import gzip
import json
import zipfile
import zlib
from compression import zstd

import brotli
import pytest

from hypergraph import InputError, limits
from hypergraph.model.records import Redirect
from samples import SITE, exported, html, links_of, read, write_site

PAGE = html("Tusk", "walrus").encode()
OK = "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n"


def record(path, body=PAGE, head=OK + "\r\n", kind="response", year=2020, more=""):
    block = head.encode() + body
    fields = f"WARC-Type: {kind}\r\nWARC-Target-URI: {SITE}{path}\r\nWARC-Date: {year}-03-01T00:00:00Z\r\n{more}"
    media_type = "application/http; msgtype=response" if head else "text/plain"
    return (
        f"WARC/1.1\r\n{fields}Content-Type: {media_type}\r\nContent-Length: {len(block)}\r\n\r\n".encode()
        + block
        + b"\r\n\r\n"
    )


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


@pytest.mark.parametrize(
    ("head", "body"),
    [
        (OK + "Transfer-Encoding: chunked\r\n\r\n", PAGE),
        (OK + "Transfer-Encoding: chunked\r\nContent-Encoding: gzip\r\n\r\n", gzip.compress(PAGE)),
        (OK + "Content-Encoding: br\r\nContent-Length: 9\r\n\r\n", PAGE),
        (OK + "Content-Encoding: br\r\n\r\n", brotli.compress(PAGE)),
        (OK + "Content-Encoding: zstd\r\n\r\n", zstd.compress(PAGE)),
        (OK + "Content-Encoding: deflate\r\n\r\n", zlib.compress(PAGE, wbits=-15)),
        (OK + "\r\n", gzip.compress(PAGE)),
        ("HTTP/1.1 200 OK\nContent-Type: text/html\n\n", PAGE),
        (f"HTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\n{OK}\r\n", PAGE),
        (f"{OK}Content-Security-Policy: {'x' * 99_000}\r\n\r\n", PAGE),
    ],
    ids=range(10),
)
def test_a_body_is_read_as_what_it_is(head, body, tmp_path):
    (page,) = read(write_site(tmp_path, {"a.warc": record("a", body, head)}) / "a.warc").pages.values()
    assert (page.title, page.text, page.listing.fetched) == ("Tusk", "walrus", "2020-03-01")


def test_a_revisit_leads_to_its_original_wherever_that_stands(tmp_path):
    digest = "WARC-Payload-Digest: sha1:AAAA\r\n"
    revisits = [
        record("by-url", b"", kind="revisit", more=f"WARC-Refers-To-Target-URI: {SITE}a\r\n"),
        record("by-digest", b"", kind="revisit", more=digest),
        record("lost", b"", kind="revisit"),
    ]
    found = read(
        write_site(tmp_path, {"1.warc": b"".join(revisits), "sub/2.warc.gz": gzip.compress(record("a", more=digest))})
    )
    assert [(one.address.url, one.target.url) for one in found.others if isinstance(one, Redirect)] == [
        (SITE + "by-url", SITE + "a"),
        (SITE + "by-digest", SITE + "a"),
    ]
    assert found.skips == ["a revisit whose original is not in these archives"]


def test_the_newest_whole_capture_wins_in_any_order_and_in_any_import(graph, tmp_path):
    best, old = (
        record("a", html(title, "walrus").encode(), year=year) for title, year in (("Best", 2020), ("Old", 2019))
    )
    later = [
        record("a", b"", OK + "Content-Length: 900\r\n\r\n", year=2021),
        record("a", year=2022, more="WARC-Truncated: length\r\n"),
        record("a", head=OK + "Content-Length: 9000\r\n\r\n", year=2023),
        record("a", b"Only text", "", "conversion", 2024),
    ]
    write_site(tmp_path, {"1.warc": b"".join([old, best, *later, old]), "2.warc": old})
    for name in ("1.warc", "2.warc"):
        graph.add(tmp_path / name, collection="archive")
        assert [(row["title"], row["fetched"]) for row in exported(graph).values()] == [("Best", "2020-03-01")]


def test_wacz_and_wet(tmp_path):
    wacz = zipped(tmp_path / "a.wacz", {"archive/data.warc.gz": gzip.compress(record("a")), "pages/pages.jsonl": "{}"})
    write_site(tmp_path, {"b.warc.wet.gz": gzip.compress(record("b", b"Clam\nIt lives in mud.", "", "conversion"))})
    pages = read(wacz, tmp_path / "b.warc.wet.gz").pages
    assert [(page.title, page.text) for page in pages.values()] == [
        ("Tusk", "walrus"),
        ("Clam", "Clam\nIt lives in mud."),
    ]


def test_a_zip_of_a_site_is_its_folder_and_links_may_omit_html(graph, tmp_path):
    files = {"index.html": html("Home", "", ["/köln", "docs", "logo.png"]), "köln.html": PAGE, "docs/index.html": PAGE}
    path = zipped(tmp_path / "site.zip", {f"public/{name}": body for name, body in (files | {"logo.png": b""}).items()})
    graph.add(path, base_url=SITE)
    assert exported(graph)[SITE + "index.html"]["links"] == [
        SITE + name for name in ("docs/index.html", "k%C3%B6ln.html", "logo.png")
    ]
    assert graph.query("broken_links").rows == []
    assert graph.add(path, base_url=SITE).unchanged == 3
    assert f"{path.as_uri()}/public/index.html" in read(path).pages


def test_a_zip_that_is_damaged_or_too_large_is_refused(tmp_path, monkeypatch):
    path = zipped(tmp_path / "site.zip", {"a.html": PAGE})
    with pytest.raises(InputError, match="Cannot unpack"):
        read(write_site(tmp_path, {"cut.zip": path.read_bytes()[:-30]}) / "cut.zip")
    monkeypatch.setattr(limits, "ZIP_BYTES", 10)
    with pytest.raises(InputError, match="holds more than"):
        read(path)


def test_an_httrack_mirror_gets_its_urls_back(graph, tmp_path):
    def mirrored(place, *links):
        stamp = f"<!-- Mirrored from site.test/{place} by HTTrack Website Copier/3.x [XR], Tue, 03 Mar 2020 04:19:05 GMT -->"
        return stamp + html(place, "walrus", links)

    files = {
        "index.html": html("Local index"),
        "hts-log.txt": "",
        "site.test/index.html": mirrored("", "index1a2b.html?p=5", "zoo/about.html"),
        "site.test/index1a2b.html": mirrored("?p=5"),
        "site.test/zoo/about.html": mirrored("zoo/about/", "../index1a2b.html?p=5"),
    }
    graph.add(write_site(tmp_path / "My project", files))
    assert {url: (row["links"], row["fetched"]) for url, row in exported(graph).items()} == {
        SITE: ([SITE + "?p=5", SITE + "zoo/about/"], "2020-03-03"),
        SITE + "?p=5": ([], "2020-03-03"),
        SITE + "zoo/about/": ([SITE + "?p=5"], "2020-03-03"),
    }


A, B, C = (SITE + name for name in "abc")
CRAWLERS = {
    "advertools": [{"url": A, "title": "Tusk", "body_text": "walrus", "links_url": f"{B}@@{C}", "status": 200}],
    "scrapy": [{"link": A, "title": ["Tusk"], "content": "walrus", "links": ["b", "c"]}],
    "firecrawl": {"data": [{"markdown": f"walrus [](b) []({C})", "metadata": {"sourceURL": A, "title": "Tusk"}}]},
    "crawl4ai": [
        {"url": A, "markdown": {"raw_markdown": "walrus"}, "metadata": {"title": "Tusk"}}
        | {"links": {"internal": [{"href": B}], "external": [{"href": C}]}}
    ],
    "katana": [{"request": {"endpoint": A}, "response": {"status_code": 200, "body": html("Tusk", "walrus", "bc")}}],
    "browsertrix": [{"format": "json-pages-1.0"}, {"url": A, "title": "Tusk", "text": "walrus", "links": [B, C]}],
}


@pytest.mark.parametrize("name", CRAWLERS)
def test_the_pages_that_other_crawlers_write(name, tmp_path):
    (page,) = read(write_site(tmp_path, {"out": json.dumps(CRAWLERS[name], indent=1)}) / "out").pages.values()
    assert (page.address.url, page.title, page.text, links_of(page)) == (A, "Tusk", "walrus", [B, C])


def test_what_is_dropped_is_counted_and_no_text_at_all_is_an_error(add):
    rows = [
        {"url": A, "text": "walrus", "depth": 1, "date": {}},
        {"url": B, "status": 404},
        {"url": C, "errors": "Timeout"},
    ]
    intake = add(rows)
    assert intake.skipped == {"HTTP 404": 1, "the crawler could not fetch it": 1}
    assert intake.notes == ['pages.jsonl has keys that were not read: "depth" (1), "date" (1).']
    with pytest.raises(InputError, match=r'gave no text.*"article"'):
        add([{"url": A, "title": "Tusk", "article": "walrus " * 99}])
    with pytest.raises(InputError, match="no text or links on any page"):
        add([{"url": A, "html": html()}], "empty")
