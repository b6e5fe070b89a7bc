"""What is done for speed, or only for large collections, gives what the plain way does."""

import multiprocessing
from pathlib import Path

import pytest

from blog import blog, posts
from hypergraph import ClusterOptions, CrawlOptions, InputError, Subset
from hypergraph.audit.findings import missing_links
from hypergraph.clustering.start import diffusion
from hypergraph.clustering.tree import growing
from hypergraph.graph import features, saving, words
from hypergraph.model.serialising import as_json
from hypergraph.parallel import jobs
from hypergraph.sources.files import jsonl
from samples import SITE, exported, html, page, snapshot, write_site

WORDS = (
    "MATCH (page:Page)-[use:CONTAINS]->(word:Word) RETURN page.url, word.text, use.count ORDER BY page.url, word.text"
)
PARTS = "MATCH (part:Run|Cluster|Subtopic|Nugget) RETURN count(part)"
TOTALS = "RETURN COUNT { () }, COUNT { ()-->() }"
AFRESH = ClusterOptions(fresh=True)


@pytest.fixture
def site(tmp_path):
    """With a page that is folded into its canonical copy, and one that only redirects."""
    pages = blog(posts())
    copy = pages["p/1.html"].replace("<title>", f'<link rel="canonical" href="{SITE}p/1.html"><title>Print: ')
    moved = html(head='<meta http-equiv="refresh" content="0; url=p/2.html">')
    return write_site(tmp_path / "site", pages | {"print.html": copy, "old.html": moved})


def found(run):
    return as_json(run) | {"id": None, "details": None}


def test_run_answers_before_the_graph_has_its_words_as_cluster_does_afterwards(site, graph, cypher, monkeypatch):
    monkeypatch.setattr(words, "_USES", 20)
    subset, heard = Subset(ignore_words="morning"), []

    outcome = graph.run(site, base_url=SITE, subset=subset, on_result=lambda result: heard.append(len(cypher(WORDS))))
    at_the_intake, at_the_run, at_the_report = heard
    assert 0 == at_the_intake < at_the_run == at_the_report <= len(cypher(WORDS))
    assert outcome.intake.aliases == 2
    assert found(outcome.run) == found(graph.cluster(options=AFRESH, subset=subset))
    assert cypher("MATCH (word:Word) WITH word.text AS text, word.stem AS stem, count(*) AS n RETURN max(n)") == [[1]]
    assert Path(outcome.report).exists()


def test_a_run_that_is_refused_still_leaves_every_word(site, graph, cypher):
    graph.add(site, base_url=SITE, collection="plain")
    whole = cypher(WORDS)
    graph.delete_collection("plain")
    with pytest.raises(InputError, match="only"):
        graph.run(site, base_url=SITE, options=ClusterOptions(k=5_000))
    assert cypher(WORDS) == whole


def test_pieces_batches_and_workers_change_nothing(site, graph, cypher, monkeypatch):
    graph.add(site, base_url=SITE)
    plain, links = graph.cluster(), graph.audit(kinds=["missing-links"])
    stored = [row for row in snapshot(cypher) if "HypergraphReport" not in row]
    graph.delete_run(plain.id)
    cypher("MATCH (format:HypergraphFormat) SET format.lastRun = format.lastRun - 1")
    monkeypatch.setattr(features, "_PIECE", 7)
    monkeypatch.setattr(saving, "_MEMBERS", 7)
    monkeypatch.setattr(diffusion, "CORES", 3)
    monkeypatch.setattr(diffusion, "_ENTRIES_FOR_A_THREAD", 1)
    monkeypatch.setattr(growing, "_MANY_PAGES", 1)
    monkeypatch.setattr(missing_links, "_MANY_PAGES", 1)
    assert graph.cluster() == plain
    assert graph.audit(kinds=["missing-links"]) == links
    assert [row for row in snapshot(cypher) if "HypergraphReport" not in row] == stored


@pytest.mark.parametrize("then", ["cluster", "delete"])
def test_a_large_run_that_is_cut_off_is_never_seen_and_leaves_nothing(then, site, graph, cypher, monkeypatch):
    empty = cypher(TOTALS)
    name = graph.add(site, base_url=SITE).collection
    whole = graph.cluster()
    with_a_run = cypher(TOTALS)
    graph.delete_run(whole.id)
    steps = saving._steps

    def cut_off(*arguments):
        yield next(steps(*arguments))
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(saving, "_MEMBERS", 7)
        patch.setattr(saving, "_steps", cut_off)
        graph.cluster()
    assert cypher("MATCH ()-[fit:IN_CLUSTER]->() RETURN count(fit)") == [[7]]
    assert (cypher(PARTS), graph.runs(), graph.collections()[0].runs) == ([[0]], [], 0)
    if then == "cluster":
        assert found(graph.cluster()) == found(whole)
    else:
        graph.delete_collection(name)
    assert cypher(TOTALS) == (with_a_run if then == "cluster" else empty)


@pytest.mark.parametrize("name", [SITE + "last", "a name"])
def test_json_lines_in_pieces_on_the_workers_give_the_same(name, add, graph, cypher, monkeypatch):
    rows = [page(f"p{number}", "walrus tusk", [f"p{number + 1}"]) | {"colour": "red"} for number in range(9)]
    rows[2]["links"].append(name)
    rows += [{"url": SITE + "raw", "html": html("Raw", "narwhal"), "date": "2020-01-02"}, {"url": name, "text": "seal"}]
    without_one = CrawlOptions(exclude=["p7"])
    plain, pages = add(rows, crawl=without_one), exported(graph)
    assert (plain.pages, plain.notes) == (10, ['pages.jsonl has keys that were not read: "colour" (9).'])
    assert name in pages[SITE + "p2"]["links"]
    graph.delete_collection("pages")
    monkeypatch.setattr(jsonl, "_PIECE_ITEMS", 2)
    monkeypatch.setattr(jobs, "_INLINE_BYTES", 0)
    assert (add(rows, crawl=without_one), exported(graph)) == (plain, pages)
    with pytest.raises(InputError, match='line 12: "links" is not a list of URLs'):
        add([*rows, {"url": SITE + "bad", "links": 5}])


def in_the_workers(text):
    return jobs.Jobs(are_many=True).submit(str.upper, text).result()


def test_jobs_run_within_the_worker_of_a_users_own_pool():
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(in_the_workers, ["walrus"]) == ["WALRUS"]


def test_the_server_starts_while_files_are_read_and_bad_ones_leave_none_half_started(home, cli, tmp_path):
    (tmp_path / "bad.jsonl").write_text('{"url": "https://example.org/", "text": "walrus", "links": 5}')
    cli("import", tmp_path / "bad.jsonl", fails='line 1: "links" is not a list of URLs')
    assert home.folder.exists()
    assert not home.stop()
