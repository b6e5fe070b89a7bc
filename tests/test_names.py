"""What topics are called, where they start, and which nuggets they show."""

import random

import pytest

import blog
from hypergraph import ClusterOptions, PageRef
from hypergraph.model.titles import SiteName
from hypergraph.topics.naming.headings import heading_of, listing_names
from samples import SITE, TOPICS, nested, page, planted, write_site

THREE = ClusterOptions(k=3)
ACME = SiteName(frozenset({"acme", "times"}))


def labels(run):
    return sorted(cluster.label for cluster in run.clusters)


def cluster_with(run, name):
    return next(cluster for cluster in run.clusters if SITE + name in cluster.pages)


def without_folders(pages):
    """So that only their words can name them."""
    return [page(f"p{number}", row["text"], title=row["title"]) for number, row in enumerate(pages)]


@pytest.mark.parametrize(
    "title",
    [
        "{} – Acme Times",
        "{} Archives - Page 2 of 6 - Acme Times",
        "Acme Times - {} category",
        "Category: {} | Acme Times",
        "Schlagwort: {} | Acme Times",
        "Posts tagged “{}” | Acme Times",
        "Acme Times",
    ],
)
def test_a_listing_is_named_without_its_frame(title):
    names = ["soups", "main dishes", "salads", "breads", "pies"]
    listings = [PageRef(f"{SITE}c/{name.replace(' ', '-')}/page/2/", title.format(name)) for name in names]
    assert listing_names(listings, ACME) == names


@pytest.mark.parametrize(
    "title",
    ["3.1. Sound — Acme Times", "Chapter 4: Sound", "Welcome to the Sound Wiki", "Acme Times Sound Documentation"],
)
def test_an_index_page_is_named_without_its_trimmings(title):
    assert heading_of(title, ACME) == "Sound"


def test_a_blogs_topics_are_called_by_their_categories(graph, tmp_path):
    graph.add(write_site(tmp_path / "site", blog.blog(blog.posts())), base_url=SITE)
    assert labels(graph.cluster()) == ["Baking", "Garden", "Sailing"]


@pytest.mark.parametrize("listing", ["2021/03/", "author/jo/", "category/uncategorized/", "category/march/"])
def test_a_date_a_byline_or_no_category_is_no_name(listing, add, graph):
    pages = without_folders(planted())
    title = listing.split("/")[-2].title() + " Archives"
    add([*pages, page(listing, "", [f"p{number}" for number in range(10)], title=title, kind="listing")])
    assert labels(graph.cluster(options=THREE)) == ["Baking", "Garden", "Sailing"]


@pytest.mark.parametrize(("title", "is_name"), [("Garden tools", True), ("garden.rs - source", False)])
def test_a_page_that_a_topic_links_to_names_it_unless_it_is_a_source_file(title, is_name, add, graph):
    pages = without_folders(planted())
    for one in pages[:10]:
        one |= {"links": [SITE + "linked"], "navigation_links": [SITE + "linked"]}
    add([*pages, page("linked", TOPICS["garden"], title=title)])
    assert (title.lower() in str(labels(graph.cluster(options=THREE))).lower()) == is_name


def test_a_section_is_called_by_its_index_and_starts_there(add, graph):
    add([*planted(), page("sailing/", "anchor tide", title="2. Life afloat")])
    sailing = cluster_with(graph.cluster(options=THREE), "sailing/0")
    assert (sailing.label, sailing.start.url) == ("Life afloat", SITE + "sailing/")
    assert sailing.start_reason == "the index of its section"


def test_a_name_is_a_whole_phrase_without_the_sites_name_or_a_byline(add, graph):
    rng = random.Random(0)
    phrases = {"garden": "no-dig vegetable beds", "sailing": "rules of racing", "baking": "Danish pastry"}
    pages = [
        page(
            f"{topic}{number}",
            f"By Robin {topic.title()}son. Notes on {phrase}, for May. "
            + ", ".join(rng.sample(TOPICS[topic].split(), 4))
            + ".",
            title=f"{number} | Acme Times",
        )
        for topic, phrase in phrases.items()
        for number in range(10)
    ]
    add(pages)
    assert labels(graph.cluster(options=THREE)) == ["Danish pastry", "No-dig vegetable beds", "Rules of racing"]


