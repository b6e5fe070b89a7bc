"""Archives, mirrors, lists and directories."""

import gzip
import io
import os
import socket
import tarfile
from collections import Counter
from contextlib import suppress
from xml.sax.saxutils import escape, quoteattr

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hypergraph import CrawlOptions, Hypergraph, InputError
from hypergraph.sources.files.directories import choose_listings, curlie_listings, dmoz_listings, sample_leaves
from hypergraph.sources.files.folder import Folder
from hypergraph.sources.files.labels import read_labels
from hypergraph.sources.files.url_lists import read_url_list
from samples import SITE, exported, html, page, write_site

FAST = CrawlOptions(delay=0)


def record(path, body, status="200 OK", headers="Content-Type: text/html", kind="response"):
    block = f"HTTP/1.1 {status}\r\n{headers}\r\n\r\n".encode() + (body.encode() if isinstance(body, str) else body)
    head = f"WARC/1.0\r\nWARC-Type: {kind}\r\nWARC-Target-URI: <{SITE}{path}>\r\n"
    return (
        f"{head}Content-Type: application/http;msgtype=response\r\nContent-Length: {len(block)}\r\n\r\n".encode()
        + block
        + b"\r\n\r\n"
    )


ZIPPED = gzip.compress(html("Köln").encode("latin-1"))
RECORDS = [
    record("a", "", kind="request"),
    record("a", html("A", "", ["old", "gone"])),
    record("old", "", "301 Moved", "Location: /b"),
    record("gone", html("Not found"), "404 Not Found"),
    record("logo", "x", headers="Content-Type: image/png"),
    record(
        "b",
        b"%x\r\n%s\r\n0\r\n\r\n" % (len(ZIPPED), ZIPPED),
        headers="Content-Type: text/html; charset=latin1\r\nTransfer-Encoding: chunked\r\nContent-Encoding: gzip",
    ),
    record("last", html("Last", " ".join(map(str, range(300))))),
]


@pytest.mark.parametrize("pack", [bytes, gzip.compress], ids=["plain", "gzip"])
@pytest.mark.parametrize("cut", [0, 100])
def test_a_warc_gives_its_whole_records_and_reports_a_cut(pack, cut, graph, tmp_path):
    data = b"".join(map(pack, RECORDS))
    intake = graph.add(write_site(tmp_path, {"crawl.warc": data[: len(data) - cut]}) / "crawl.warc")
    pages = exported(graph)
    assert [row["title"] for row in pages.values()] == ["A", "Köln", "Last"][: 2 if cut else 3]
    assert pages[SITE + "a"]["links"] == [SITE + "b", SITE + "gone"]
    assert any("cut short" in reason for reason in intake.skipped) == bool(cut)
    assert graph.skipped() == [
        {"reason": "HTTP 404", "url": SITE + "gone"},
        {"reason": "not HTML", "url": SITE + "logo"},
    ]


def test_an_archived_redirect_never_replaces_a_page(add, graph, tmp_path):
    add([page("a", "walrus")], "old")
    moves = [record(path, "", "302 Found", "Location: /login") for path in "ab"]
    write_site(tmp_path, {"old.warc": b"".join([record("b", html("B")), *moves, record("login", html("Log in"))])})
    graph.add(tmp_path / "old.warc", collection="old")
    assert {url[len(SITE) :]: row["text"] for url, row in exported(graph).items()} == {
        "a": "walrus",
        "b": "",
        "login": "",
    }


def test_a_wget_mirror_gets_its_urls_back(graph, tmp_path):
    files = {
        "index.html": html("Home", "", ["/about", "http://site.test/list?page=2"]),
        "about": html("About"),
        "list?page=2": html("L"),
    }
    graph.add(write_site(tmp_path / "mirror", {f"site.test/{name}": body for name, body in files.items()}))
    assert exported(graph)[SITE + "index.html"]["links"] == [SITE + "about", SITE + "list?page=2"]
    assert len(exported(graph)) == 3


@pytest.mark.parametrize(
    ("name", "scheme"),
    [("3.12.10", "file"), ("three.js", "file"), ("docs.en", "file"), ("bbc.co.uk", "https"), ("10.0.0.7", "http")],
)
def test_only_a_folder_with_a_hosts_name_is_a_mirror(name, scheme, tmp_path):
    (document,) = Folder(write_site(tmp_path / name, {"a.html": html("A")}))
    assert document.url.partition(":")[0] == scheme


