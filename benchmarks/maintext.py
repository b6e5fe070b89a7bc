"""Score the main text on trafilatura's evaluation pages, beside trafilatura itself.

    uv run --group bench benchmarks/maintext.py TRAFILATURA

TRAFILATURA is a checkout of github.com/adbar/trafilatura. For each page, its authors list passages that the main text
must have, and passages that it must not. Hypergraph imports the pages as one folder, with default settings.
"""

import argparse
import io
import json
import shutil
import tempfile
from pathlib import Path
from urllib.parse import unquote

import peers
from harness import header, row, throwaway_server
from hypergraph import Hypergraph

BASE = "https://saved.example/"


def our_texts(files):
    with throwaway_server(), Hypergraph() as graph, tempfile.TemporaryDirectory() as folder:
        for number, file in enumerate(files):
            shutil.copy(file, Path(folder, f"{number}.html"))
        graph.add(folder, base_url=BASE)
        graph.export("jsonl", exported := io.StringIO())
    texts = {unquote(page["url"]): page["text"] for page in map(json.loads, exported.getvalue().splitlines())}
    return [texts.get(f"{BASE}{number}.html", "") for number in range(len(files))]


def scores(cases, texts):
    def found(key):
        pairs = zip(cases, texts, strict=True)
        return sum(" ".join(passage.split()) in " ".join(text.split()) for case, text in pairs for passage in case[key])

    precision = found("with") / (found("with") + found("without"))
    recall = found("with") / sum(len(case["with"]) for case in cases)
    return (f"{score:.3f}" for score in (precision, recall, 2 * precision * recall / (precision + recall)))


def main(checkout):
    tests = checkout / "tests"
    stored = {file.name: file for folder in ("cache", "eval") for file in (tests / folder).iterdir()}
    cases = [case for case in json.loads((tests / "evaldata.json").read_text()).values() if case["file"] in stored]
    files = [stored[case["file"]] for case in cases]
    header(f"{len(cases)} pages", "Precision", "Recall", "F")
    row("Hypergraph", *scores(cases, our_texts(files)))
    row("trafilatura", *scores(cases, [peers.extract(file) for file in files]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checkout", type=Path)
    main(**vars(parser.parse_args()))