def test_a_childs_name_is_what_sets_it_apart(add, graph):
    add([row | {"title": row["title"].replace(" ", ", ")} for row in nested()])
    garden = cluster_with(graph.cluster(options=THREE), "roses-0")
    assert (garden.label, sorted(child.label for child in garden.children)) == ("Garden", ["Ponds", "Roses"])


def test_a_topic_starts_at_its_most_cited_page_or_else_at_its_introduction(add, graph):
    pages = without_folders(planted())
    for row in pages[1:9]:
        row["links"] = [SITE + "p9"]
    pages[14]["title"] = "Sailing, part 1"
    add(pages)
    run = graph.cluster(options=THREE)
    starts = [(found.start.url, found.start_reason) for found in (cluster_with(run, "p0"), cluster_with(run, "p10"))]
    assert starts == [
        (SITE + "p9", "8 of the topic's pages link to it"),
        (SITE + "p14", "an introduction, by its title"),
    ]


def test_a_nugget_needs_two_pages_and_a_hub_must_be_on_its_topic(add, graph):
    pages = without_folders(planted())
    for row in pages[:4]:
        row["links"] = [SITE + "seeds", SITE + "tools"]
    for row in pages[4], pages[10]:
        row["links"] = [SITE + "weather"]
    add(pages)
    garden = cluster_with(graph.cluster(options=ClusterOptions(k=3, weights=(1, 0, 0))), "p0")
    assert sorted(found.url for found in garden.references) == [SITE + "seeds", SITE + "tools"]

    for row in pages[:10]:
        row["links"] = [SITE + "seeds", SITE + "tools"]
    stray = page("stray", "anchor mast keel tide", ["seeds", "tools"])
    add(
        [*(row | {"links": [*row["links"], f"{SITE}x{n % 5}"]} for n, row in enumerate(pages[:10])), *pages[10:], stray]
    )
    garden = cluster_with(graph.cluster(options=ClusterOptions(k=3, weights=(0.1, 0.9, 0))), "p0")
    assert SITE + "stray" in garden.pages
    assert garden.review.url != SITE + "stray"


def test_a_title_that_most_pages_have_gives_way_to_their_headings(graph, tmp_path, cypher):
    posts = blog.posts()
    files = blog.blog(posts)
    untitled = {
        path: text[: text.index("<title>")] + "<title>blog" + text[text.index("</title>") :]
        for path, text in files.items()
    }
    for site in untitled, files:
        graph.add(write_site(tmp_path / "site", site), base_url=SITE)
        titles = {member.url: member.title for member in graph.cluster().members}
        ending = " | Notebook" if site is files else ""
        assert titles == {SITE + post.path: post.title + ending for post in posts}


def test_a_numbered_series_starts_at_its_first_lesson(add, graph):
    pages = without_folders(planted())
    add([row | {"title": f"Lesson {(number + 5) % 10 + 1:02}. Knots"} for number, row in enumerate(pages)])
    garden = cluster_with(graph.cluster(options=THREE), "p0")
    assert (garden.start.url, garden.start_reason) == (SITE + "p5", "the first of a series")


@pytest.mark.parametrize(
    ("path", "title", "name"),
    [
        ("tag/s3/", "", "s3"),
        ("tag/books2.html", "", "books"),
        ("blog/?tag=soup", "", "soup"),
        ("search/label/Soup?max-results=20", "", "Soup"),
        ("tag/category-theory/", "Category theory | Acme Times", "Category theory"),
        ("c/12/", "Part time jobs | Acme Times", "Part time jobs"),
        ("c/13/", "C# | Acme Times", "C#"),
    ],
)
def test_a_listings_name_is_kept_whole(path, title, name):
    assert listing_names([PageRef(SITE + path, title), PageRef(SITE + "tag/books.html", "")], ACME)[0] == name


def test_no_topic_is_called_after_a_folder_of_the_users_machine(add, graph):
    add(
        [
            row | {"url": f"file:///home/jsmith/notes/{number}.html", "links": []}
            for number, row in enumerate(planted([10]))
        ]
    )
    assert labels(graph.cluster(options=ClusterOptions(k=1))) == ["Garden"]
