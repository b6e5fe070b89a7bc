from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from hypergraph import limits
from hypergraph.model.records import Content, Document, Metadata, Skip
from hypergraph.parsing.pages import parse
from hypergraph.parsing.urls import address_of, resolve
from samples import SITE, html


def read(body, url=SITE + "a/b/c", extractor="auto", **more):
    return parse(Document(url, body, **more), extractor)


def targets(page):
    return [url.removeprefix(SITE) for url, *_ in page.links.values()]


def test_a_base_in_a_comment_is_ignored():
    assert targets(read(html(links=["x"], head='<!-- <base href="/docs/"> -->'))) == ["a/b/x"]


def test_a_relative_base_is_resolved_against_the_page():
    assert targets(read(html(links=["x"], head='<base href="/docs/">'))) == ["docs/x"]


def test_frame_sources_are_links():
    assert targets(read('<frameset><frame src="/menu"><frame src="/body"></frameset>')) == ["menu", "body"]


def test_only_the_bad_link_is_skipped():
    page = read(
        html(links=["/one", "http://[your-site]/x", "/two", "mailto:a@b.test", "javascript:go()", "#top", "c#x"])
    )
    assert (targets(page), page.bad_links) == (["one", "two"], 1)


@pytest.mark.parametrize(
    ("encoding", "head", "charset"),
    [
        ("latin-1", '<meta charset="iso-8859-1">', None),
        ("latin-1", '<meta http-equiv="Content-Type" content="text/html; charset=ISO-8859-1">', None),
        ("latin-1", '<meta charset="utf-8">', "iso-8859-1"),
        ("utf-8-sig", "", "iso-8859-1"),
        ("utf-8", "", None),
        ("utf-8", "", "nonsense"),
        ("utf-16", "", None),
    ],
)
def test_a_short_page_with_umlauts_has_its_exact_text(encoding, head, charset):
    body = html("T", "Grüße aus Köln", head=head).encode(encoding)
    assert read(body, content_type=charset and f"text/html; charset={charset}").text == "Grüße aus Köln"


ARTICLE = "The walrus hauls out on the sea ice and dives for clams, which it finds with its whiskers. " * 6
NOTICE = "We use cookies to improve your experience. By continuing you accept our cookie policy."


@pytest.mark.parametrize("wrapper", ["<aside><article>{}</article></aside>", "<aside><h1>Walrus</h1>{}</aside>"])
@pytest.mark.parametrize("notice", ['<div class="cookie-notice">', "<div>"])
def test_an_article_in_an_aside_beside_a_cookie_notice_is_the_text(wrapper, notice):
    text = read(f"<body>{notice}<p>{NOTICE}</p></div>{wrapper.format(f'<p>{ARTICLE}</p>')}</body>").text
    assert ARTICLE.strip() in text
    assert "cookies" not in text


@pytest.mark.parametrize("extractor", ["auto", "trafilatura"])
def test_menus_stay_out_of_the_text_but_their_links_are_kept(extractor):
    menu = '<nav><a href="/pricing" rel="nofollow">Pricing</a></nav>'
    page = read(f'<body>{menu}<main><p>{ARTICLE}<a href="/clams">clams</a></p></main></body>', extractor=extractor)
    assert "walrus" in page.text
    assert "Pricing" not in page.text
    assert [link[1:] for link in page.links.values()] == [(1, False, True), (1, True, False)]


def test_every_link_of_a_hub_is_kept():
    items = "".join(f'<li><a href="/{number}">Item {number}</a></li>' for number in range(1500))
    assert targets(read(f"<p>Some links.</p><ul>{items}</ul>")) == list(map(str, range(1500)))


def test_other_robots_directives_are_not_ours():
    assert not read(
        html(head='<meta name="robots" content="max-image-preview:none">'), robots="otherbot: noindex"
    ).metadata.noindex


def test_meta_fields_are_kept():
    head = (
        '<meta name="Description" content="About"><meta name="keywords" content="a, b"><meta name=robots content=NONE>'
    )
    page = read(html(links=["x"], head=head))
    assert (page.metadata.description, page.metadata.keywords, page.metadata.noindex) == ("About", "a, b", True)
    assert all(nofollow for *_, nofollow in page.links.values())


@pytest.mark.parametrize(
    ("spelling", "plain"),
    [
        ("https://site.test/p?utm_source=x&utm_medium=y", "https://site.test/p"),
        ("https://site.test/p;jsessionid=AB12?id=3&PHPSESSID=9&fbclid=z#top", "https://site.test/p?id=3"),
        ("HTTP://user:secret@SITE.test:80/a/../%7Ep/index.html", "https://site.test/~p/"),
        ("https://straße.test/é", "https://xn--strae-oqa.test/%c3%a9"),
    ],
)
def test_spellings_of_one_page_share_a_key(spelling, plain):
    assert address_of(spelling).key == address_of(plain).key
    assert "secret" not in address_of(spelling).url


@pytest.mark.parametrize(("one", "other"), [("guide/", "guide"), ("a%2Fb", "a/b"), ("A", "a"), ("?sid=1", "?sid=2")])
def test_different_pages_keep_different_keys(one, other):
    assert address_of(SITE + one).key != address_of(SITE + other).key


def test_hosts_that_strict_idna_rejects_are_resolved_as_a_browser_would():
    page = read(html(links=["http://straße.test/", "http://xn--ls8h.test/"]))
    assert targets(page) == ["http://xn--strae-oqa.test/", "http://xn--ls8h.test/"]


PIECES = ["/", "//", "..", ".", "?", "&", "=", "#", "%", "%2e", "%2F", "+", " ", "@", ":", ";", "é", "a", "\\"]
PIECES += ["utm_x", "index.html", ";jsessionid=1", "http://"]


@given(st.lists(st.sampled_from(PIECES) | st.characters(codec="utf-8"), max_size=12).map("".join))
@example("%2e;jsessionid=1")
def test_normalising_twice_equals_normalising_once(href):
    found = None
    with suppress(ValueError):
        found = resolve(SITE + "a/b?q", href)
    assert found is None or resolve(SITE, found.url) == address_of(found.url) == found


def test_technical_words_survive():
    words = read(Content(text="Use I2C on x86 with C++, C# and io_uring in 2024; it's a+b.")).words.words
    assert words == ["i2c", "x86", "c++", "c#", "io_uring"]


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("de", "Die Häuser und das Haus sind nicht für den Garten.", {"häuser", "haus", "garten"}),
        ("fr", "L'homme et les chevaux sont dans le jardin avec nous.", {"homme", "chevaux", "jardin"}),
        ("zh", "我们的软件和系统", {"软件", "系统"}),
        ("ja", "パッケージの管理はシステムで行われています", {"パッケージ", "管理", "システム", "行"}),
        ("en", "Los Angeles weather", {"los", "angeles", "weather"}),
    ],
)
def test_each_language_is_segmented_and_loses_its_stop_words(language, text, words):
    page = read(Content(text=text, metadata=Metadata(language="en")))
    assert page.metadata.language == language
    assert words - {"行"} <= set(page.words.words) <= words | {"行われ", "行わ"}


def test_stems_follow_the_language():
    assert len(set(read(Content(text="Häuser Haus", metadata=Metadata(language="de-AT"))).words.stems)) == 1


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (lambda: "<div></span>" * 1_000_000, "nested"),
        (lambda: "x" * (limits.PAGE_BYTES + 1), "larger than"),
        (lambda: "<a href=x>" * (limits.LINKS + 1), "links"),
        (lambda: b"\x89PNG\0\0\0", "not HTML"),
    ],
)
def test_a_page_past_a_limit_is_skipped_with_the_reason(body, reason):
    skip = read(body())
    assert isinstance(skip, Skip)
    assert reason in skip.reason


def attributes(count, pattern=" a{}=x", first=0):
    return "".join(pattern.format(number) for number in range(first, first + count))


@pytest.mark.parametrize("pattern", [" a{}", ' a{} = ">"', "\na{}='<b c d>'", "/a{}", ' a{}=""'])
@pytest.mark.parametrize("before", ["", "<script>if (a<b) c = '</script>", "<!-- <a b=' -->", "<svg><style>"])
def test_a_tag_may_have_attributes_up_to_the_limit(before, pattern):
    assert read(f"<p>Walrus</p>{before}<P{attributes(limits.ATTRIBUTES, pattern)}>").text == "Walrus"
    assert "attributes" in read(f"<p>Walrus</p>{before}<P{attributes(limits.ATTRIBUTES + 1, pattern)}>").reason


def test_attributes_that_repeated_body_tags_pile_up_count_together():
    assert "attributes" in read("".join(f"<body{attributes(100, first=100 * n)}>" for n in range(400))).reason


@pytest.mark.parametrize(
    "wrapper",
    [
        "<svg><path/></svg><SCRIPT>for (;i<n;) {}</SCRIPT>",
        '<script type="application/json">["<b", "{}"]</script>',
        "<svg><script><![CDATA[ i<n {} ]]></script></svg>",
        '<svg><path d="M {}"/></svg>',
        "<img src='data:image/svg+xml,<svg {}>'>",
        "<!-- <b {} -->",
    ],
)
def test_long_scripts_and_values_are_not_attributes(wrapper):
    assert read("<p>Walrus</p>" + wrapper.format(attributes(10 * limits.ATTRIBUTES))).text == "Walrus"


@pytest.mark.parametrize("between", [" → ", "和", "\u2009"])
def test_one_character_between_tags_is_kept(between):
    body = html("T", f"{'Some words of prose. ' * 30}<b>File</b>{between}<b>Open</b>")
    assert parse(Document(SITE, body)).text.endswith(" ".join(f"File{between}Open".split()))


POST = "The keeper opened the hive and found the comb heavy with honey from the lime trees. " * 8


@pytest.mark.parametrize(
    "wrapper", ["<noscript>{}</noscript>", '<script type="text/template">{}</script>', "<template>{}</template>"]
)
def test_prose_that_a_page_holds_back_for_scripts_or_their_absence_is_its_text(wrapper):
    plea = "<noscript>Please turn JavaScript on.</noscript>"
    page = read(f"<body>{plea}<div id=app></div>{wrapper.format(f'<p>{POST}</p>')}")
    assert page.text == POST.strip()


def test_a_cookie_notice_and_ruby_readings_are_not_text():
    notice = f'<div id="cookie-banner"><p>{"We value your privacy and share it with partners. " * 20}</p></div>'
    page = read(f"<body>{notice}<p><ruby>蜜蜂<rp>(</rp><rt>みつばち</rt><rp>)</rp></ruby>と花粉</p>")
    assert page.text == "蜜蜂と花粉"


def test_xhtml_may_close_a_script_in_its_own_tag():
    head = '<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><head><script src="a.js"/></head>'
    page = read(f'{head}<body><p>{POST}<a href="next.html">next</a></p></body></html>')
    assert page.text.startswith(POST)
    assert len(page.links) == 1


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("the join of an index and a date in html is open", {"join", "index", "date", "html", "open"}),
        ("das Kind und der Hund sind nicht in dem Haus", {"kind", "hund", "haus"}),
    ],
)
def test_the_stop_list_leaves_the_subject_words(text, kept):
    assert set(read(Content(text=text)).words.words) == kept
