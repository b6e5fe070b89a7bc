"""Linked pages with planted topics, for sizes that no real set here reaches.

    uv run benchmarks/generate.py PAGES OUT.jsonl [--topics K] [--seed N]

Word frequencies follow Zipf's law, page lengths and out-degrees are log-normal, and in-degrees have a heavy tail.
Topics differ in size. A third of a page's words, and four links in five, are drawn from its topic.
"""

import argparse
import json
from pathlib import Path

import numpy as np
from scipy import sparse

VOCABULARY = 50_000
TOPIC_WORDS = 2_000


def generate(pages: int, topics: int = 20, seed: int = 0):
    """The word counts, the links among the pages, and each page's topic."""
    rng = np.random.default_rng(seed)
    truth = draw(rng, np.arange(1, topics + 1) ** -0.6, pages)
    favourites = np.array([rng.choice(np.arange(200, VOCABULARY), TOPIC_WORDS, replace=False) for _ in range(topics)])
    blocks = []
    for block in np.array_split(truth, -(-pages // 50_000)):
        rows = np.repeat(np.arange(len(block)), rng.lognormal(4.1, 0.6, len(block)).astype(int) + 5)
        topical = favourites[block[rows], draw(rng, 1 / np.arange(3, TOPIC_WORDS + 3), len(rows))]
        general = draw(rng, 1 / np.arange(3, VOCABULARY + 3), len(rows))
        blocks.append(
            counted(rows, np.where(rng.random(len(rows)) < 1 / 3, topical, general), (len(block), VOCABULARY))
        )
    sources = np.repeat(np.arange(pages), rng.lognormal(1.8, 0.7, pages).astype(int))
    fame = rng.pareto(1.5, pages) + 1
    targets = draw(rng, fame, len(sources))
    loyal = np.where(rng.random(len(sources)) < 0.8, truth[sources], -1)
    for topic in range(topics):
        if len(members := np.flatnonzero(truth == topic)):
            targets[loyal == topic] = members[draw(rng, fame[members], np.sum(loyal == topic))]
    others = sources != targets
    return sparse.vstack(blocks, format="csr"), counted(sources[others], targets[others], (pages, pages)), truth


def views(words, links):
    """What the graph would deliver, but unpruned."""
    loops = sparse.eye_array(links.shape[0], dtype=np.float32)
    return words, (links + loops).tocsr(), (links.T + loops).tocsr(), links


def draw(rng, weights, count):
    return np.searchsorted(np.cumsum(weights), rng.random(count) * weights.sum()).clip(max=len(weights) - 1)


def counted(rows, columns, shape):
    return sparse.csr_array(
        (np.ones(len(rows), np.float32), (rows.astype(np.int32), columns.astype(np.int32))), shape=shape
    )


def write(pages: int, output: Path, topics: int = 20, seed: int = 0) -> None:
    words, links, truth = generate(pages, topics, seed)
    spelt = np.array(
        [f"z{number:05}x".translate(str.maketrans("0123456789", "bdfgkmnprt")) for number in range(VOCABULARY)], object
    )
    site = f"https://generated-{pages}-{seed}.example/"
    with output.open("w") as file:
        for row in range(pages):
            span = slice(*words.indptr[row : row + 2])
            text = " ".join(np.repeat(spelt[words.indices[span]], words.data[span].astype(int)))
            targets = [f"{site}{target}" for target in links.indices[slice(*links.indptr[row : row + 2])]]
            print(
                json.dumps(
                    {
                        "url": f"{site}{row}",
                        "title": text[-15:],
                        "text": text,
                        "links": targets,
                        "label": str(truth[row]),
                    }
                ),
                file=file,
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pages", type=int)
    parser.add_argument("output", type=Path)
    parser.add_argument("--topics", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    write(**vars(parser.parse_args()))
