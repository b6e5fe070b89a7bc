import json
import socket
import subprocess
import sys

import pytest

from hypergraph import CrawlOptions, DatabaseError, Hypergraph, SearchOptions
from samples import EXAMPLE, SITE, page, planted, snapshot, write_site


def test_run_prints_the_fixed_keys_and_show_repeats_them(cli, cypher):
    result = cli("run", EXAMPLE, "-k", 4, "--json")
    fixed = {"label", "size", "pages", "keywords", "summary", "review", "breakthrough", "references", "citations"}
    for cluster in result["clusters"]:
        assert fixed <= cluster.keys()
        assert cluster["size"] == len(cluster["pages"]) == 9
        assert cluster["summary"].keys() == {"url", "title"}
    assert result["unclustered"] == []
    assert cli("show", "--json") == result
    assert result["clusters"][1]["summary"]["url"] in cli("show", 2)


def test_listing_and_deleting(cli, add):
    add(planted())
    assert "Q f" in cli("cluster", "--method", "paper", "-k", 3)
    assert "out_links" in cli("stats")
    assert "garden/" in cli("similar", SITE + "garden/1")
    assert "baking" in cli("evaluate")
    assert len([json.loads(line) for line in cli("export", "--format", "jsonl").splitlines()]) == 30
    assert [(run["method"], run["pages"]) for run in cli("runs", "--json")] == [("paper", 30)]
    assert "30 pages and 1 run" in cli("delete", "-c", "pages", fails="--yes")
    cli("delete", "-c", "pages", input="y\n")
    assert cli("collections", "--json") == []


def test_help_imports_nothing_heavy():
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "hypergraph_cli", "--help"], capture_output=True, text=True
    )
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"numpy", "neo4j", "httpx", "rich.console"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("import missing", "does not exist"),
        ("import empty", "no HTML files"),
        ("import broken.jsonl", "line 2"),
        ("cluster -k 31", "only 30 pages"),
        ("cluster -c nothing", "There are: pages"),
        ("cluster --weights 1,1", "three numbers"),
        ("cluster --weights nan,0,0", "three numbers"),
        ("show --run 99", "no run 99"),
        ("similar https://nowhere.test/", "no page"),
        ("crawl urls.txt", "does not exist"),
        ("import pages.jsonl --base-url https://site.test/", "--base-url is for folders"),
        ("import pages.jsonl --max-pages 5", "--max-pages limits a crawl"),
        ("import pages.jsonl --category Arts", "--category chooses from"),
        ("import list.txt --depth 2", "Add --follow"),
        ("run pages.jsonl --no-report -o out.html", "Give one"),
        ("assign --exclude /tag/", "none is named"),
        ("cluster --links-from nothing", "no collection named"),
        ("search walrus --source wikipedia --in pages", "--links-from"),
        ("export --table nuggets", "--format csv"),
        ("export --format gexf --strongest 3", "--ties"),
        ("export -o missing/out.jsonl", "no folder missing"),
    ],
)
def test_bad_input_gets_a_message_and_changes_nothing(arguments, message, cli, add, cypher, tmp_path):
    add(planted())
    write_site(
        tmp_path,
        {"empty/notes.txt": "", "list.txt": "http://127.0.0.1:9/", "broken.jsonl": json.dumps(page("new")) + "\n{"},
    )
    before = snapshot(cypher)
    cli(*arguments.split(), fails=message)
    assert snapshot(cypher) == before


def test_an_option_that_has_nothing_to_do_is_pointed_out(add, graph, caplog):
    add(planted(), crawl=CrawlOptions(delay=0, follow_lists=True), extractor="trafilatura")
    graph.search("tulip", options=SearchOptions(in_links=3))
    assert [message.split()[0] for message in caplog.messages] == ["--delay", "--follow", "--extractor", "--in-links"]


@pytest.mark.parametrize("errors", [subprocess.DEVNULL, subprocess.STDOUT], ids=["output", "errors-too"])
def test_run_writes_its_report_though_nobody_reads_its_output(errors, cypher, tmp_path):
    command = [sys.executable, "-m", "hypergraph_cli", "run", EXAMPLE]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors) as process:
        process.stdout.close()
    assert process.returncode == 0
    assert (tmp_path / "hypergraph-mercury.html").exists()


def test_a_wrong_password_is_named_and_not_printed(cli, cypher, monkeypatch):
    monkeypatch.setenv("NEO4J_PASSWORD", "not-the-password")
    assert "not-the-password" not in cli("stats", fails="refused the password")


def test_a_server_that_is_down_is_named(cli, monkeypatch):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        monkeypatch.setenv("NEO4J_URI", f"bolt://127.0.0.1:{unused.getsockname()[1]}")
        cli("stats", fails="Cannot reach Neo4j")


@pytest.mark.parametrize("uri", ["http://127.0.0.1:7474", "bolt://127.0.0.1:port", "bolt://[::1", "127.0.0.1:7687"])
def test_a_mistyped_uri_is_named(uri, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", uri)
    with Hypergraph() as graph, pytest.raises(DatabaseError, match="is like bolt://host:7687"):
        graph.collections()


def test_a_title_cannot_steer_the_terminal(cli, add):
    add([page(name, "walrus", title="[red]x\x1b]0;owned\x07\x9b") for name in "ab"])
    output = cli("cluster")
    assert "[red]x" in output
    assert not set(output) & set("\x1b\x07\x9b")
