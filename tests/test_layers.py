"""What import-linter cannot hold. Its contracts are in pyproject.toml."""

import ast
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

from hypergraph.audit import FINDING_KINDS, findings
from samples import ROOT

LIBRARY = sorted((ROOT / "hypergraph").rglob("*.py"))
CLI = sorted((ROOT / "cli").rglob("*.py"))
QUERIES = ROOT / "cypher" / "hypergraph_cypher"


def nodes(path):
    return ast.walk(ast.parse(path.read_text("utf-8")))


def test_the_contracts_on_imports_hold():
    command = [Path(sys.executable).with_name("lint-imports"), "--no-cache"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_every_query_is_named_in_the_graph_layer_and_nowhere_else():
    names = {f"{path.parent.name}/{path.stem}" for path in QUERIES.glob("*/*.cypher") if path.parent.name != "browse"}
    named = {
        (node.value, path.parent.name)
        for path in LIBRARY + CLI
        for node in nodes(path)
        if isinstance(node, ast.Constant) and node.value in names
    }
    # A migration is found by its number, and what forgives a spelling by its parameter.
    assert named == {(name, "graph") for name in names if not name.startswith(("schema/from_", "typed/"))}


def test_no_python_file_has_cypher():
    with_cypher = [
        path.name for path in LIBRARY + CLI if re.search(r"\b(MATCH|MERGE|CREATE) \(", path.read_text("utf-8"))
    ]
    assert with_cypher == ["bloom.py"]  # the line that hands Bloom's selection to a query


def test_the_library_never_prints():
    called = {
        node.func.id
        for path in LIBRARY
        for node in nodes(path)
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
    }
    assert "len" in called
    assert "print" not in called


def test_every_finding_has_a_module_and_a_line_in_the_table():
    modules = {module.name.replace("_", "-") for module in pkgutil.iter_modules(findings.__path__)}
    assert modules == FINDING_KINDS.keys()