def test_named_files_keep_their_folders_under_a_base_url(graph, tmp_path):
    write_site(tmp_path, {"site/a/index.html": html("A"), "site/b/index.html": html("B")})
    graph.add(*tmp_path.glob("site/*/*.html"), base_url=SITE)
    assert list(exported(graph)) == [SITE + "a/index.html", SITE + "b/index.html"]


def test_linked_folders_are_read_once_and_links_through_their_other_names_arrive(graph, tmp_path):
    index = html("Home", "", ["latest/b.html", "api/"])
    others = ("site/v2/b.html", "site/.build/d.html", "docs/g.html", "docs/api/index.html")
    write_site(tmp_path, {"site/index.html": index} | {name: html(name) for name in others})
    links = {
        "latest": "site/v2",
        "api": "docs/api",
        "guide": "docs",
        "guide/loop": "docs",
        "built": "site/.build",
        "up": "",
    }
    for link, target in links.items():
        (tmp_path / "site" / link).symlink_to(tmp_path / target)
    graph.add(tmp_path / "site", base_url=SITE)
    pages = exported(graph)
    assert set(pages) == {
        SITE + name for name in ("index.html", "v2/b.html", "built/d.html", "guide/g.html", "guide/api/index.html")
    }
    assert set(pages[SITE + "index.html"]["links"]) == {SITE + "v2/b.html", SITE + "guide/api/index.html"}
    graph.add(tmp_path / "site/index.html", tmp_path / "site/guide/g.html", base_url=SITE, collection="named")
    assert set(exported(graph, "named")) == {SITE + "index.html", SITE + "guide/g.html"}


def test_a_subfolder_that_cannot_be_read_keeps_its_pages(graph, tmp_path, monkeypatch):
    site = write_site(tmp_path / "site", {"a.html": html("A"), "locked/b.html": html("B")})
    graph.add(site, base_url=SITE)

    def refusing(path, scandir=os.scandir):  # permissions do not hold for root, as which CI may run
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    intake = graph.add(site, base_url=SITE)
    assert (intake.pages, intake.skipped) == (2, {"cannot be read (Permission denied)": 1})


A, B = SITE + "a", SITE + "b"


@pytest.mark.parametrize(
    "data",
    [
        f"url,label\n{A},Küche\n{B},Garten\n".encode(),
        f'"Internal - All"\r\n\r\nAddress;Status Code;Category\r\n{A};200;Küche\r\n;;\r\n{B};200;Garten\r\n'.encode(
            "utf-8-sig"
        ),
        f"Category\tURL\nKüche\t{A}\nGarten\t{B}\n".encode("utf-16"),
        f'sep=,\n" URL ", "Label"\n {A} , Küche \n{B},Garten,,\n'.encode("cp1252"),
        f"{A},Küche\r{B},Garten".encode(),
        f"url,label\n{A},Ku\u0308che\n{B},Garten\n".encode(),
        f"# my pages\n```\n{A} Küche\n\n{B}   Garten\n```\n".encode(),
        gzip.compress("url|label\nsite.test/a|Küche\nurl|label\nsite.test/b|Garten\n".encode()),
    ],
    ids=["clean", "screaming-frog", "unicode-text", "excel", "no-header", "decomposed", "spaces", "gzip-bare-hosts"],
)
def test_a_list_as_people_save_it_gives_the_clean_result(data, tmp_path):
    entries = read_url_list(write_site(tmp_path, {"list.csv": data}) / "list.csv")
    assert [(entry.url, entry.label) for entry in entries] == [(A, "Küche"), (B, "Garten")]


def test_a_quoted_cell_may_have_several_lines_and_an_identifier_may_look_like_a_host(tmp_path):
    write_site(tmp_path, {"l.csv": 'url,label,note\nNode.js,x,"one\ntwo"\n'})
    assert read_labels(tmp_path / "l.csv") == {"Node.js": "x", "//node.js/": "x"}


def test_a_separator_inside_a_quoted_cell_does_not_split_it(tmp_path):
    text = '"Adresse","Typ","Status"\n' + "".join(f'"{url}","text/html; charset=UTF-8","200"\n' for url in (A, B))
    assert [entry.url for entry in read_url_list(write_site(tmp_path, {"l.csv": text}) / "l.csv")] == [A, B]


