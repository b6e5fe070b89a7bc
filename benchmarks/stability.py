"""How far a site's topics stay the same when a random 2% of its files are removed before the import.

    uv run --group bench benchmarks/stability.py SITE ...

Each SITE is a folder as quality.py takes them. The figure is the ARI on the pages that both runs cluster, with k chosen.
"""

import argparse
import random
import shutil
import tempfile
from pathlib import Path

import numpy as np
from sklearn.metrics import adjusted_rand_score

from harness import header, row, source_of, throwaway_server
from hypergraph import Hypergraph
from labelled import SEEDS


def topics(graph, folder, base_url):
    run = graph.cluster(graph.add(folder, base_url=base_url, collection="site").collection)
    graph.delete_collection("site")
    return {url: cluster.number for cluster in run.clusters for url in cluster.pages}


def agreements(graph, site):
    folder, _, base_url = source_of(site)
    full = topics(graph, folder, base_url)
    for seed in SEEDS:
        with tempfile.TemporaryDirectory() as scratch:
            copy = shutil.copytree(folder, Path(scratch, "site"))
            files = sorted(copy.rglob("*.html"))
            for file in random.Random(seed).sample(files, round(0.02 * len(files))):
                file.unlink()
            thinned = topics(graph, copy, base_url)
        shared = sorted(full.keys() & thinned.keys())
        yield adjusted_rand_score([full[url] for url in shared], [thinned[url] for url in shared])


def main(sites):
    header("Site", "Mean ARI")
    means = []
    with throwaway_server(), Hypergraph() as graph:
        for site in sites:
            means.append(float(np.mean(list(agreements(graph, site)))))
            row(site.name, means[-1])
    row("Mean", f"{np.mean(means):.3f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sites", nargs="+", type=Path)
    main(**vars(parser.parse_args()))
