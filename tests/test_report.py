"""The report in Chromium, at a desktop's width and at a phone's."""

import csv
import io
import re

import pypdf
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from chromium import DESKTOP, PHONE, launched, new_tab
from hypergraph import ClusterOptions, Hypergraph
from hypergraph.reporting.report import page as drawing
from samples import SITE, TOPICS, nested, page, write_jsonl

pytestmark = pytest.mark.chromium

NASTY = '</script><img src="https://evil.test/x" onerror="alert(1)">'
FRAME = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"


def site():
    """Three topics of two subtopics each. Garden and baking link to each other, and an index links to all of sailing."""
    pages = [one | {"date": f"{2015 + number % 8}-03-01"} for number, one in enumerate(nested(each=20))]
    by_name = {one["url"].removeprefix(SITE): one for one in pages}
    for number in range(3):
        by_name[f"roses-{number}"]["links"] = [f"{SITE}bread-{number}"]
    by_name["ponds-0"]["links"] = [one["url"] for one in pages if one["title"].startswith("sailing")]
    by_name["bread-5"] |= {"title": "Baker’s dozen", "links": [SITE + "bread-6"]}
    by_name["bread-6"]["title"] = "Rye"
    by_name["bread-7"]["title"] = "Air fryer"
    by_name["bread-4"]["title"] = "Ryebread"
    by_name["bread-8"]["title"] = "A loaf of dark rye"
    by_name["bread-9"]["text"] += ". We gave each guest a Baker’s dozen to take home."
    by_name["cakes-1"]["title"] = "=1+1"
    by_name["knots-1"] |= {"title": NASTY, "url": "javascript:alert(1)"}
    return [*pages, by_name["cakes-2"] | {"url": SITE + "cakes-again"}, page("blank", "zyzzyva")]


@pytest.fixture(scope="module")
def reports(managed, tmp_path_factory):
    """With the data as it is, and compressed as that of a large report is."""
    folder = tmp_path_factory.mktemp("reports")
    with Hypergraph(managed.home) as graph, pytest.MonkeyPatch.context() as patch:
        graph.add(write_jsonl(folder / "earlier.jsonl", site()[1:]), collection="reported")
        graph.cluster(options=ClusterOptions(k=3))
        graph.add(write_jsonl(folder / "pages.jsonl", site()), collection="reported")
        for cluster in graph.cluster(options=ClusterOptions(k=3)).clusters:
            name = next(name for name, words in TOPICS.items() if set(words.split()) & set(cluster.keywords))
            graph.rename(cluster.number, name.title())
        graph.report(folder / "plain.html")
        patch.setattr(drawing, "_PLAIN_BYTES", 0)
        graph.report(folder / "packed.html")
    return folder


@pytest.fixture(scope="module")
def browser():
    with launched() as browser:
        yield browser


@pytest.fixture(params=["desktop", "phone"])
def tab(request, browser, reports):
    tab = new_tab(browser, **{"desktop": DESKTOP, "phone": PHONE}[request.param])
    tab.goto((reports / {"desktop": "plain.html", "phone": "packed.html"}[request.param]).as_uri())
    expect(tab.locator("#members .status")).to_have_text("1–15 of 121 pages")
    yield tab
    assert tab.errors == []
    assert all(url.startswith(SITE) for url in tab.outside)
    tab.close()


def choose(tab, name):
    tab.locator("#outline a", has_text=name).first.click()
    expect(tab.locator("#card h3")).to_contain_text(name)


def rows(tab):
    return tab.locator("#members tbody td:first-child").all_text_contents()


def names(tab):
    tab.evaluate(FRAME)
    return tab.locator("#map a.topic").all_text_contents()


def picture(tab):
    tab.evaluate(FRAME)
    return tab.evaluate("document.querySelector('#map canvas').toDataURL()")


