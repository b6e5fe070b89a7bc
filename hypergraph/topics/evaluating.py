"""Scoring a run: against labels, and against itself from other seeds."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np

from hypergraph.clustering import scores
from hypergraph.clustering.partitions import renumbered
from hypergraph.errors import InputError
from hypergraph.graph.database import Database
from hypergraph.graph.pages import collection_pages
from hypergraph.model.results import Evaluation
from hypergraph.model.runs import Cluster, Run
from hypergraph.progress import Progress
from hypergraph.sources.files.labels import read_labels
from hypergraph.sources.notes.links import without_suffix
from hypergraph.topics.selection import select_again

_STABILITY_SEEDS = 3


def evaluate(database: Database, run: Run, label_file: str | Path | None, seeds: int, progress: Progress) -> Evaluation:
    if not run.clusters:
        raise InputError(f"Run {run.id} has no clusters to score.")
    found = {member.url: cluster.number for cluster in run.clusters for member in cluster.members}
    result = Evaluation(run.id, fmean(member.similarity for member in run.members))
    truth = {url: label for url, label in _known_labels(database, run, label_file).items() if url in found}
    if label_file and not truth:
        raise InputError(
            f"No URL in {label_file} is a clustered page of run {run.id}. Its URLs are like {next(iter(found))}."
        )
    if truth:
        confusion = {str(c.number): dict(Counter(truth[url] for url in c.pages if url in truth)) for c in run.clusters}
        agreement = _agreement(found, truth)
        result = replace(
            result,
            labelled=len(truth),
            confusion=confusion,
            purity=agreement["purity"],
            nmi=agreement["nmi"],
            ari=agreement["ari"],
        )
    if any(cluster.children for cluster in run.clusters):
        result = replace(result, leaves=_of_leaves(run.leaves, truth))
    if truth and not seeds:
        return result

    options = run.details.options
    selection = select_again(database, run).for_options(database, options)
    repeats = []
    for done in range(seeds or _STABILITY_SEEDS):
        progress("Repeating", done, seeds or _STABILITY_SEEDS)
        clustering = selection.cluster(replace(options, seed=(run.seed + 1 + done) % 2**63))
        pairs = zip(selection.features.pages, clustering.labels.tolist(), strict=True)
        again = {page.url: label for page, label in pairs if label >= 0}
        empty = clustering.mixture.memberships.shape[1] - len(set(again.values())) if clustering.mixture else 0
        stability = _agreement(again, found)["ari"]
        repeats.append({**(_agreement(again, truth) if truth else {}), "empty_clusters": empty, "stability": stability})
    means = {name: fmean(repeat[name] for repeat in repeats) for name in repeats[0]}
    return replace(result, stability=means.pop("stability"), repeats={"seeds": seeds, **means} if seeds else {})


def _of_leaves(leaves: list[Cluster], truth: dict[str, str]) -> dict[str, float]:
    found = {url: place for place, leaf in enumerate(leaves) for url in leaf.pages}
    cohesion = fmean(member.similarity for leaf in leaves for member in leaf.members)
    return {"count": len(leaves), **(_agreement(found, truth) if truth else {}), "cohesion": cohesion}


def _known_labels(database: Database, run: Run, file: str | Path | None) -> dict[str, str]:
    """By URL."""
    pages = collection_pages(database, run.collection)
    if file is None:
        return {page.url: page.label for page in pages if page.label}
    by_key = read_labels(Path(file))
    names = {page.url: (page.key, page.path, page.path and without_suffix(page.path), page.title) for page in pages}
    return {url: by_key[name] for url, its in names.items() for name in reversed(its) if name and name in by_key}


def _agreement(clusters: Mapping[str, int], labels: Mapping[str, int | str]) -> dict[str, float]:
    common = [url for url in clusters if url in labels]
    if not common:
        raise InputError("The collection no longer has the pages of this run. Cluster it again.")
    table = scores.confusion(*(renumbered(np.array([side[url] for url in common])) for side in (clusters, labels)))
    return {"purity": scores.purity(table), "nmi": scores.nmi(table), "ari": scores.ari(table)}
