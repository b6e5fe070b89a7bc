"""Neo4j Browser in Chromium, as `browse` opens it."""

import pytest
from playwright.sync_api import expect

from blog import blog, posts
from chromium import launched, new_tab
from hypergraph import ClusterOptions, Hypergraph
from samples import SITE, write_site

pytestmark = pytest.mark.chromium


def test_it_arrives_set_up_draws_what_can_be_read_and_calls_no_outside_host(managed, tmp_path):
    files = blog(posts())
    for name in files:
        files[name] = files[name].replace("</p></div>", ' <a href="https://far.test/seed-list.html">more</a></p></div>')
    with Hypergraph(managed.home) as graph:
        graph.add(write_site(tmp_path / "site", files), base_url=SITE, collection="Browsed")
        run = graph.cluster(options=ClusterOptions(k=3, flat=True))
        graph.rename(2, "Second Topic")
        url = graph.browser_url()
    with launched() as browser:
        tab = new_tab(browser, viewport={"width": 1400, "height": 1000})
        tab.goto(url)
        tab.get_by_test_id("password").fill(managed.password())
        tab.get_by_test_id("connect").click()
        expect(tab.get_by_text("You are connected as user").first).to_be_visible(timeout=60_000)
        tab.get_by_test_id("editor-Run").click()

        # The run, its topics and five pages for each, with no link between the pages.
        nodes, lines = tab.locator("g.node"), tab.locator("g.relationship")
        expect(nodes).to_have_count(1 + 3 + 15, timeout=60_000)
        expect(lines).to_have_count(3 + 15)
        best = run.clusters[0].members[0].title
        captions = [" ".join(text.split()) for text in nodes.all_text_contents()]
        assert {"Second Topic", best} <= set(captions)

        # A page's neighbours are the listings that have it and what its text links to, and no word or menu.
        nodes.nth(captions.index(best)).dispatch_event("dblclick")
        expect(nodes.filter(has_text="seed list")).to_have_count(1, timeout=30_000)
        assert nodes.count() <= 19 + 4
        assert all(text.strip() for text in nodes.all_text_contents())

        tab.get_by_test_id("cypherFrameSidebarTable").click()
        expect(tab.locator("tbody tr")).to_have_count(15)
        assert max(tab.locator("tbody tr").evaluate_all("rows => rows.map(row => row.offsetHeight)")) < 120

        tab.get_by_test_id("navigationFavorites").click()
        tab.get_by_text("Hypergraph", exact=True).click()
        tab.get_by_text("One cluster's pages, the best fit first").click()
        editor = tab.locator("#monaco-main-editor")
        expect(editor.locator(".view-line").nth(1)).to_contain_text('WITH "1" AS my_cluster')
        editor.locator(".view-line").nth(1).click()
        for key in ["Home", *["ArrowRight"] * len('WITH "'), "Delete"]:
            tab.keyboard.press(key)
        tab.keyboard.insert_text("second TOPIC")
        tab.get_by_test_id("editor-Run").first.click()
        expect(tab.get_by_test_id("frame").first).to_contain_text(run.clusters[1].members[-1].url, timeout=30_000)
        assert tab.outside == []