def in_view(tab):
    tab.locator("#map").scroll_into_view_if_needed()
    box = tab.locator("#map").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_it_opens_with_the_topics_and_what_to_do_and_ends_with_the_method(tab):
    expect(tab.locator("header")).to_contain_text(
        re.compile(r"site.test\s+121 pages, from 2015 to 2022,\s+in 3 topics")
    )
    assert sorted(tab.locator(".main-topics .name").all_text_contents()) == ["Baking", "Garden", "Sailing"]
    expect(tab.locator(".opening .steps")).to_contain_text("Keep /cakes-2, and redirect /cakes-again there.")
    assert tab.locator("h2").last.text_content() == "Method"
    expect(tab.locator("#changes summary")).to_have_text("New 1")
    expect(tab.locator("#time svg")).to_have_count(3)
    assert tab.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_topic_has_an_address_to_send_and_back_works(tab):
    choose(tab, "Garden")
    address = tab.url
    choose(tab, "Sailing")
    tab.go_back()
    expect(tab.locator("#card h3")).to_contain_text("Garden")
    tab.goto("about:blank")
    tab.goto(address)
    expect(tab.locator("#members h3")).to_have_text("Garden")
    expect(tab.locator("#map")).to_be_in_viewport()


def test_back_from_a_page_returns_to_the_same_list(tab):
    choose(tab, "Garden")
    tab.locator("#members").get_by_role("button", name="Next").click()
    expect(tab.locator("#members .status")).to_have_text("16–30 of 40 pages")
    listed = rows(tab)
    tab.locator("#members tbody a").first.click()
    expect(tab.locator("#card .address")).to_be_in_viewport()
    tab.locator("#card .address a").click()
    expect(tab.locator("body")).to_have_text("Outside")
    for heading in (listed[0], "Garden"):
        tab.go_back()
        expect(tab.locator("#card h3")).to_contain_text(heading)
        assert rows(tab) == listed


def test_back_from_a_finding_returns_to_its_list(tab):
    tab.get_by_role("link", name="All findings").click()
    orphans = tab.locator("#list-orphans")
    orphans.locator("summary").click()
    orphans.get_by_role("button", name="Next").click()
    orphans.locator("a.outer").first.click()
    expect(tab.locator("body")).to_have_text("Outside")
    tab.go_back()
    expect(orphans.locator(".status")).to_contain_text("16–30 of")


def test_a_search_ranks_titles_and_whole_words_first_and_gives_way_to_a_topic(tab):
    unmarked = picture(tab)
    tab.fill("#search", "rye")
    expect(tab.locator("#matches a").first).to_be_in_viewport()
    assert tab.locator("#matches a").all_text_contents()[:3] == ["Rye", "A loaf of dark rye", "Ryebread"]
    expect(tab.locator("#matches")).to_contain_text("3 pages")
    expect(tab.locator("#members h3")).to_contain_text("Found for “rye”")
    assert picture(tab) != unmarked
    tab.fill("#search", "baker's")
    expect(tab.locator("#matches a")).to_have_text(["Baker’s dozen"])
    choose(tab, "Sailing")
    expect(tab.locator("#members .status")).to_have_text("1–15 of 40 pages")
    expect(tab.locator("#search")).to_have_value("")


def test_a_page_shows_its_topic_why_it_is_there_its_links_and_its_nearest(tab):
    tab.fill("#search", "dozen")
    tab.press("#search", "Enter")
    card = tab.locator("#card")
    expect(card).to_contain_text(re.compile(r"Baking.*Baker’s dozen.*shares these words with “Baking”.*Nearest pages"))
    expect(card.locator("details", has_text="Links to 1 page").locator("li")).to_have_text(["Rye"])
    expect(tab.locator("#members tr[aria-current]")).to_contain_text("Baker’s dozen")
    expect(tab.locator("#outline [aria-current]")).to_have_count(1)


def test_names_and_dots_on_the_map_lead_to_their_topic_and_page(tab):
    assert sorted(names(tab)) == ["Baking", "Garden", "Sailing"]
    tab.locator("#map a", has_text="Sailing").click()
    expect(tab.locator("#card h3")).to_contain_text("Sailing")
    subtopics = tab.locator("#outline ul ul span").all_text_contents()
    assert len(subtopics) == 2
    assert set(subtopics) <= set(names(tab))
    in_view(tab)
    for label in tab.locator("#map a.title").all():
        box = label.bounding_box()
        tab.mouse.move(box["x"] - 8, box["y"] + 11)  # where its dot is, unless it stands on the other side
        if tab.locator("#map .tip").text_content() == (title := label.text_content()):
            tab.mouse.down()
            tab.mouse.up()
            break
    expect(tab.locator("#card h3")).to_have_text(title)


