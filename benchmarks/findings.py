"""Measure the audit and `assign` on damage done on purpose.

    uv run --group bench benchmarks/findings.py SITE_FOLDER

SITE_FOLDER is a site made by sites.py.
"""

import argparse
import io
import json
import random
import tempfile
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn.metrics.cluster import contingency_matrix

from harness import source_of, throwaway_server
from hypergraph import Hypergraph


def add(graph, pages, name):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pages.jsonl").write_text("".join(json.dumps(page) + "\n" for page in pages))
        graph.add(Path(folder, "pages.jsonl"), collection=name)


def rewritten(pages, new_url):
    """The pages under other URLs, with their links kept in step."""

    def rewrite(page):
        lists = {name: list(map(new_url, page.get(name, ()))) for name in ("links", "navigation_links")}
        return {"url": new_url(page["url"]), "title": page["title"], "text": page["text"], **lists}

    return list(map(rewrite, pages))


def misfiled(graph, pages, rng):
    folders = sorted({page["url"].rpartition("/")[0] for page in pages})
    moves = {}
    for page in rng.sample(pages, len(pages) // 50):
        wrong = rng.choice(
            [folder for folder in folders if folder.split("/")[3:4] not in ([], page["url"].split("/")[3:4])]
        )
        moves[page["url"]] = f"{wrong}/moved-{len(moves)}.html".replace("://", "://moved.")
    add(graph, rewritten(pages, lambda url: moves.get(url) or url.replace("://", "://moved.")), "moved")
    graph.cluster("moved")
    listed = {finding.url for finding in graph.audit(kinds=["misfiled"], limit=2 * len(moves))["misfiled"]}
    print(f"misfiled: {len(listed & set(moves.values()))} of {len(moves)} moved pages are in the top {2 * len(moves)}")


def assigned(graph, pages, full, rng):
    pages = rewritten(rng.sample(pages, len(pages)), lambda url: url.replace("://", "://held."))
    add(graph, pages[len(pages) // 10 :], "held")
    graph.cluster("held")
    add(graph, pages[: len(pages) // 10], "held")
    new = {placement.url for placement in graph.assign()}
    ours = {url: cluster.number for cluster in graph.show().clusters for url in cluster.pages}
    theirs = {url.replace("://", "://held."): cluster.number for cluster in full.clusters for url in cluster.pages}
    old = sorted(ours.keys() & theirs.keys() - new)
    rows, columns = linear_sum_assignment(-contingency_matrix([ours[url] for url in old], [theirs[url] for url in old]))
    match = dict(zip(rows + 1, columns + 1, strict=True))
    print(
        f"assign: {np.mean([match.get(ours.get(url)) == theirs.get(url) for url in new]):.1%} of {len(new)} agree with a full run"
    )


def main(site):
    with throwaway_server(), Hypergraph() as graph:
        folder, _, base_url = source_of(site)
        graph.add(folder, base_url=base_url)
        graph.export("jsonl", file := io.StringIO())
        pages = list(map(json.loads, file.getvalue().splitlines()))
        assigned(graph, pages, graph.cluster(), random.Random(0))
        misfiled(graph, pages, random.Random(0))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("site", type=Path)
    main(**vars(parser.parse_args()))
