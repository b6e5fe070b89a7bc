"""When pages were published, from the pages themselves and from feeds and sitemaps."""

from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hypergraph import InputError, Subset
from hypergraph.model.dates import is_between, iso_date
from hypergraph.model.records import Document
from hypergraph.parsing.pages import parse
from samples import SITE, TOPICS, exported, html, write_site


@given(
    st.dates(date(1600, 1, 1), date(2099, 1, 1)),
    st.sampled_from(
        [
            "%F",
            "%Y/%m/%d/",
            "%Y%m%d",
            "%FT23:59:00-08:00",
            "%a, %d %b %Y 10:00",
            "%B %d, %Y",
            "%Y %b %d",
            "%Y年%m月%d日",
        ]
    ),
)
def test_a_day_in_any_plain_spelling(day, spelling):
    assert iso_date(day.strftime(spelling)) == day.isoformat()


def test_a_date_is_no_more_exact_than_it_is_known():
    written = [
        "Nov. 2019",
        "2019 NOV-DEC",
        "2019-11",
        "03/04/2019",
        "13/04/2019",
        "04.13.2019",
        "2019-02-30",
        "Spring 2019",
        "n.d.",
    ]
    assert list(map(iso_date, written)) == [*["2019-11"] * 3, "2019", *["2019-04-13"] * 2, "2019-02", "2019", ""]
    assert [is_between(day, "2019-06", "2020") for day in ("2019", "2019-05-31", "2020-12-31", "2021")] == [
        True,
        False,
        True,
        False,
    ]


@pytest.mark.parametrize(
    "options", [{"since": "01/02/2020"}, {"until": "2020-13"}, {"since": "2021", "until": "2020-05"}]
)
def test_a_span_of_time_is_checked(options):
    with pytest.raises(InputError, match=r"--since|--until"):
        Subset(**options)


@pytest.mark.parametrize(
    ("head", "body", "day"),
    [
        ('<meta property="article:published_time" content="2019-11-05T10:00:00Z">', "", "2019-11-05"),
        ('<meta property="article:published_time" content="2019-11-06T02:00:00Z">', "<p>Nov 5, 2019</p>", "2019-11-05"),
        (
            '<script type="application/ld+json">{"datePublished": "2019-11-05"}</script>',
            "<p>May 1, 2021</p>",
            "2019-11-05",
        ),
        ("", '<time class="published" datetime="2019-11-05">long ago</time>', "2019-11-05"),
        ("", "<p>By Fir on 5th November 2019</p>", "2019-11-05"),
        ("", "<p>a</p>" * 9 + "<p>Posted on 2019-11-05 in Seals</p>", "2019-11-05"),
        ("", "<p>Last updated on Nov 5, 2019</p>", ""),
        ("", "<p>On Nov 5, 2019 the walruses came ashore again.</p>", ""),
        ("", "<p>a</p>" * 9 + "<p>Nov 5, 2019</p>", ""),
    ],
)
def test_a_page_has_the_date_that_it_declares_or_shows(head, body, day):
    page = f"<title>Tusks | Zoo</title>{head}<h1>Tusks</h1>{body}"
    assert iso_date(parse(Document(SITE, page, is_early=False)).metadata.date) == day


def test_a_site_shows_how_to_read_its_dates_and_a_listing_has_none(graph, tmp_path):
    words = " ".join(TOPICS.values()).split()
    shown = {f"{n}.html": f"<p>03.{n:02}.2017</p>" for n in range(4, 14)} | {"undated.html": ""}
    files = {
        name: html(f"Post {name}", "").replace(
            "<p></p>", f"<h1>Post {name}</h1>{line}<p>{' '.join(words[place : place + 20])}</p>"
        )
        for place, (name, line) in enumerate(shown.items())
    }
    entries = "".join(f'<li>03.04.2017 <a href="{name}">Post {name}</a></li>' for name in shown)
    files["all.html"] = html("All").replace("<p></p>", f"<h1>All</h1><ul class=posts>{entries}</ul>")
    files["sitemap.xml"] = f"<urlset><url><loc>{SITE}undated</loc><lastmod>2018-01-02</lastmod></url></urlset>"
    graph.add(write_site(tmp_path / "site", files), base_url=SITE)
    dates = {url.removeprefix(SITE): row.get("date") for url, row in exported(graph).items()}
    assert dates == {f"{n}.html": f"2017-03-{n:02}" for n in range(4, 14)} | {
        "undated.html": "2018-01-02",
        "all.html": None,
    }


def test_a_feed_or_a_sitemap_is_a_seed_and_gives_dates(serve, crawl, graph):
    site = serve({f"/{name}/": html(name, words) for name, words in TOPICS.items()})
    site.routes["/baking/"] = html("baking", TOPICS["baking"], head='<meta name="date" content="2001-01-01">')
    urls = [f"{site.url}/{name}/" for name in TOPICS]
    items = "".join(
        f"<item><link>{url}</link><pubDate>Tue, 05 Nov 2019 23:00:00 -0800</pubDate></item>" for url in urls
    )
    entries = "".join(f'<entry><link href="{url}"/><published>2019-11-05T23:00:00Z</published></entry>' for url in urls)
    places = "".join(f"<url><loc>{url}</loc><lastmod>2019-11-05</lastmod></url>" for url in urls)
    lists = {
        "/feed/": (200, {"Content-Type": "application/rss+xml"}, f"<rss><channel>{items}</channel></rss>"),
        "/feeds/all": f'<?xml version="1.0"?><feed xmlns="http://www.w3.org/2005/Atom">{entries}</feed>',
        "/map.xml?page=1": (200, {"Content-Type": "text/xml"}, f"<urlset>{places}</urlset>"),
    }
    site.routes |= lists | {"/map.txt": (200, {"Content-Type": "text/plain"}, "\n".join(urls))}
    today = datetime.now(UTC).date()
    for seed in [*lists, "/map.txt"]:
        _, pages = crawl(site, seed)
        listed = "2019-11-05" if seed in lists else None
        assert {path: row.get("date") for path, row in pages.items()} == {
            "/garden/": listed,
            "/sailing/": listed,
            "/baking/": "2001-01-01",
        }
        assert abs(date.fromisoformat(pages["/garden/"]["fetched"]) - today).days <= 1
        graph.delete_collection("site")
