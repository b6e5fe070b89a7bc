"""What the library promises as a whole: its methods, its types and its errors."""

import inspect
import io
import os
from operator import attrgetter

import numpy as np
import pytest
import typer

import hypergraph
from hypergraph import (
    ClusterOptions,
    CrawlOptions,
    DatabaseError,
    FileError,
    Hypergraph,
    InputError,
    SearchOptions,
    Subset,
    Views,
)
from hypergraph.graph.database import Transaction
from hypergraph.model import results, runs
from hypergraph.model.options import EmOptions
from hypergraph.model.titles import SiteName
from hypergraph_cli.app import app
from hypergraph_cypher import load
from samples import EXAMPLE, SITE, exported, page, planted

METHODS = {
    "crawl": "add",
    "import": "add",
    "browse": "browser_url",
    "delete": "delete_collection",
    "db status": "server_status",
}


def test_each_command_has_a_method_and_each_result_type_is_exported():
    commands = typer.main.get_command(app).commands
    names = [*(commands.keys() - {"db"}), *(f"db {name}" for name in commands["db"].commands)]
    graph = Hypergraph()
    for name in names:
        assert callable(attrgetter(METHODS.get(name, name.replace("db ", "server.")))(graph)), name
    for module in (results, runs):
        own = [name for name, kind in inspect.getmembers(module, inspect.isclass) if kind.__module__ == module.__name__]
        assert own
        assert set(own) <= set(hypergraph.__all__)


def test_run_reads_the_features_once_and_gives_what_its_steps_give(graph, monkeypatch, tmp_path):
    queries, heard = [], []
    run = Transaction._run

    def recorded(self, text, parameters):
        queries.append(text)
        return run(self, text, parameters)

    monkeypatch.setattr(Transaction, "_run", recorded)
    outcome = graph.run(EXAMPLE, base_url=SITE, on_result=heard.append)
    assert [queries.count(load(f"features/{view}")) for view in Views._fields] == [0, 1, 1]
    assert heard == [outcome.intake, outcome.run, outcome.report]
    assert (outcome.intake.added, outcome.run) == (36, graph.show())
    graph.report(again := io.StringIO())
    assert (tmp_path / outcome.report).read_text("utf-8") == again.getvalue()
    assert graph.run(EXAMPLE, base_url=SITE, report=False).report is None


def test_a_report_that_cannot_be_written_is_refused_before_anything_is_read(graph):
    with pytest.raises(InputError, match="no folder missing"):
        graph.run(EXAMPLE, report="missing/report.html")
    assert graph.collections() == []


MISUSES = {
    "limit": lambda graph: graph.audit(limit=-1),
    "list": lambda graph: graph.audit(kinds=["typos"]),
    "similar": lambda graph: graph.similar(SITE + "garden/1", limit=2**70),
    "seeds": lambda graph: graph.evaluate(seeds=-1),
    "strongest": lambda graph: graph.network(ties="coupling", strongest=0),
    "prefix": lambda graph: graph.add("http://127.0.0.1:9/", crawl=CrawlOptions(prefixes=["http://["])),
    "include": lambda graph: CrawlOptions(include="/docs/"),
    "hosts": lambda graph: SearchOptions(private_hosts="wiki"),
    "links_from": lambda graph: Subset(links_from="pages"),
    "weights": lambda graph: ClusterOptions(weights=(1, 0)),
    "fraction": lambda graph: EmOptions(title_weight=1.5),
    "run": lambda graph: graph.query("clusters", {"run": "latest"}),
    "user": lambda graph: graph.add("~nobody-here/site"),
    "nul": lambda graph: graph.export("csv", "a\0.csv"),
    "ascii": lambda graph: graph.report(io.TextIOWrapper(io.BytesIO(), "ascii")),
    "server": lambda graph: graph.server.stop(),
}


def test_a_value_that_cannot_be_used_is_an_input_error(add, graph):
    add(planted())
    graph.cluster()
    for name, misuse in MISUSES.items():
        with pytest.raises(InputError):
            misuse(graph)
            pytest.fail(name)


def test_what_the_system_refuses_is_a_file_error(add, graph, tmp_path):
    add(planted())
    graph.cluster()
    (file := tmp_path / "file").touch()
    for refused in (
        lambda: graph.export("jsonl", "/dev/full"),
        lambda: graph.report("/dev/full"),
        lambda: graph.export("browser", file / "folder"),
        lambda: graph.example(file / "folder"),
        lambda: graph.add("x" * 5000),
        Hypergraph(file / "home").collections,
        Hypergraph(file / "home").server.start,
    ):
        with pytest.raises(FileError, match="Check the path") as raised:
            refused()
        assert isinstance(raised.value, OSError)


def test_numpys_numbers_serve_as_options(add, graph):
    add(planted())
    run = graph.cluster(options=ClusterOptions(k=np.int64(3), weights=tuple(np.array([0.6, 0.2, 0.2])), climb=0))
    assert graph.show(run=np.int64(run.id)).details.options == ClusterOptions(k=3, weights=(0.6, 0.2, 0.2))


def test_a_users_own_nodes_and_labels_do_not_stand_in_the_way(add, graph, cypher):
    add([page("a", "walrus", "c"), page("b", "walrus", "c")])
    cypher("MATCH (c:Page {url: $c}) CREATE (:Page {name: 'mine'})-[:LINKS_TO]->(c)", c=SITE + "c")
    cypher("MATCH ()-[member:IN_COLLECTION]->() SET member.label = 3")
    assert [other.url for other in graph.similar(SITE + "a").coupled] == [SITE + "b"]
    assert exported(graph)[SITE + "a"]["label"] == "3"


def test_a_write_protected_file_is_kept(add, graph, tmp_path, monkeypatch):
    add(planted())
    (kept := tmp_path / "kept.jsonl").write_text("mine")
    kept.chmod(0o444)
    monkeypatch.setattr(os, "access", lambda path, _: os.stat(path).st_mode & 0o200)  # noqa: PTH116 (root may write anything)
    with pytest.raises(InputError, match="write-protected"):
        graph.export("jsonl", kept)
    assert kept.read_text() == "mine"


def test_a_stored_value_of_another_type_is_a_database_error(add, graph, cypher):
    add(planted())
    cypher("MATCH (page:Page) SET page.title = 7")
    with pytest.raises(DatabaseError, match="title"):
        graph.cluster()


@pytest.mark.parametrize(
    ("pattern", "words", "short"),
    [
        ("{} - Acme | Good things", {"acme", "good", "things"}, "Tulip"),
        ("{} — Acme", {"acme"}, "Tulip"),
        ("Acme | {}", {"acme"}, "Acme | Tulip"),
        ("{} bulbs", set(), "Tulip bulbs"),
    ],
)
def test_the_sites_name_is_what_most_titles_share(pattern, words, short):
    name = SiteName.of([*(pattern.format(own) for own in ("Tulip", "Rose", "Iris", "Lily")), "Home"])
    assert (name.words, name.removed_from(pattern.format("Tulip"))) == (words, short)
