"""Labelled sets: finding them, importing them, and scoring a clustering on their labelled pages."""

import csv
import gzip
import json
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

import numpy as np
from sklearn.metrics import normalized_mutual_info_score

from harness import hypergraph, source_of
from hypergraph import ClusterOptions, Subset
from hypergraph.server.connecting import connect
from hypergraph.topics.selection import Selection, select

SEEDS = range(3)


def rows_of(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        yield from map(json.loads, file)


def sets_in(data: Path) -> dict[str, Path]:
    paths = [*data.glob("*.jsonl*"), *(table.parent for table in data.glob("*/labels.csv"))]
    return {path.name.partition(".")[0]: path for path in sorted(paths)}


@dataclass(frozen=True)
class LabelledSet:
    name: str
    path: Path
    labels: dict[str, str]  # by URL
    selection: Selection  # as Cypher gives it, from all of the set's pages

    @classmethod
    def imported(cls, name, path):
        hypergraph("import", *source_of(path), "-c", name)
        rows = csv.DictReader((path / "labels.csv").read_text().splitlines()) if path.is_dir() else rows_of(path)
        with closing(connect()) as database:
            selection = select(database, name, Subset())
        return cls(name, path, {unquote(row["url"]): row["label"] for row in rows}, selection)

    @property
    def k(self):
        return len(set(self.labels.values()))

    @cached_property
    def urls(self):
        """Of the pages that are clustered, by row."""
        return [unquote(page.url) for page in self.selection.features.pages]

    @cached_property
    def listings(self):
        """None, unless this is a whole site that names them."""
        path = self.path / "listings.txt"
        return set(map(unquote, path.read_text().splitlines())) if path.is_file() else None

    def nmi(self, urls, clusters):
        """A labelled page that is in no cluster counts as a cluster of its own."""
        found = {url: cluster for url, cluster in zip(urls, clusters, strict=True) if cluster >= 0}
        placed = [found.get(url, -1 - place) for place, url in enumerate(self.labels)]
        return normalized_mutual_info_score(list(self.labels.values()), placed)

    def score(self, **options):
        """Hypergraph's NMI, as the mean over the seeds."""
        results = (self.selection.cluster(ClusterOptions(seed=seed, **options)) for seed in SEEDS)
        return float(np.mean([self.nmi(self.urls, result.labels) for result in results]))
