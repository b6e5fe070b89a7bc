"""How many planted near-copies the audit finds, and how many rows each list has on the same sites as they are.

    uv run --group bench benchmarks/copies.py DATA NAME ...

Each copy is of an article of ten sentences or more. A fifth of its sentences are replaced by those of other articles.
"""

import io
import json
import random
import sys
from collections import Counter
from pathlib import Path

from findings import add
from harness import header, row, source_of, throwaway_server
from hypergraph import ClusterOptions, Hypergraph
from hypergraph.parsing.words import sentences_of

KINDS = "broken-links missing-links duplicates competing orphans start-links topics misfiled conflicts poor-fits robots".split()


def near_copies(graph, name):
    graph.cluster(name, ClusterOptions(flat=True))
    return [found for found in graph.audit(name, kinds=["duplicates"])["duplicates"] if found.score <= 1]


def copy_of(page, articles, rng):
    sentences = sentences_of(page["text"])
    for place in rng.sample(range(len(sentences)), round(len(sentences) / 5)):
        sentences[place] = rng.choice(sentences_of(rng.choice(articles)["text"]))
    return {"url": page["url"] + "-again", "title": page["title"], "text": "\n".join(sentences)}


if __name__ == "__main__":
    header("Site", "Articles", "Planted", "Found", *(f"{kind}, and in the plan" for kind in KINDS))
    with throwaway_server(), Hypergraph() as graph:
        for name in sys.argv[2:]:
            folder, _, base_url = source_of(Path(sys.argv[1], name))
            graph.add(folder, base_url=base_url, collection=name)
            graph.cluster(name)
            lists, planned = graph.audit(name, kinds=KINDS), Counter(step.kind for step in graph.plan(name))
            rng = random.Random(0)
            graph.export("jsonl", file := io.StringIO(), name)
            content = [page for page in map(json.loads, file.getvalue().splitlines()) if page["kind"] == "content"]
            articles = [page for page in content if len(sentences_of(page["text"])) >= 10]
            copies = [copy_of(page, articles, rng) for page in rng.sample(articles, min(40, len(articles)))]
            add(graph, copies, name)
            named = {url for found in near_copies(graph, name) for url in (found.url, found.related)}
            counts = (f"{len(lists[kind])}, {planned[kind]}" for kind in KINDS)
            row(name, len(content), len(copies), sum(copy["url"] in named for copy in copies), *counts)
