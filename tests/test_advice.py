"""The findings, the plan that is made of them, and the report that keeps them."""

import csv
import io
import random

from hypergraph import ClusterOptions, Subset
from samples import SITE, TOPICS, html, page, planted, write_site


def test_a_link_to_add_has_its_words_and_its_sentence(add, graph):
    baking, sentence = TOPICS["baking"], "Our rye loaves need a lively Sourdough starter, fed twice a day."
    pages = [
        page("starter", baking, title="Sourdough starter (recipe)"),
        page("rye", f"{baking}. Hello there. {sentence} Goodbye.", title="Rye"),
        page("linked", f"{baking}. {sentence}", ["starter"], title="Spelt"),
        page("apart", f"{baking}. A starter is not always sourdough, whatever the books say.", title="Barm"),
        page("code", f"{baking}.\nbake(Sourdough starter = 3, with some salt and water);", title="Script"),
        page("longer", f"{baking}. We joined the Sourdough Starter Society of our town last year.", title="Club"),
        page("half", f"{baking}. We all love sourdough more than any other thing.", title="Toast"),
    ]
    add([*planted(), *pages])
    graph.cluster(options=ClusterOptions(k=3))
    (found,) = [row for row in graph.audit()["missing-links"] if row.related == SITE + "starter"]
    assert (found.url, found.anchor, found.sentence) == (SITE + "rye", "Sourdough starter", sentence)
    assert found.action == "Link the words “Sourdough starter” to “Sourdough starter (recipe)”."

    add(row | {"type": "article", "venue": "Bread"} for row in [*planted(), *pages])
    graph.cluster(options=ClusterOptions(k=3))
    assert graph.audit()["missing-links"] == []


def test_a_post_published_twice_with_small_edits_is_found_and_a_shared_notice_is_not(add, graph):
    rng = random.Random(0)

    def sentences(count):
        return [" ".join(rng.choices(TOPICS["sailing"].split(), k=8)).capitalize() + "." for _ in range(count)]

    post, notice = sentences(10), sentences(8)
    pages = [
        page("the-original-post", " ".join(post)),
        page("again", " ".join(post[:8] + sentences(2))),
        page("quotes", " ".join(post[:3] + sentences(7)), ["the-original-post"]),
        *(page(f"boat/{number}", " ".join(notice + sentences(2))) for number in range(6)),
    ]
    add([*planted(), *pages])
    graph.cluster(options=ClusterOptions(k=3))
    (found,) = graph.audit()["duplicates"]
    assert (found.url, found.related, found.score) == (SITE + "again", SITE + "the-original-post", 0.8)


def test_pages_on_one_narrow_subject_compete_and_the_parts_of_a_series_do_not(add, graph):
    rng = random.Random(0)

    def about(subject):
        return " ".join(rng.choices(TOPICS["garden"].split(), k=10) + rng.choices(subject.split(), k=20))

    worms, bees = "worm wormery casting bedding", "bee hive honey swarm"
    pages = [
        page("worms", about(worms), title="Keeping worms"),
        page("w", about(worms), title="How to keep worms"),
        page("bees-1", about(bees), ["worms"], title="Keeping bees, part 1"),
        page("bees-2", about(bees), title="Keeping bees, part 2"),
    ]
    add([*planted(), *pages])
    graph.cluster(options=ClusterOptions(k=3))
    assert [(row.url, row.related) for row in graph.audit()["competing"]] == [(SITE + "w", SITE + "worms")]


