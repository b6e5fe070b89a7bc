"""How well the report's map keeps neighbours, beside UMAP, and how a large report behaves in Chromium.

    uv run --group bench --with umap-learn --with "numpy<2.6" benchmarks/report.py map DATA NAME ...
    uv run --group bench benchmarks/report.py large [PAGES]

A page's nearest pages are by the cosine of scikit-learn's tf-idf, which UMAP is given too. The map does not see those.
"""

import json
import shutil
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright
from scipy.spatial import KDTree
from sklearn.feature_extraction.text import TfidfTransformer
lazy from umap import UMAP

import generate
from harness import header, row, source_of, throwaway_server
from hypergraph import Hypergraph, Subset
from hypergraph.graph.reports import stored_report
from hypergraph.server.connecting import connect
from hypergraph.topics.selection import select

DRAG = """async () => {
    const stage = document.getElementById("map"), times = [];
    for (let step = 0; step < 60; step++) {
        const key = step % 20 < 10 ? "ArrowLeft" : "ArrowRight";
        stage.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey: true }));
        times.push(await new Promise(requestAnimationFrame));
    }
    return times;
}"""


def kept_neighbours(points, nearest):
    dots = KDTree(points).query(points, 11)[1]
    return float(np.mean([len(set(near) & set(true)) for near, true in zip(dots, nearest, strict=True)]))


def maps(data, names):
    header("Set", "Pages", "Hypergraph", "UMAP", "Share")
    with Hypergraph() as graph, closing(connect()) as database:
        for name in names:
            path, *base = source_of(Path(data, name))
            graph.add(path, base_url=base[-1] if base else None, collection=name)
            run = graph.cluster(name)
            features, pages = select(database, name, Subset()).features, stored_report(database, run.id).pages
            rows = {page.url: number for number, page in enumerate(features.pages)}
            counts = features.words.counts[[rows[member.url] for member in run.members]]
            vectors = TfidfTransformer(sublinear_tf=True).fit_transform(counts)
            cosines = (vectors @ vectors.T).toarray() - 2 * np.eye(len(run.members))
            nearest = np.argpartition(-cosines, 10, axis=1)[:, :10]
            ours = kept_neighbours(np.column_stack([pages.x, pages.y]), nearest)
            theirs = kept_neighbours(UMAP(metric="cosine", random_state=0, n_jobs=1).fit_transform(vectors), nearest)
            row(name, len(run.members), ours, theirs, f"{ours / theirs:.0%}")


def with_real_lengths(path):
    """Titles, addresses and dates are most of a report, so they are as long as a blog's."""
    pages = [json.loads(line) for line in path.read_text().splitlines()]
    rng = np.random.default_rng(0)
    titles = {page["url"]: " ".join(rng.choice(page["text"].split(), 6)) for page in pages}
    urls = {url: f"{url}/{title.replace(' ', '-')}/" for url, title in titles.items()}
    with path.open("w") as file:
        for page in pages:
            date = str(np.datetime64("2010-01-01") + rng.integers(5_000))
            longer = {
                "url": urls[page["url"]],
                "title": titles[page["url"]],
                "links": list(map(urls.get, page["links"])),
            }
            print(json.dumps(page | longer | {"date": date}), file=file)


def large(count):
    with tempfile.TemporaryDirectory() as scratch, Hypergraph() as graph:
        generate.write(count, source := Path(scratch, "pages.jsonl"))
        with_real_lengths(source)
        report = graph.run(source, report=Path(scratch, "report.html")).report
        header("Pages", "MB", "Seconds to open", "Frames a second while panning")
        row(count, report.stat().st_size / 1e6, *in_chromium(report))


def in_chromium(report):
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium"), chromium_sandbox=False).new_page()
        start = time.perf_counter()
        tab.goto(report.as_uri())
        tab.locator("#printed-map a").first.wait_for(state="attached")  # which is drawn last
        seconds = time.perf_counter() - start
        tab.locator("#map").scroll_into_view_if_needed()
        return seconds, float(1000 / np.diff(tab.evaluate(DRAG)).mean())


if __name__ == "__main__":
    with throwaway_server():
        if sys.argv[1] == "map":
            maps(sys.argv[2], sys.argv[3:])
        else:
            large(int(sys.argv[2]) if sys.argv[2:] else 100_000)