def test_a_files_name_in_a_list_is_no_host(tmp_path):
    names = ["example.org", "www.example.pl", "example.rs/docs", A, B, "setup.py", "notes.txt"]
    entries = read_url_list(write_site(tmp_path, {"l": "\n".join(["url", *names])}) / "l")
    assert [entry.url for entry in entries] == [*(f"https://{name}" for name in names[:3]), *names[3:]]


NO_LISTS = {
    "refs.txt": (f"% mine\n@article{{ann,\nurl = {{{A}}},\n}}\n", "BibTeX"),
    "refs": (f"TY  - JOUR\nUR  - {A}\nER  -\n", "RIS"),
    "savedrecs.txt": (f"\ufeffFN Clarivate\r\nVR 1.0\r\nPT J\r\nUR {A}\r\n", "Web of Science"),
    "pubmed.txt": (f"\nPMID- 1\nAID - {A}\n", "PubMed"),
    "library.enw": (f"%0 Journal Article\n%U {A}\n", "EndNote"),
    "items.json": (f'[{{"URL": "{A}", "title": "Tusks", "issued": {{"date-parts": [[2020]]}}}}]', "CSL JSON"),
    "note.org": (f"* Reading\n\n{A}\n{B}\n", "another markup"),
    "note.txt": (f"Walruses\n\nI read about them at\n{A}\nand it was good.\nMore another day.\n", "not plainly a list"),
    "old": (
        f"filedesc://old.arc 0.0.0.0 20080101000000 text/plain 65\n\n{A} 192.0.2.1 20080101000000 text/html 9\n",
        "ARC",
    ),
    "saved": (f"From: <Saved by a browser>\r\nSnapshot-Content-Location: {A}\r\nMIME-Version: 1.0\r\n", "MHTML"),
    "sitemap.xml": (f"<urlset><url><loc>\n{A}\n</loc></url></urlset>", "XML"),
    "files.txt": ("setup.py\nREADME.md\nmain.rs\n", "not plainly a list"),
    "fetch.sh": (f"wget {A}\nwget {B}\n", "not plainly a list"),
    "shop.csv": (f"name,price,picture\nTusk,3,{A}\nClam,1,{B}\n", "not plainly a list"),
    "paper": (f"%PDF-1.7\n{A}\n", "PDF"),
    "list.rar": (f"Rar!\n{A}\n", "RAR"),
}


@pytest.mark.parametrize("name", NO_LISTS)
def test_a_file_that_only_mentions_urls_is_refused_by_what_it_is_and_no_host_is_looked_up(name, tmp_path, monkeypatch):
    content, kind = NO_LISTS[name]
    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *_, **__: pytest.fail(f"looked up {host}"))
    with Hypergraph() as graph, pytest.raises(InputError, match=kind):
        graph.add(write_site(tmp_path, {name: content}) / name)


def test_a_page_without_a_suffix_is_known_by_its_beginning(graph, tmp_path):
    graph.add(write_site(tmp_path, {"about": html("About", "walrus", [A])}) / "about")
    assert [row["title"] for row in exported(graph).values()] == ["About"]


