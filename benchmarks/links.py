"""The precision of the links to add, when a tenth of the content links are hidden and their words stay.

    uv run --group bench benchmarks/links.py DATA NAME ...

Each baseline gets as many rows. One takes the nearest pages by tf-idf. Another takes the pages whose title, without
the site's name, stands in the text, in any order. The last joins the two: of those titles, the nearest first.
"""

import io
import json
import random
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfTransformer

from findings import add
from harness import header, row, source_of, throwaway_server
from hypergraph import ClusterOptions, Hypergraph, Subset
from hypergraph.model.titles import SiteName
from hypergraph.server.connecting import connect
from hypergraph.topics.selection import select


def thinned(pages):
    content = {page["url"] for page in pages if page["kind"] == "content"}
    rng, hidden = random.Random(1), set()
    for page in (page for page in pages if page["url"] in content):
        in_text = set(page["links"]) & content - set(page.get("navigation_links", ()))
        hidden |= {(page["url"], link) for link in sorted(in_text) if rng.random() < 0.1}
    return [
        page | {"links": [link for link in page["links"] if (page["url"], link) not in hidden]} for page in pages
    ], hidden


def baselines(features, texts, count):
    urls, site_name = [page.url for page in features.pages], SiteName.of([page.title for page in features.pages])
    words = TfidfTransformer(sublinear_tf=True).fit_transform(features.counts.views.words)
    likeness = ((words @ words.T).toarray() + 0.01) * (features.links.toarray() == 0) * (1 - np.eye(len(urls)))
    titles = [site_name.removed_from(page.title).lower() for page in features.pages]
    named = np.array(
        [[bool(title) and title in text for title in titles] for text in (texts[url].lower() for url in urls)]
    )
    at_random = np.random.default_rng(0).random(likeness.shape) * (likeness > 0)
    for scores in (likeness, at_random * named, likeness * named):
        best = np.unravel_index(np.argsort(-scores, axis=None)[:count], scores.shape)
        yield {(urls[source], urls[target]) for source, target in zip(*best, strict=True)}


if __name__ == "__main__":
    header("Set", "Hidden", "Rows a page", "Precision", "Nearest pages", "Title in the text", "Both joined")
    with throwaway_server(), Hypergraph() as graph, closing(connect()) as database:
        for name in sys.argv[2:]:
            folder, _, base_url = source_of(Path(sys.argv[1], name))
            graph.add(folder, base_url=base_url, collection=f"whole {name}")
            graph.export("jsonl", file := io.StringIO())
            pages, hidden = thinned(list(map(json.loads, file.getvalue().splitlines())))
            add(graph, pages, name)
            graph.cluster(name, ClusterOptions(flat=True))
            ours = {(found.url, found.related) for found in graph.audit(kinds=["missing-links"])["missing-links"]}
            features = select(database, name, Subset()).features
            others = baselines(features, {page["url"]: page["text"] for page in pages}, len(ours))
            hits = [len(pairs & hidden) for pairs in (ours, *others)]
            shares = (f"{count / max(len(ours), 1):.1%}" for count in hits)
            row(name, len(hidden), len(ours) / len(features.pages), *shares)
