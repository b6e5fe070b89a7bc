"""How well each page fits its cluster, and why."""

from itertools import pairwise
from typing import Any

import numpy as np

from hypergraph.clustering.fit import fit_of, pulls
from hypergraph.clustering.views import Ints, without_self_loops
from hypergraph.graph.runs import NewMember
from hypergraph.topics.describing.deduplicated import Originals


def members_of(originals: Originals) -> list[list[NewMember]]:
    """A list for each cluster."""
    fit = fit_of(originals.torus, originals.labels, originals.clustering.weights)
    pages, mixture = originals.selection.features.pages, originals.clustering.mixture
    columns = {
        "similarity": fit.similarity.astype(float).round(5).tolist(),
        "poorFit": fit.poor.tolist(),
        "runnerUp": _numbers(fit.runner_up),
        "runnerUpSimilarity": fit.runner_up_similarity.astype(float).round(5).tolist(),
        "byWords": _numbers(fit.by_words),
        "byLinks": _numbers(fit.by_links),
        "disagreement": fit.disagreement.astype(float).round(5).tolist(),
    }
    columns |= _reasons(originals, fit.runner_up)
    members: list[list[NewMember]] = [[] for _ in range(originals.labels.max() + 1)]
    for row in originals.clustered:
        page, place = pages[row], originals.place[row]
        member = {"key": page.key, "url": page.url, "title": page.title, "rank": page.rank}
        member |= {name: values[place] for name, values in columns.items()}
        if originals.pages[place] is not page:
            member["duplicateOf"] = originals.pages[place].url
        if mixture:
            member["memberships"] = mixture.memberships[row].tolist()
        members[originals.labels[place]].append(member)
    return members


def _reasons(originals: Originals, runner_up: Ints) -> dict[str, list[Any]]:
    """What `explain` says of each page, kept with the run so that it still holds after the pages change."""
    features = originals.selection.features
    views = (("words", 8, None), ("outLinks", 3, features.targets), ("inLinks", 3, features.sources))
    reasons: dict[str, list[Any]] = {}
    for (name, count, near), view, weight in zip(
        views, originals.torus.views, originals.clustering.weights, strict=True
    ):
        names = [page.url for page in near.pages] if near else features.vocabulary.words
        evidence = without_self_loops(view, originals.place[near.rows]) if near else view
        top = pulls(view, evidence * np.float32(weight), originals.labels, runner_up, count)
        found = [names[column] for column in top.indices.tolist()]
        amounts = top.data.astype(float).round(4).tolist()
        spans = [slice(*ends) for ends in pairwise(top.indptr.tolist())]
        reasons |= {name: [found[span] for span in spans], f"{name}Pull": [amounts[span] for span in spans]}
    return reasons


def _numbers(clusters: Ints) -> list[int | None]:
    """Clusters are numbered from 1 outside the clustering layer."""
    return [cluster + 1 or None for cluster in clusters.tolist()]