def test_a_comma_in_a_plain_list_is_part_of_its_url(tmp_path):
    urls = [A + "?at=1,2", B + ";v=3", SITE + "c"]
    assert [entry.url for entry in read_url_list(write_site(tmp_path, {"l": "\n".join(urls)}) / "l")] == urls


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"url,label\n{A},x\n{A},y\n", "line 3.*labelled 'x'"),
        (f"url,label\n{A}?at=1,2,x\n", "line 2 has more cells"),
        (f"url,size,colour\n{A},1,red\n", "no labels"),
        (f"{A},1\n{B},2\n{SITE}c\n", "Add a header"),
        (f'url,label\n{A},"x\n{B},y\n', "line 2 opens a quotation mark"),
        (f'url,label\n{A},"x\n{B},"y\n{SITE}c,z', "line 2 opens a quotation mark"),
        ("just some words\n", "no URLs"),
        ("PK\x03\x04", "Save the sheet as CSV"),
    ],
)
def test_an_ambiguous_label_file_names_the_cause(text, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        read_labels(write_site(tmp_path, {"labels.csv": text}) / "labels.csv")


@given(
    st.lists(
        st.sampled_from([A, "url", "label", ",", ";", "\t", '"', "\n", "\r", " ", "#", "\0", "\ufeff"])
        | st.text(max_size=3)
    )
)
def test_any_list_is_read_or_refused_with_a_message(tmp_path_factory, pieces):
    path = write_site(tmp_path_factory.getbasetemp(), {"any.csv": "".join(pieces)}) / "any.csv"
    with suppress(InputError):
        assert all(entry.url and entry.url == entry.url.strip() for entry in read_url_list(path))


@pytest.mark.parametrize("follow", [False, True])
def test_a_list_is_fetched_with_its_labels_and_crawled_only_if_asked(follow, serve, graph, tmp_path):
    site = serve(
        {"/a": html("A", "", ["/deeper"]), "/old": (302, {"Location": "/b"}, ""), "/b": html("B"), "/deeper": html("D")}
    )
    write_site(tmp_path, {"list.csv": f"url,category\n{site.url}/a,one\n{site.url}/old,two\nmailto:x,three\n"})
    intake = graph.add(tmp_path / "list.csv", crawl=CrawlOptions(delay=0, follow_lists=follow))
    assert {row["title"]: row.get("label") for row in exported(graph).values()} == {"A": "one", "B": "two"} | (
        {"D": None} if follow else {}
    )
    assert intake.skipped == {"not an http or https URL": 1}


def dmoz(listings):
    pages = "".join(
        f"<Topic r:id={quoteattr(topic)}><link r:resource={quoteattr(url)}/></Topic>"
        f"<ExternalPage about={quoteattr(url)}><d:Title>bad \x02 &#1; text</d:Title><topic>{escape(topic)}</topic></ExternalPage>"
        for url, topic in listings
    )
    return (
        f'<?xml version="1.0"?><RDF xmlns:r="urn:r" xmlns:d="urn:d" xmlns="http://dmoz.org/rdf/">{pages}</RDF>'.encode()
    )


def curlie(listings):
    topics = sorted({topic for _, topic in listings})
    files = {
        "curlie/rdf-Top-c.tsv": "".join(f'{url}\tA "title\tText\t{topics.index(topic)}\n' for url, topic in listings),
        "curlie/rdf-Top-s.tsv": "".join(f"{number}\t{topic}\t1\t\t\t\n" for number, topic in enumerate(topics)),
    }
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(text.encode()))
    return packed.getvalue()


@pytest.mark.parametrize("dump", [dmoz, curlie])
def test_a_directorys_categories_become_labels_and_its_urls_are_a_strangers(dump, serve, graph, tmp_path):
    site = serve({"*": lambda request: html(request.path)})
    listings = [
        (f"{site.url}/{n}", topic)
        for n, topic in enumerate(["Top/Arts", "Top/Arts/Film", "Top/Artsy", "Top/Sports/Golf"])
    ]
    path = write_site(tmp_path, {"dump": dump(listings)}) / "dump"
    options = {"delay": 0, "categories": ["arts", "Top/Sports/"]}
    with pytest.raises(InputError, match="private address"):
        graph.add(path, crawl=CrawlOptions(**options))
    assert site.paths == []
    graph.add(path, crawl=CrawlOptions(**options, private_hosts=["127.0.0.1"]))
    assert {row["title"]: row["label"] for row in exported(graph).values()} == {
        "/0": "arts",
        "/1": "arts",
        "/3": "Top/Sports",
    }


NAMES = st.text("ab&<é", min_size=1, max_size=2)


@given(st.lists(st.tuples(NAMES.map(SITE.__add__), st.lists(NAMES, min_size=1, max_size=3).map("/".join)), min_size=1))
def test_both_dumps_give_back_their_listings_and_a_sample_is_of_leaves(tmp_path_factory, listings):
    folder = write_site(tmp_path_factory.getbasetemp(), {"d": dmoz(listings), "c": curlie(listings)})
    assert list(dmoz_listings(folder / "d")) == list(curlie_listings(folder / "c")) == listings
    (leaf,) = set(choose_listings(folder / "d", dmoz_listings, CrawlOptions(sample=1)).values())
    assert not any(topic.startswith(leaf + "/") for _, topic in listings)


def test_a_sample_is_seeded_and_gives_each_branch_an_equal_chance():
    sizes = Counter(["Top/Thin/Leaf", *(f"Top/Bushy/{number}" for number in range(50))])
    assert sample_leaves(sizes, 5, 1, 7) == sample_leaves(sizes, 5, 1, 7) != sample_leaves(sizes, 5, 1, 8)
    assert 35 < sum(sample_leaves(sizes, 1, 1, seed) == ["Top/Thin/Leaf"] for seed in range(100)) < 65
