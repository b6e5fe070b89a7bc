"""The topics of a vault beside scikit-learn's, and whether its wikilinks became links.

    uv run --group bench benchmarks/notes.py VAULT ...

Each VAULT has the notes in `site`, and `labels.csv` with a path and a label for each.
"""

import csv
import io
import json
import re
import sys
from pathlib import Path
from statistics import fmean

from sklearn.feature_extraction import DictVectorizer
from sklearn.metrics import normalized_mutual_info_score as nmi

import peers
from harness import header, row, throwaway_server
from hypergraph import ClusterOptions, Hypergraph
from hypergraph.parsing.counting import count_words
from labelled import SEEDS


def stem_counts(page):
    words, counts = count_words(page["title"], page["text"], page["language"]).words, {}
    for stem, count in zip(words.stems, words.counts, strict=True):
        counts[stem] = counts.get(stem, 0) + count
    return counts


def missed_wikilinks(folder, pages):
    """By a plain search of the files, outside fenced and inline code. It gives how many there are too."""
    names = {Path(path).stem.lower() for path in pages}
    by_url = {page["url"]: Path(path).stem.lower() for path, page in pages.items()}
    found = []
    for path, page in pages.items():
        prose = re.sub(r"(?s:```.*?```)|`[^`\n]*`", "", (folder / path).read_text("utf-8"))
        targets = {
            Path(target.strip()).name.lower().removesuffix(".md")
            for target in re.findall(r"\[\[([^\[\]|#\\]+)[^\[\]]*\]\]", prose)
        }
        linked = {by_url.get(url) for url in page["links"]}
        found += [(path, name, name in linked) for name in targets & names - {Path(path).stem.lower(), "index"}]
    return len(found), [(path, name) for path, name, is_linked in found if not is_linked]


def scores(graph, vault, pages):
    with (vault / "labels.csv").open(encoding="utf-8") as file:
        labels = dict(list(csv.reader(file))[1:])
    truth, k = list(labels.values()), len(set(labels.values()))

    def ours(**options):
        run = graph.cluster(vault.name, ClusterOptions(fresh=True, **options))
        numbers = {url: cluster.number for cluster in run.clusters for url in cluster.pages}
        return nmi(truth, [numbers.get(pages[path]["url"], -place) for place, path in enumerate(labels)])

    counts = DictVectorizer().fit_transform(stem_counts(pages[path]) for path in labels)
    return [
        fmean(ours(k=k, seed=seed) for seed in SEEDS),
        fmean(ours(seed=seed) for seed in SEEDS),
        fmean(nmi(truth, peers.kmeans_of_counts(counts, k, seed)) for seed in SEEDS),
    ]


if __name__ == "__main__":
    header("Vault", "Hypergraph, k given", "k chosen", "scikit-learn, k given", "Wikilinks to notes", "Missed")
    with throwaway_server(), Hypergraph() as graph:
        for vault in map(Path, sys.argv[1:]):
            graph.add(vault / "site", collection=vault.name)
            graph.export("jsonl", file := io.StringIO(), vault.name)
            pages = {page["path"]: page for page in map(json.loads, file.getvalue().splitlines())}
            wikilinks, missed = missed_wikilinks(vault / "site", pages)
            row(vault.name, *(f"{score:.3f}" for score in scores(graph, vault, pages)), wikilinks, missed or 0)
