import json
from pathlib import Path

import pytest

from hypergraph import Hypergraph
from hypergraph.results import as_json
from samples import exported

FIXTURES = Path(__file__).with_name("fixtures")


@pytest.mark.parametrize("version", [1])
def test_every_released_format_opens_whole_and_survives_a_dump_and_a_load(version, home, cli, tmp_path):
    expected = json.loads((FIXTURES / f"format-{version}.json").read_text())

    def check():
        with Hypergraph() as graph:
            assert exported(graph, "mercury") == expected["pages"]
            assert as_json(graph.show("mercury")) == expected["run"]

    cli("db", "load", FIXTURES / f"format-{version}.dump")
    check()
    cli("db", "dump", dump := tmp_path / "backup.dump")
    cli("db", "dump", dump, fails="--yes")
    cli("db", "load", dump, fails="--yes")
    (tmp_path / "cut.dump").write_bytes(dump.read_bytes()[:2000])
    cli("db", "load", tmp_path / "cut.dump", "--yes", fails="nothing was changed")
    assert cli("search", "vapour", "--json")["clusters"]
    cli("db", "load", dump, "--yes")
    check()
    assert [row["name"] for row in cli("collections", "--json")] == ["mercury"]
