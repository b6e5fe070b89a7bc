"""Runs the docs' `sh`, `python` and `cypher` blocks, in order. Blocks that need the internet are marked `text`."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from hypergraph import Hypergraph
from hypergraph.model.options import EXAMPLE_FOLDERS
from samples import ROOT

BLOCK = re.compile(r"^```(sh|python|cypher)\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize(
    "page", [page for page in PAGES[1:] if BLOCK.search(page.read_text("utf-8"))], ids=lambda page: page.name
)
def test_the_examples_run(page, cypher, monkeypatch):
    for kind, folder in EXAMPLE_FOLDERS.items():
        Hypergraph.example(Path("examples", folder), kind)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    for language, code in BLOCK.findall(page.read_text("utf-8")):
        if language == "cypher":
            assert cypher(code), code
        else:
            result = subprocess.run(
                [*{"sh": ["bash", "-e"], "python": [sys.executable]}[language], "-c", code],
                capture_output=True,
                text=True,
            )
            assert result.returncode == 0, result.stderr


def test_the_readme_shows_what_its_command_prints(cli, cypher, tmp_path):
    shown = re.search(r"```text\n(\d\. .*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)[1]
    cli("example")
    assert shown in cli("run", "examples/mercury").replace((tmp_path / "examples/mercury").as_uri(), "…")
    assert (tmp_path / "hypergraph-mercury.html").stat().st_size > 10_000


def test_the_cli_reference_is_current():
    generated = subprocess.run(
        [sys.executable, ROOT / "scripts/cli_reference.py"], capture_output=True, text=True, check=True
    )
    assert generated.stdout == (ROOT / "docs/cli.md").read_text("utf-8")


def test_links_between_the_docs_lead_somewhere():
    links = [
        page.parent / link for page in PAGES for link in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []
