"""Measure the audit and `assign` on damage done on purpose.

    uv run --group bench benchmarks/findings.py SITE_FOLDER ARTICLES.jsonl.gz

SITE_FOLDER is a site made by sites.py. The articles are any JSONL set with dense links among its pages.
"""

import argparse
import io
import json
import random
import tempfile
from collections import defaultdict
from contextlib import closing
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics.cluster import contingency_matrix

from harness import source_of, throwaway_server
from hypergraph import Hypergraph, Subset
from hypergraph.server.connecting import connect
from hypergraph.topics.selection import select
from labelled import rows_of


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


def suggested(graph, pages, rng):
    urls = {page["url"] for page in pages}
    hidden = {(page["url"], link) for page in pages for link in sorted(set(page["links"]) & urls) if rng.random() < 0.1}
    add(
        graph,
        [page | {"links": [link for link in page["links"] if (page["url"], link) not in hidden]} for page in pages],
        "thinned",
    )
    graph.cluster("thinned")
    ours = defaultdict(list)
    for finding in graph.audit(kinds=["missing-links"])["missing-links"]:
        ours[finding.url].append(finding.related)
    found = {"Hypergraph": {(url, target) for url, targets in ours.items() for target in targets[:10]}}
    with closing(connect()) as database:
        features = select(database, "thinned", Subset()).features
    links = features.links.toarray() > 0
    either = (links | links.T).astype(np.float32)
    text = TfidfTransformer(sublinear_tf=True).fit_transform(features.counts.views.words)
    peers = {"text": (text @ text.T).toarray(), "Adamic-Adar": either / np.log(either.sum(axis=0).clip(min=2)) @ either}
    for name, scores in peers.items():
        best = np.argsort(-scores * ~(links | np.eye(len(links), dtype=bool)), axis=1)[:, :10]
        found[name] = {
            (features.pages[row].url, features.pages[column].url) for row, top in enumerate(best) for column in top
        }
    print(
        f"of {len(hidden)} hidden links, in a page's top ten:",
        {name: f"{len(pairs & hidden) / len(hidden):.1%}" for name, pairs in found.items()},
    )


def main(site, articles):
    with throwaway_server(), Hypergraph() as graph:
        folder, _, base_url = source_of(site)
        graph.add(folder, base_url=base_url)
        graph.export("jsonl", file := io.StringIO())
        pages = list(map(json.loads, file.getvalue().splitlines()))
        assigned(graph, pages, graph.cluster(), random.Random(0))
        misfiled(graph, pages, random.Random(0))
        if articles:
            suggested(graph, list(rows_of(articles)), random.Random(0))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("site", type=Path)
    parser.add_argument("articles", type=Path, nargs="?")
    main(**vars(parser.parse_args()))
