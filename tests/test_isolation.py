"""A collection owns its pages: nothing done to one changes, or shows in, another."""

import io
import json
import random
from contextlib import suppress

import pytest

from hypergraph import ClusterOptions, CrawlOptions, InputError, SearchOptions, Subset
from hypergraph.model.serialising import as_json
from samples import EXAMPLE, SITE, TOPICS, exported, html, page, planted, snapshot


def test_two_sets_that_number_their_papers_alike_keep_their_own_topics(add, graph):
    for name, text in (("biology", "cell enzyme protein"), ("law", "tax levy refund")):
        add([{"url": number, "text": text, "links": [number % 12 + 1]} for number in range(1, 13)], name)
    assert set(graph.cluster("biology", ClusterOptions(k=1)).clusters[0].keywords) == {"cell", "enzyme", "protein"}


def test_each_snapshot_of_a_site_keeps_its_own_text(add, graph):
    for month in ("january", "february"):
        add([page("news", month)], month)
    assert exported(graph, "january")[SITE + "news"]["text"] == "january"
    graph.delete_collection("february")
    assert exported(graph, "january")[SITE + "news"]["text"] == "january"


def test_a_private_page_that_links_to_a_site_shows_only_where_it_is_asked_for(add, graph, cypher):
    graph.add(EXAMPLE, base_url=SITE, collection="site")
    planet = [url for url in exported(graph) if "planet" in url]
    add([{"url": "https://private.test/plans", "title": "Takeover", "text": "secret", "links": planet}], "private")

    def shown(subset):
        run = graph.cluster("site", subset=subset)
        graph.report(report := io.StringIO(), run=run.id)
        answers = [run, graph.similar(planet[0]), graph.explain(planet[0]), graph.query("authorities")]
        return f"{as_json(answers)} {report.getvalue()}"

    named = shown(Subset(links_from=["private"]))
    assert "Takeover" in named
    graph.delete_run(graph.show().id)
    unnamed = shown(Subset())
    assert "Takeover" not in unnamed
    assert "private.test" not in unnamed
    graph.delete_collection("private")
    assert not any(trace in str(snapshot(cypher)) for trace in ("Takeover", "private.test", "secret"))


def test_a_delete_leaves_nothing_and_changes_no_other_collection(add, graph, cypher):
    pages = planted((300, 10, 10))
    add(pages[290:], "kept")
    graph.cluster()
    before = snapshot(cypher)
    stub = {"url": SITE + "stub", "html": '<meta http-equiv="refresh" content="0;url=garden/1">'}
    add([*pages[:310], stub, page("x" * 9000, "too long")], "doomed")
    graph.cluster("doomed", subset=Subset(links_from=["kept"]))
    graph.delete_collection("doomed")
    assert snapshot(cypher) == before
    graph.delete_collection("kept")
    assert cypher("MATCH (n) RETURN labels(n)") == [[["HypergraphFormat"]]]


NAMES = [f"{letter}.html" for letter in "abcdefgh"]
WORDS = TOPICS["garden"].split()[:6]
OWN_GRAPH = """
MATCH (collection:Collection {name: $name})
MATCH (node:Page|Word|Alias {collectionId: collection.id})
OPTIONAL MATCH (node)-[tie]-(other)
RETURN labels(node), node {.*, collectionId: null}, type(tie), tie {.*, visit: null}, startNode(tie) = node,
       coalesce(other.key, other.text),
       coalesce(other.collectionId, CASE WHEN other:Collection THEN other.id END, collection.id) = collection.id"""


def random_body(rng):
    kind = rng.choices(["page", "copy", "stub"], [8, 1, 1])[0]
    if kind == "stub":
        return html(head=f'<meta http-equiv="refresh" content="0;url={rng.choice(NAMES)}">')
    head = f'<link rel="canonical" href="{rng.choice(NAMES)}">' if kind == "copy" else ""
    text = " ".join(rng.choices(WORDS, k=rng.randint(2, 9)))
    return html(f"Page {rng.randrange(1000)}", text, rng.sample([*NAMES, "elsewhere"], 3), head)


def random_step(rng):
    """One command, and what it needs. Searches of a collection go to one of their own, with the same first letter."""
    name = rng.choice("xyz")
    kind = rng.choices(["import", "crawl", "search", "cluster", "delete"], [5, 4, 3, 1, 1])[0]
    bodies = {path: random_body(rng) for path in rng.sample(NAMES, rng.randint(3, 8))}
    return name, kind, bodies, rng.choice(WORDS), rng.random() < 0.5


@pytest.mark.parametrize("seed", range(3))
def test_after_any_commands_each_collection_equals_what_it_would_be_alone(seed, add, graph, cypher, serve):
    site = serve({})

    def do(name, kind, bodies, word, coin):
        site.routes = {f"/{path}": body for path, body in bodies.items()}
        with suppress(InputError):  # a refusal must be the same alone, too
            match kind:
                case "import":
                    add(
                        [{"url": f"{site.url}/{path}", "html": body} for path, body in bodies.items()], name, force=coin
                    )
                case "crawl":
                    seeds = [site.url + path for path in site.routes]
                    graph.add(*seeds, collection=name, crawl=CrawlOptions(delay=0, per_host=1), force=coin)
                case "search":
                    graph.search(word, f"{name}-hits", SearchOptions(within=name, results=3))
                case "cluster":
                    graph.cluster(name)
                case "delete":
                    graph.delete_collection(f"{name}-hits" if coin else name)

    def state(name):
        rows = [cypher(OWN_GRAPH, name=own) for own in (name, f"{name}-hits")]
        assert all(is_own for part in rows for *_, is_own in part)
        return [sorted(json.dumps(row, sort_keys=True, default=bytes.hex) for row in part) for part in rows]

    rng = random.Random(seed)
    steps = [random_step(rng) for _ in range(24)]
    together = []
    for step in steps:
        do(*step)
        together.append({name: state(name) for name in "xyz"})
    assert any(states[name][1] for states in together for name in "xyz")
    for name in "xyz":
        for info in graph.collections():
            graph.delete_collection(info.name)
        assert cypher("MATCH (n) RETURN labels(n)") == [[["HypergraphFormat"]]]
        alone = state(name)
        for step, states in zip(steps, together, strict=True):
            if step[0] == name:
                do(*step)
                alone = state(name)
            assert states[name] == alone