def test_the_wheel_scrolls_the_page_and_a_drag_or_a_pinch_moves_the_map(tab):
    x, y = in_view(tab)
    fitted, top = picture(tab), tab.evaluate("scrollY")
    session = tab.context.new_cdp_session(tab)

    def touch(start, end):
        for kind, step in [("touchStart", 0), *(("touchMove", step / 5) for step in range(1, 6))]:
            points = [
                {"x": x, "y": y + a + (b - a) * step, "id": n} for n, (a, b) in enumerate(zip(start, end, strict=True))
            ]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    for gesture in (([0], [-60]), ([-20, 20], [-90, 90])):
        touch(*gesture)
        assert picture(tab) != fitted
        assert tab.evaluate("[scrollY, visualViewport.scale, location.hash]") == [top, 1, ""]
        tab.click("#zoom-fit")
        x, y = in_view(tab)
        top = tab.evaluate("scrollY")
    tab.mouse.move(x, y)
    tab.mouse.wheel(0, 200)
    tab.wait_for_function("top => scrollY > top", arg=top)
    assert picture(tab) == fitted


def test_the_keyboard_reaches_topics_and_pages(tab):
    for _ in range(10):
        tab.keyboard.press("Tab")
        if tab.evaluate("document.activeElement.matches('.main-topics .name')"):
            break
    name = tab.evaluate("document.activeElement.textContent")
    tab.keyboard.press("Enter")
    expect(tab.locator("#card:focus h3")).to_contain_text(name)
    tab.locator("#members").get_by_role("button", name="Next").press("Enter")
    tab.keyboard.press("Enter")
    expect(tab.locator("#members .status")).to_contain_text("31–")
    tab.locator("#map").press("ArrowLeft")
    first = tab.locator("#card .address").text_content()
    for key in ("ArrowUp", "ArrowLeft"):
        tab.keyboard.press(key)
    expect(tab.locator("#card .address")).not_to_have_text(first)
    tab.keyboard.press("Enter")
    expect(tab.locator("body")).to_have_text("Outside")


def test_one_index_page_makes_no_tie_between_topics(tab):
    expect(tab.locator("#ties tbody tr")).to_have_text([re.compile(r"Garden 3 pages\s*Baking 3 pages\s*3")])


def test_a_list_downloads_whole_and_strangers_text_stays_text(tab):
    with tab.expect_download() as download:
        tab.locator("#members").get_by_role("button", name="CSV").click()
    titles = [row["title"] for row in csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig")))]
    assert len(titles) == 121
    assert {NASTY, "'=1+1", "Baker’s dozen"} <= set(titles)
    tab.fill("#search", "onerror")
    tab.press("#search", "Enter")
    expect(tab.locator("#card h3")).to_have_text(NASTY)
    assert tab.locator("img, a:not([href^='https://site.test']):not([href^='#'])").count() == 0


def test_a_print_has_the_findings_a_true_map_and_whole_cards(tab):
    sheets = pypdf.PdfReader(io.BytesIO(tab.pdf(format="A4"))).pages
    texts = [" ".join(sheet.extract_text().split()) for sheet in sheets]
    assert "/cakes-again" in texts[0]
    assert any("We gave each guest" in text for text in texts)
    assert [text.count("START HERE") for text in texts] == [text.count("MOST TYPICAL") for text in texts]
    assert sum(text.count("START HERE") for text in texts) == 3
    tab.emulate_media(media="print")
    shapes = tab.locator("#printed-map canvas").evaluate("c => [c.width / c.height, c.clientWidth / c.clientHeight]")
    assert shapes[0] == pytest.approx(shapes[1], rel=0.01)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_serious_fault(tab, scheme):
    tab.emulate_media(color_scheme=scheme)
    tab.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    choose(tab, "Baking")
    tab.locator("#members tbody a").first.click()
    found = Axe().run(tab).response["violations"]
    assert [(one["id"], one["nodes"][0]["html"]) for one in found if one["impact"] in ("serious", "critical")] == []
