"""Topics that last while their collection changes, and what `compare` says of that."""

from hypergraph import ClusterOptions, CrawlOptions, as_json
from samples import SITE, nested, page

THREE = ClusterOptions(k=3)
ASTRONOMY = {"sky": {"stars": "comet nebula quasar galaxy orbit eclipse pulsar meteor zenith parallax"}}


def ids_by_url(topics):
    return {url: topic.id for topic in topics for url in topic.pages}


def path_of(topics, name):
    return next(topic.path for topic in topics if f"{SITE}{name}-0" in topic.pages)


def test_a_topic_keeps_its_pages_its_id_and_its_given_name_when_its_number_changes(add, graph):
    add(nested())
    first = graph.cluster(options=THREE)
    last = first.clusters[-1]
    graph.rename(last.number, "Mine")
    graph.rename(last.children[1].path, "Mine too")
    name = last.children[1].pages[0].removeprefix(SITE).partition("-")[0]
    add(nested() + [row for row in nested(4, seed=1, first=10) if row["label"] == name])
    for _ in range(2):
        run = graph.cluster(options=THREE)
        assert run.details.continues == run.id - 1
        assert [(topic.label, topic.id, topic.size) for topic in (run.cluster(1), run.cluster("1.1"))] == [
            ("Mine", last.id, 24),
            ("Mine too", last.children[1].id, 14),
        ]
        assert ids_by_url(first.leaves).items() <= ids_by_url(run.leaves).items()


def test_a_fresh_run_is_that_of_a_new_collection_with_the_same_pages(add, graph):
    add(nested())
    graph.cluster()
    graph.rename(1, "Mine")
    grown = nested() + nested(2, seed=1, first=10)
    add(grown)
    assert graph.cluster().details.continues
    fresh = graph.cluster(options=ClusterOptions(fresh=True))
    add(grown, "other")
    assert fresh.details.continues is None
    assert as_json(fresh.clusters) == as_json(graph.cluster("other").clusters)


def test_pages_on_a_new_subject_become_a_new_topic_even_after_they_were_assigned(add, graph):
    add(nested())
    first = graph.cluster()
    add(nested() + [row | {"text": row["text"] + " tulip"} for row in nested(topics=ASTRONOMY)])
    graph.assign()
    run = graph.cluster()
    stars = run.cluster(path_of(run.clusters, "stars"))
    assert (run.details.continues, stars.size) == (first.id, 10)
    assert stars.id > max(topic.id for topic in first.topics)
    assert ids_by_url(first.clusters).items() <= ids_by_url(run.clusters).items()


def test_other_options_or_a_doubled_collection_start_again_and_keep_the_given_names(add, graph):
    add(nested())
    first = graph.cluster(options=THREE)
    graph.rename(path_of(first.clusters, "roses"), "Mine")
    reseeded = graph.cluster(options=ClusterOptions(k=3, seed=1))
    add(nested() + nested(11, seed=1, first=10))
    for run in reseeded, graph.cluster(options=THREE):
        assert run.details.continues is None
        assert [topic.path for topic in run.topics if topic.label == "Mine"] == [path_of(run.clusters, "roses")]


def test_compare_lists_the_pages_that_are_new_gone_changed_or_moved(add, graph, cli):
    pages = {row["url"].removeprefix(SITE): row for row in nested()}
    add(pages.values())
    graph.cluster(options=THREE)
    graph.cluster(options=THREE)
    unchanged = graph.compare()
    assert ({change.kind for change in unchanged.changes}, unchanged.pages) == ({"same size"}, [])

    pages["roses-1"]["text"] += " mulch"
    pages["ponds-1"]["text"] = "flour yeast oven dough bread loaf rye"
    add([*pages.values(), page("new", "anchor mast keel knot hitch")], crawl=CrawlOptions(exclude=["knots-1"]))
    graph.cluster(options=THREE)
    assert [(change.kind, change.url.removeprefix(SITE)) for change in graph.compare().pages] == [
        ("new", "new"),
        ("gone", "knots-1"),
        ("changed", "ponds-1"),
        ("changed", "roses-1"),
        ("moved", "ponds-1"),
    ]
    assert "Moved: 1 page" in cli("compare")


def test_a_name_from_a_run_with_other_options_survives_a_change_of_scheme(add, graph):
    add(nested())
    first = graph.cluster(options=THREE)
    graph.rename(path_of(graph.cluster(options=ClusterOptions(k=3, seed=1)).clusters, "roses"), "Mine")
    add([row | {"url": row["url"].replace("https:", "http:"), "text": row["text"] + " end"} for row in nested()])
    run = graph.cluster(options=THREE)
    (mine,) = [topic for topic in run.topics if topic.label == "Mine"]
    assert (run.details.continues, mine.id) == (first.id, first.cluster(path_of(first.clusters, "roses")).id)
    assert "http://site.test/roses-0" in mine.pages


def test_a_name_stays_with_a_subtopic_that_is_left_alone(add, graph):
    add(nested())
    graph.rename(path_of(graph.cluster(options=THREE).leaves, "roses"), "Mine")
    add(nested(), crawl=CrawlOptions(exclude=["ponds"]))
    assert [(topic.path, topic.label) for topic in graph.cluster(options=THREE).topics if topic.renamed] == [
        ("3", "Mine")
    ]


def test_a_name_does_not_follow_a_url_that_is_used_again(add, graph):
    add(nested())
    graph.rename(path_of(graph.cluster().leaves, "knots"), "Gone")
    stars = nested(topics=ASTRONOMY)
    stars[0]["url"] = SITE + "knots-0"
    others = [row for row in nested() if row["url"] != stars[0]["url"]]
    add(others + stars, crawl=CrawlOptions(exclude=[f"knots-{number}" for number in range(1, 10)]))
    assert not any(topic.renamed for topic in graph.cluster().topics)


def test_topics_are_found_again_when_most_pages_get_other_texts(add, graph):
    add([row | {"text": "coming soon", "title": "Draft"} for row in nested()])
    assert len(graph.cluster().topics) == 1
    add(nested())
    assert len(graph.cluster().leaves) == 6


def test_a_subject_that_arrives_a_few_pages_at_a_time_gets_a_topic(add, graph):
    stars = nested(topics=ASTRONOMY)
    for count in 0, 4, 8:
        add(nested() + stars[:count])
        run = graph.cluster(options=THREE)
    assert sorted(run.cluster(path_of(run.leaves, "stars")).pages) == sorted(row["url"] for row in stars[:8])