def test_real_broken_links_come_first_with_every_page_and_only_they_are_in_the_plan(graph, cli, tmp_path):
    doubtful = [
        "cdn-cgi/l/email-protection",
        "{{ next }}",
        *(f"photo{n}.jpg" for n in range(3)),
        *(f"api/{n}.html" for n in range(5)),
    ]
    files = {}
    for number, one in enumerate(planted(sizes=(4, 3, 3))):
        links = doubtful + ["lost.html"] * (number < 4) + ["old/walrus-husbandry.aspx"] * (number == 9)
        files[f"{number}.html"] = html(
            f"Page {number}", one["text"] + "".join(f' <a href="{link}">see</a>' for link in links)
        )
    graph.add(
        write_site(tmp_path / "site", files | {"walrus-husbandry.html": html("Walruses", TOPICS["garden"])}),
        base_url=SITE,
    )
    graph.cluster()
    lost, moved, *others = graph.audit()["broken-links"]
    assert (lost.url, sorted(lost.pages)) == (SITE + "lost.html", [f"{SITE}{number}.html" for number in range(4)])
    assert moved.action == "Point the links to “Walruses”, whose address ends the same."
    assert len(others) == len(doubtful)
    steps = list(csv.DictReader(cli("plan", "--csv").splitlines()))
    assert [step["url"] for step in steps if step["list"] == "broken-links"] == [lost.url, moved.url]
    graph.cluster()
    shown = cli("plan")
    assert lost.action in shown
    assert "none differs" in shown
    part = graph.cluster(subset=Subset(within=1))
    assert "Pages since" not in cli("plan", "--run", part.id)


def test_a_page_is_misfiled_only_among_folders_that_are_subjects(add, graph):
    pages = [*planted((14, 14, 14)), page("garden/stray", TOPICS["baking"])]
    add(pages, "subjects")
    graph.cluster(options=ClusterOptions(k=3))
    assert graph.audit()["misfiled"][0].action.startswith("Move it from /garden/ to /baking/")
    years = {"garden": "2019", "sailing": "2020", "baking": "2021"}
    add(
        [
            one | {"url": SITE + "/".join(years.get(part, part) for part in one["url"].split("/")[3:]), "links": []}
            for one in pages
        ],
        "years",
    )
    graph.cluster(options=ClusterOptions(k=3))
    assert graph.audit()["misfiled"] == []


def test_topics_are_told_to_be_stale_growing_thin_or_cut_off(add, graph):
    pages = planted((20, 20, 20))
    for number, one in enumerate(pages):
        topic = one["label"]
        one["date"] = {"garden": "2012", "sailing": "2015", "baking": "2024"}[topic] + f"-{number % 12 + 1:02}"
        one["text"] = one["text"] if topic == "garden" else " ".join([one["text"]] * 4)
        one["links"] += [f"{SITE}baking/{number % 20}"] * (topic == "sailing")
    pages[20]["date"] = "2024-12"
    add(pages)
    run = graph.cluster(options=ClusterOptions(k=3, flat=True))
    for cluster in run.clusters:
        graph.rename(cluster.number, cluster.pages[0].split("/")[3])
    found = graph.audit()
    assert sorted(row.reason.partition(":")[0] for row in found["topics"]) == [
        "“baking” is growing",
        "“garden” is cut off",
        "“garden” is stale",
        "“garden” is thin",
    ]
    for row in found["start-links"]:
        others = [one for one in pages if one["url"] in run.cluster(row.topic).pages and one["url"] != row.url]
        assert set(row.pages) == {one["url"] for one in others if row.url not in one["links"]}
    assert len(found["start-links"]) == 3


def test_a_report_stays_as_its_run_was_but_for_new_names_and_assigned_pages(add, graph, cypher):
    def report():
        graph.report(file := io.StringIO())
        return file.getvalue()

    pages = planted()
    add([*pages, pages[0] | {"url": SITE + "again"}])
    run = graph.cluster(options=ClusterOptions(k=3))
    before = report()
    add([page("again", TOPICS["baking"]), page("newcomer", TOPICS["sailing"])])
    assert graph.audit()["duplicates"] == []
    assert report() == before
    graph.rename(1, "Walruses")
    assert f"“{run.cluster(1).label}”" in before
    assert f"“{run.cluster(1).label}”" not in report()
    graph.assign()
    assert SITE + "newcomer" in report()
    graph.delete_run(run.id)
    assert cypher("MATCH (report:HypergraphReport) RETURN report") == []
