"""Planted trees of topics: how well the leaves find them, with no k.

    uv run --group bench benchmarks/planted.py [TOPICS ...]

Each page has about 120 words and 6 links. A third of its words and three links in four are its topic's. In a nested set
five topics share a parent, which gives another sixth of the words and an eighth of the links. The rest is common to all.
"""

import argparse
from itertools import product

import numpy as np
from sklearn.metrics import adjusted_rand_score

from generate import counted, draw, views
from harness import clocked, header, row
from hypergraph.clustering import cluster
from hypergraph.clustering.tree.branches import labels_of, leaves_of

COMMON_WORDS, TOPIC_WORDS, SIBLINGS = 5_000, 60, 5
EQUAL_SIZE, SMALLEST, LARGEST = 20, 8, 600


def planted(topics: int, *, nested: bool, zipf: bool, seed: int = 0):
    """The three views, and each page's topic. With `zipf`, a topic's size is in inverse proportion to its rank."""
    rng = np.random.default_rng(seed)
    sizes = np.maximum(LARGEST // np.arange(1, topics + 1), SMALLEST) if zipf else np.full(topics, EQUAL_SIZE)
    truth = np.repeat(np.arange(topics), rng.permutation(sizes))
    parents, pages = truth // SIBLINGS, len(truth)

    rows = np.repeat(np.arange(pages), rng.lognormal(4.7, 0.4, pages).astype(int))
    kinds = rng.random(len(rows))
    owners = np.where(kinds < 1 / 3, truth[rows], topics + parents[rows])
    own = COMMON_WORDS + TOPIC_WORDS * owners + draw(rng, 1 / np.arange(3, TOPIC_WORDS + 3), len(rows))
    common = draw(rng, 1 / np.arange(3, COMMON_WORDS + 3), len(rows))
    columns = np.where(kinds < (1 / 2 if nested else 1 / 3), own, common)
    words = counted(rows, columns, (pages, columns.max() + 1))

    sources = np.repeat(np.arange(pages), 6)
    kinds = rng.random(len(sources))
    targets = np.where(kinds < 3 / 4, _one_of(truth, sources, rng), rng.integers(pages, size=len(sources)))
    if nested:
        targets = np.where(kinds > 7 / 8, _one_of(parents, sources, rng), targets)
    others = sources != targets
    return views(words, counted(sources[others], targets[others], (pages, pages)))[:3], truth


def _one_of(groups, pages, rng):
    """For each of `pages`, a random page of its group. `groups` is in order."""
    return rng.integers(np.searchsorted(groups, groups[pages]), np.searchsorted(groups, groups[pages], side="right"))


def main(topics):
    header("Topics", "Shape", "Sizes", "Pages", "Top level", "Leaves", "ARI", "Seconds")
    for count, nested, zipf in product(topics, (False, True), (False, True)):
        matrices, truth = planted(count, nested=nested, zipf=zipf)
        seconds, found = clocked(cluster, *matrices)
        leaves = leaves_of(found.topics)
        ari = adjusted_rand_score(truth, labels_of(leaves, len(truth)))
        shape, sizes = "nested" if nested else "flat", "Zipf" if zipf else "equal"
        row(count, shape, sizes, len(truth), len(found.topics), len(leaves), f"{ari:.3f}", seconds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("topics", type=int, nargs="*", default=[1, 20, 150, 500])
    main(**vars(parser.parse_args()))
