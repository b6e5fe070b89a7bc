"""The report and Neo4j Browser, in a real browser. Any request that is not to this machine is recorded and refused."""

import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from hypergraph import ClusterOptions, Hypergraph
from samples import EXAMPLE, page, planted

pytestmark = pytest.mark.chromium


@pytest.fixture
def tab():
    executable = shutil.which("chromium")
    assert executable, "these tests need Chromium on the PATH"
    with sync_playwright() as playwright:
        arguments = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        browser = playwright.chromium.launch(
            executable_path=executable, args=arguments, chromium_sandbox=os.getuid() != 0
        )
        tab = browser.new_page()
        tab.errors, tab.outside = [], []
        tab.on("console", lambda message: message.type == "error" and tab.errors.append(message.text))
        tab.on("pageerror", lambda error: tab.errors.append(str(error)))

        def route(route):
            if urlsplit(route.request.url).hostname in (None, "127.0.0.1"):
                route.continue_()
            else:
                tab.outside.append(route.request.url)
                route.abort()

        tab.route("**/*", route)
        yield tab
        browser.close()


def test_the_report_can_be_clicked_through_and_keeps_strangers_text_as_text(tab, add, graph, tmp_path):
    nasty = '</script><img src="https://evil.test/x" onerror="alert(1)">'
    pages = planted()
    add([*pages, page("", pages[0]["text"] + " tulip", title=nasty) | {"url": "javascript:alert(1)"}])
    graph.cluster(options=ClusterOptions(k=3))
    graph.rename(1, nasty)
    graph.report(tmp_path / "report.html")
    tab.goto((tmp_path / "report.html").as_uri())
    expect(tab.locator("article h3").first).to_contain_text(nasty)

    def picture():
        return tab.evaluate(
            "new Promise(done => requestAnimationFrame(() => done(document.getElementById('map').toDataURL())))"
        )

    fitted = picture()
    tab.locator("#map").press("+")
    assert picture() != fitted
    tab.click("#zoom-fit")
    assert picture() == fitted
    box = tab.locator("#map").bounding_box()
    for step in range(1, 40):
        tab.mouse.move(box["x"] + box["width"] * step / 40, box["y"] + box["height"] / 2)
        if tab.locator("#tip").is_visible():
            break
    expect(tab.locator("#tip")).to_contain_text("fit")

    tab.fill("#search", "BAKING")
    expect(tab.locator("#members tbody tr")).to_have_count(10)
    for _ in range(2):
        tab.get_by_role("button", name="Page", exact=False).and_(tab.locator("[data-sort]")).click()
    expect(tab.locator("#members tbody a").first).to_have_text("baking 9")
    tab.fill("#search", "")
    tab.get_by_role("button", name="11 pages").press("Enter")
    expect(tab.locator("#shown")).to_have_text("1–11 of 11")
    tab.get_by_text("Orphans").first.click()
    expect(tab.get_by_text("no page links to it").first).to_be_visible()

    tab.set_viewport_size({"width": 360, "height": 700})
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360
    assert tab.locator("img, a:not([href^='https://site.test']):not([href^='#'])").count() == 0
    assert (tab.errors, tab.outside) == ([], [])


def test_neo4j_browser_opens_on_the_run_and_calls_no_outside_host(tab, managed, cli, monkeypatch):
    with Hypergraph(managed.home) as graph:
        graph.add(EXAMPLE)
        label = graph.cluster().clusters[0].label
    monkeypatch.setenv("HYPERGRAPH_HOME", str(managed.home))
    tab.goto(cli("browse", "--no-open").strip())
    tab.get_by_test_id("password").fill(managed.password())
    tab.get_by_test_id("connect").click()
    expect(tab.get_by_text("You are connected as user").first).to_be_visible(timeout=30_000)
    tab.get_by_test_id("editor-Run").click()
    tab.get_by_test_id("cypherFrameSidebarTable").click()
    expect(tab.get_by_text(label).first).to_be_visible()
    assert tab.outside == []
