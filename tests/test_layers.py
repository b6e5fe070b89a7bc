"""Data flows one way, so each layer may import only those before it."""

import ast
import re

import pytest

from samples import ROOT

SHARED = {"errors", "limits", "options", "progress", "records", "results"}
MAY_IMPORT = {
    "parsing": set(),
    "sources": {"parsing"},
    "clustering": set(),
    "graph": {"parsing.urls", "clustering.views"},
    "reporting": {"parsing"},
}
LIBRARY = sorted((ROOT / "hypergraph").rglob("*.py"))
CLI = sorted((ROOT / "cli").rglob("*.py"))


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_layer_imports_only_what_it_may(layer):
    allowed = tuple(f"hypergraph.{name}" for name in (layer, *SHARED, *MAY_IMPORT[layer]))
    used = {
        name
        for path in (ROOT / "hypergraph" / layer).rglob("*.py")
        for name in imports(path)
        if name.startswith("hypergraph.")
    }
    assert used
    assert {name for name in used if not name.startswith(allowed)} == set()


def test_only_the_graph_layer_has_the_driver_and_no_python_file_has_cypher():
    assert {path.parent.name for path in LIBRARY + CLI if any(name.startswith("neo4j") for name in imports(path))} == {
        "graph"
    }
    with_cypher = [
        path.name for path in LIBRARY + CLI if re.search(r"\b(MATCH|MERGE|CREATE) \(", path.read_text("utf-8"))
    ]
    assert with_cypher == ["bloom.py"]  # the line that hands Bloom's selection to a query


def test_the_library_never_prints_and_the_cli_never_computes():
    assert [
        path for path in LIBRARY if any(name.startswith(("hypergraph_cli", "typer", "rich")) for name in imports(path))
    ] == []
    calls = [
        node.func
        for path in LIBRARY
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call)
    ]
    assert not any(isinstance(function, ast.Name) and function.id == "print" for function in calls)
    heavy = ("numpy", "scipy", "hypergraph.clustering", "hypergraph.parsing", "hypergraph.sources")
    assert [path for path in CLI if any(name.startswith(heavy) for name in imports(path))] == []
